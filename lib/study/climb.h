/* Making a position harder, by simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) on its
 * bounds in the pruning tables. Each step is an element of the group that moves few stickers,
 * so the position stays solvable. */
#ifndef PYR_STUDY_CLIMB_H
#define PYR_STUDY_CLIMB_H

#include "solve/quotients/choice.h"

/* Leaves the position as it is if no table is built. `steps` is a zeroed list at first, and keeps
 * the elements for the next climb. The whole problem's group is counted. */
pyr_status pyr_climb(pyr_colour *position, pyr_list *steps, const pyr_choice *tables,
                     pyr_random *random, pyr_error *error);

#endif
