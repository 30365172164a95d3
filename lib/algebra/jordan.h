/* Recognising the giants, the alternating and symmetric groups, whose chains Schreier-Sims is slow
 * to build on hundreds of points.
 *
 * If a group is transitive on n points, and one of its elements has a cycle of prime length p with
 * n/2 < p < n - 2, then by a theorem of Jordan it contains the alternating group. About one element
 * in eight of a large giant has such a cycle, so a few random ones give a proof. */
#ifndef PYR_ALGEBRA_JORDAN_H
#define PYR_ALGEBRA_JORDAN_H

#include "algebra/action.h"

/* True only on proof that the group is a giant on the points that it moves, which then go to
 * `points`. */
bool pyr_is_proven_giant(pyr_point *points, size_t *count, const pyr_action *action);

#endif
