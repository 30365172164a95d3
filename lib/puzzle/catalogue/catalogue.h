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

/* Applies the other rules, unless opening the puzzle gave a failure as `opened`. Either way it
 * takes the puzzle over. On failure *problem is NULL. */
pyr_status pyr_catalogue_apply(pyr_problem **problem, pyr_puzzle *puzzle, pyr_status opened,
                               const pyr_rules *rules, const pyr_resources *resources,
                               pyr_error *error);

/* Does both. */
pyr_status pyr_catalogue_problem(pyr_problem **problem, const pyr_rules *rules,
                                 const pyr_resources *resources, pyr_error *error);

#endif
