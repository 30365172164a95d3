/* pyramid-db hunt. */
#ifndef TOOLS_DB_HUNT_H
#define TOOLS_DB_HUNT_H

#include "api/handle.h"

/* Hunts for `seconds` at most, and prints the run's record. Running out of time is no failure.
 * `shown` is what the result calls the run. */
pyr_status hunt_run(pyr_handle *handle, const char *name, const char *shown, const pyr_hunt *hunt,
                    double seconds, bool json, pyr_error *error);

#endif
