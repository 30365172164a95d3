/* A copy of a database that is small enough to send. */
#ifndef PYR_STORE_SLIM_H
#define PYR_STORE_SLIM_H

#include "store/store.h"

/* Writes a new file, in the current format, with all but the distance tables. It appears whole or
 * not at all. A notice names any table or view of the user's, since those are left out.
 * PYR_BAD_INPUT: there is such a file already. */
pyr_status pyr_store_slim(pyr_store *store, const char *path, pyr_error *error);

#endif
