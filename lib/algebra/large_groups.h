/* Chains of large groups, for which Schreier-Sims alone is slow. Each shortcut ends in a proof. */
#ifndef PYR_ALGEBRA_LARGE_GROUPS_H
#define PYR_ALGEBRA_LARGE_GROUPS_H

#include "algebra/action.h"
#include "algebra/chain.h"

/* ---- Jordan's test ----
 *
 * Recognising the giants, the alternating and symmetric groups, whose chains Schreier-Sims is slow
 * to build on hundreds of points.
 *
 * If a group is transitive on n points, and one of its elements has a cycle of prime length p with
 * n/2 < p < n - 2, then by a theorem of Jordan it contains the alternating group. About one element
 * in eight of a large giant has such a cycle, so a few random ones give a proof. */

/* True only on proof that the group is a giant on the points that it moves, which then go to
 * `points`. */
bool pyr_is_proven_giant(pyr_point *points, size_t *count, const pyr_action *action);

/* ---- Random elements ----
 *
 * Building chains from random elements. A few of those generate what many moves do, and
 * Schreier-Sims then has far less to sift. The numbers are seeded, and only the time depends on
 * them. */

/* Sketches random elements into a trivial chain until it has as many elements as `bound`, which the
 * group cannot have more of. If it stops growing short of that, the chain can only be cleared. */
pyr_status pyr_chain_reach_bound(bool *reached, pyr_chain *chain, const pyr_action *action,
                                 const mpz_t bound, pyr_error *error);

/* ---- A bound on the order ----
 *
 * An upper bound on the order of a group with several orbits, which most puzzles reach.
 *
 * The group lies within the product of its actions on the orbits, and those are small enough to
 * measure. Each law of parity halves that product: a law ties together the signs of some
 * permutations, of an orbit's points or of its blocks. A chain that reaches the bound is proven
 * complete, however it was built. */

/* Also lists every point in `base`: orbit by orbit from the smallest, and block by block. The bound
 * is 0 if one orbit has most of the points, since measuring that is no easier. */
pyr_status pyr_bound_order(mpz_t bound, pyr_point *base, const pyr_action *action,
                           pyr_effort effort, pyr_error *error);

#endif
