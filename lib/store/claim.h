/* The sole right to change one run. It is a lock on a file beside the database, so it lapses with
 * the process however that ends. Private to this folder. */
#ifndef PYR_STORE_CLAIM_H
#define PYR_STORE_CLAIM_H

#include "store/checksums.h"

/* A zeroed claim is not held. */
typedef struct pyr_claim {
    pyr_digest owner;
    const char *path;
    int file;
} pyr_claim;

/* Fails at once, with PYR_BUSY, if another holds it. `name` is for the message. */
pyr_status pyr_claim_take(pyr_claim *claim, pyr_store *store, pyr_digest owner, const char *name,
                          pyr_error *error);
void pyr_claim_release(pyr_claim *claim);

#endif
