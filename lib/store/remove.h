/* Taking runs out of the database. */
#ifndef PYR_STORE_REMOVE_H
#define PYR_STORE_REMOVE_H

#include "store/store.h"

/* Removes the names or labels in turn, and each run with its last name. Its checkpoint file goes
 * too. Nothing is removed unless all of them are there. A run that fails its checksum can be
 * removed like any other. */
pyr_status pyr_store_remove(pyr_store *store, pyr_strings labels, pyr_error *error);

#endif
