/* Joining databases. */
#ifndef PYR_STORE_MERGE_H
#define PYR_STORE_MERGE_H

#include "store/store.h"

typedef struct pyr_merged {
    size_t added;
    size_t deepened;
    size_t known;
} pyr_merged;

/* Fails if any run of `from` disagrees with the same run of `into`, which may be NULL, or has a
 * name that belongs to another run there. Changes nothing. */
pyr_status pyr_merge_check(pyr_store *into, pyr_store *from, pyr_error *error);

/* Takes over every name and finding, and whichever layers and table go deeper. Each run is merged
 * whole or not at all, so a merge that is cut short can be repeated. */
pyr_status pyr_merge(pyr_merged *merged, pyr_store *into, pyr_store *from, pyr_error *error);

#endif
