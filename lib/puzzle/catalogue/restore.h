/* Opening the problem of a stored run, with the meaning that it was stored with. */
#ifndef PYR_PUZZLE_CATALOGUE_RESTORE_H
#define PYR_PUZZLE_CATALOGUE_RESTORE_H

#include "puzzle/problem.h"

/* What a run records of its problem. */
typedef struct pyr_stored_problem {
    pyr_rules rules;
    const char *definition; /* description.h */
    const char *model;      /* model.h; NULL for a built-in puzzle, and in a run of format 1 */
} pyr_stored_problem;

/* The rules in `changes` that are not NULL take the place of the stored ones; it may be NULL.
 * A record may come from anyone, so no file that it names is opened.
 * PYR_DAMAGED if the record contradicts itself. On failure *problem is NULL. */
pyr_status pyr_problem_restore(pyr_problem **problem, const pyr_stored_problem *stored,
                               const pyr_rules *changes, pyr_error *error);

#endif
