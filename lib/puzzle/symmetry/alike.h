/* Two moves are alike if they take each of a problem's classes to the same class. They may differ
 * as permutations, for instance in how they shuffle stickers that always share a colour. */
#ifndef PYR_PUZZLE_SYMMETRY_ALIKE_H
#define PYR_PUZZLE_SYMMETRY_ALIKE_H

#include "puzzle/problem.h"

/* Gives each move the first that it is alike to. PYR_GAVE_UP if the proofs take too long. */
pyr_status pyr_find_alike_moves(pyr_step *firsts, const pyr_problem *problem, pyr_error *error);

#endif
