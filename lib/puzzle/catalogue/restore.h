/* Opening the problem of a stored run, with the meaning that it was stored with. */
#ifndef PYR_PUZZLE_CATALOGUE_RESTORE_H
#define PYR_PUZZLE_CATALOGUE_RESTORE_H

#include "puzzle/problem.h"

/* ---- Models ----
 *
 * The model of a puzzle from a file: what the file meant, as JSON. It is stored with a run, so that
 * the run does not depend on how its source would be read later.
 *
 * - goal and metric: the defaults, which are "any" or "fixed", and "forward", "quarter" or "half".
 * - sets: each with its name, pieces and sides. Stickers are numbered set by set, from 0.
 * - colours and solved: the names in the order of their numbers, and a number for each sticker.
 * - slots and from_zero, in place of those two for a puzzle of pieces: the label, twist and period
 *   of each piece in the goal (pieces.h), and whether labels are written from 0.
 * - moves: each with its name, role and permutation, which pulls.
 * - symmetries: permutations, which are the group of the file's rotations. */

void pyr_model_write(pyr_text *text, const pyr_puzzle *puzzle);

/* The model that a run is stored with, which is NULL for a built-in puzzle. It is that of the
 * puzzle as it was defined, without what the rules have changed. */
pyr_status pyr_model_keep(const char **model, pyr_pool *pool, const pyr_puzzle *puzzle,
                          pyr_error *error);

/* ---- Restoring ---- */

/* What a run records of its problem. */
typedef struct pyr_stored_problem {
    pyr_rules rules;
    const char *definition; /* catalogue.h */
    const char *model;      /* NULL for a built-in puzzle, and in a run of format 1 */
} pyr_stored_problem;

/* The rules in `changes` that are not NULL take the place of the stored ones; it may be NULL.
 * A record may come from anyone, so no file that it names is opened.
 * PYR_DAMAGED if the record contradicts itself. On failure *problem is NULL. */
pyr_status pyr_problem_restore(pyr_problem **problem, const pyr_stored_problem *stored,
                               const pyr_rules *changes, pyr_error *error);

/* Opens a problem's puzzle again in the same way, with some of its rules changed. */
pyr_status pyr_problem_vary(pyr_problem **varied, const pyr_problem *problem,
                            const pyr_rules *changes, pyr_error *error);

#endif
