/* Taking runs out of the database. */
#ifndef PYR_STORE_REMOVE_H
#define PYR_STORE_REMOVE_H

#include "store/store.h"

/* Removes a name. The run goes with its last name, and then *run_removed is true.
 * A run that fails its checksum can be removed like any other. */
pyr_status pyr_store_remove(bool *run_removed, pyr_store *store, const char *name,
                            pyr_error *error);

#endif
