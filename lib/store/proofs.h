/* What is stored as proven of a run, besides its layers: the depths of its positions, their numbers
 * of solutions, and its bounds. Much of that took a long search, and cannot be checked by working
 * it out again. So it has a checksum.
 *
 * A transaction that changes those rows checks them first, so that it never vouches for damage, and
 * seals them afterwards. */
#ifndef PYR_STORE_PROOFS_H
#define PYR_STORE_PROOFS_H

#include "store/store.h"

pyr_status pyr_proofs_checksum(int64_t *checksum, pyr_store *store, int64_t run, pyr_error *error);

/* PYR_DAMAGED if the rows of the run with this id fail their checksum. */
pyr_status pyr_proofs_check(pyr_store *store, int64_t run, pyr_error *error);
pyr_status pyr_proofs_seal(pyr_store *store, int64_t run, pyr_error *error);

/* For a reader of the views: checks both checksums of the run with this name, or of every run. */
pyr_status pyr_store_check_runs(pyr_store *store, const char *name, pyr_error *error);

#endif
