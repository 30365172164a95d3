/* Lifting a state of a quotient to one of the whole problem, which then needs at least as many
 * moves. The lift of an antipode is a witness to the quotient's greatest depth. */
#ifndef PYR_SOLVE_QUOTIENTS_LIFT_H
#define PYR_SOLVE_QUOTIENTS_LIFT_H

#include "solve/quotients/quotient.h"

/* Seeks a solvable position that a projection takes to the class of `image`, which the quotient can
 * solve. There may be none, if the quotient has more goals or moves. The whole group is counted. */
pyr_status pyr_lift(bool *found, pyr_colour *position, const pyr_quotient *quotient,
                    const pyr_analysis *whole, const pyr_colour *image, pyr_error *error);

#endif
