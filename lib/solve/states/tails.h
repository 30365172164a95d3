/* Depth-first search from every state of a frontier, for the paths that end in the last layer of
 * the goal's table. It takes next to no memory, and does not notice when a state comes again. */
#ifndef PYR_SOLVE_STATES_TAILS_H
#define PYR_SOLVE_STATES_TAILS_H

#include "solve/states/frontier.h"

/* Tries the paths of `length` moves, which is at least 1. If some reach the table, it adds them to
 * the frontier's routes: all of them, or the first in order, as the sweep wants. */
pyr_status pyr_find_tails(bool *found, pyr_frontier *frontier, size_t length, pyr_error *error);

#endif
