/* Puzzles by name. No search knows one puzzle from another. */
#ifndef PYR_PUZZLE_CATALOGUE_CATALOGUE_H
#define PYR_PUZZLE_CATALOGUE_CATALOGUE_H

#include "base/resources.h"
#include "puzzle/problem.h"

/* Whether opening them would look for a file. */
bool pyr_rules_name_a_file(const pyr_rules *rules);

/* Opens the puzzle that the rules name. It must start zeroed, and be cleared even if this fails.
 * The resources bound the reading of a file, and may be NULL. */
pyr_status pyr_catalogue_puzzle(pyr_puzzle *puzzle, const pyr_rules *rules,
                                const pyr_resources *resources, pyr_error *error);

/* Applies the other rules, and takes the puzzle over as pyr_problem_adopt does. */
pyr_status pyr_catalogue_apply(pyr_problem **problem, pyr_puzzle *puzzle, const pyr_rules *rules,
                               const pyr_resources *resources, pyr_error *error);

/* Does both. On failure *problem is NULL. */
pyr_status pyr_catalogue_problem(pyr_problem **problem, const pyr_rules *rules,
                                 const pyr_resources *resources, pyr_error *error);

/* ---- Names and definitions ----
 *
 * What a problem is called, and what makes two problems the same however they were typed. */

typedef struct pyr_description {
    /* The target, the direction and every move, in full. A run is found by this text. Problems that
     * share it may still number their colours differently: see pyr_problem_match_colours. */
    const char *definition;
    /* The re-paint's name or digest, then whichever rules are not the defaults. */
    const char *name;
    /* Rules in one fixed spelling that open the problem again. */
    pyr_rules rules;
    const char *repaint_name; /* NULL if it has none */
    const char *repaint_cycles;
    pyr_pool pool;
} pyr_description;

/* Clear the description even if this fails. */
pyr_status pyr_description_init(pyr_description *description, const pyr_problem *problem,
                                pyr_error *error);
void pyr_description_clear(pyr_description *description);

/* The re-paint as a message names it; NULL if there is none. */
static inline const char *pyr_repaint_label(const pyr_description *description) {
    return description->repaint_name != NULL ? description->repaint_name
                                             : description->repaint_cycles;
}

#endif
