/* Why a position cannot be solved, in words that a person can check. */
#ifndef PYR_PUZZLE_REASON_H
#define PYR_PUZZLE_REASON_H

#include "puzzle/problem.h"

/* For a position that is proven unsolvable. Returns PYR_UNSOLVABLE, with the simplest reason that
 * it finds as the message. */
pyr_status pyr_explain_unsolvable(const pyr_problem *problem, pyr_orbit *orbit,
                                  const pyr_colour *position, pyr_error *error);

#endif
