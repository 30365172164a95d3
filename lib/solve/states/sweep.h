/* The two searches from a position to the goal's table. docs/solve.md teaches them. */
#ifndef PYR_SOLVE_STATES_SWEEP_H
#define PYR_SOLVE_STATES_SWEEP_H

#include "solve/states/frontier.h"

/* Finds the solutions of the sweep's length, as far as the table's last layer, which must lie
 * beyond the openings. They begin with one
 * of the openings, unless those are NULL. The routes must be zeroed, and mean nothing unless some
 * are `found`. Clear them even if this fails. */
pyr_status pyr_sweep_run(bool *found, pyr_routes *routes, pyr_sweep *sweep,
                         const pyr_colour *position, const pyr_list *openings, pyr_error *error);

/* Likewise seeks any one solution of at most that length, in a beam of so many states, or as fit.
 * It may miss them all. The position must lie beyond the table. */
pyr_status pyr_beam_run(bool *found, pyr_routes *routes, pyr_sweep *sweep,
                        const pyr_colour *position, size_t width, pyr_error *error);

#endif
