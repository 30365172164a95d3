/* Joining databases. */
#ifndef PYR_STORE_MERGE_H
#define PYR_STORE_MERGE_H

#include "base/resources.h"

/* Adds other databases to the one at `into`, which is made if need be. It gets every name and
 * finding, and whichever layers and table go deeper. A notice sums up each file.
 *
 * Nothing is changed if a run is damaged, if two runs disagree, or if one name means two runs. Each
 * run is merged whole or not at all, so a merge that is cut short can be repeated. */
pyr_status pyr_merge(const char *into, char *const *paths, size_t count,
                     const pyr_resources *resources, pyr_error *error);

#endif
