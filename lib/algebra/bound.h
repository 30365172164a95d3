/* An upper bound on the order of a group with several orbits, which most puzzles reach.
 *
 * The group lies within the product of its actions on the orbits, and those are small enough to
 * measure. Each law of parity halves that product: a law ties together the signs of some
 * permutations, of an orbit's points or of its blocks. A chain that reaches the bound is proven
 * complete, however it was built. */
#ifndef PYR_ALGEBRA_BOUND_H
#define PYR_ALGEBRA_BOUND_H

#include "algebra/action.h"
#include "algebra/effort.h"

/* Also lists every point in `base`: orbit by orbit from the smallest, and block by block. The bound
 * is 0 if one orbit has most of the points, since measuring that is no easier. */
pyr_status pyr_bound_order(mpz_t bound, pyr_point *base, const pyr_action *action,
                           pyr_effort effort, pyr_error *error);

#endif
