/* How fast this machine is at the dense engine's work. */
#ifndef PYR_SEARCH_DENSE_PACE_H
#define PYR_SEARCH_DENSE_PACE_H

#include "base/resources.h"

/* Times the main kernel on all the threads at once, for a fraction of a second. */
pyr_status pyr_dense_pace(double *seconds_per_work, const pyr_resources *resources,
                          pyr_error *error);

#endif
