/* Checking the positions that are stored with a run. Private to this folder. */
#ifndef PYR_STUDY_VERIFY_POSITIONS_H
#define PYR_STUDY_VERIFY_POSITIONS_H

#include "store/positions.h"

/* Replays every solution as a user would. Holds each position to `table`, which is the run's or a
 * copy of it, or to the group if that is NULL or does not reach so far. */
pyr_status pyr_check_positions(pyr_contents *contents, const pyr_table *table,
                               const pyr_resources *resources, pyr_error *error);

#endif
