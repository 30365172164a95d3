/* The parts of tables, as checksummed chunks. Private to this folder. */
#ifndef PYR_STORE_CHUNKS_H
#define PYR_STORE_CHUNKS_H

#include "base/source.h"
#include "store/checksums.h"
#include "store/sql.h"
#include "store/store.h"

/* A source that reads a stored part. Its context is taken from `pool`. */
pyr_status pyr_part_open(pyr_source *source, pyr_pool *pool, pyr_store *store, int64_t id,
                         uint64_t size, pyr_error *error);

/* A part that has been written and is not yet published. */
typedef struct pyr_draft {
    size_t number;
    int64_t id;
    uint64_t size;
} pyr_draft;

/* Writes drafts in short transactions, so that other writers get their turn. */
typedef struct pyr_drafter {
    pyr_store *store;
    const char *owner;
    pyr_list drafts;
    bool appending;   /* to the last draft */
    pyr_list waiting; /* its bytes that are not in the database yet */
    sqlite3_stmt *insert;
} pyr_drafter;

pyr_drafter pyr_drafter_of(pyr_store *store, const char *owner);

/* Begins a new draft unless the last one has this number and is still open. */
pyr_status pyr_drafter_append(pyr_drafter *drafter, size_t number, const void *bytes, size_t size,
                              pyr_error *error);

/* Ends the last draft. */
pyr_status pyr_drafter_finish(pyr_drafter *drafter, pyr_error *error);
void pyr_drafter_clear(pyr_drafter *drafter);

/* ---- Claims ----
 *
 * The sole right to change one run. It is a lock on a file beside the database, so it lapses with
 * the process however that ends. */

/* A zeroed claim is not held. */
typedef struct pyr_claim {
    pyr_digest owner;
    const char *path;
    int file;
} pyr_claim;

/* Fails at once, with PYR_BUSY, if another holds it. `name` is for the message. */
pyr_status pyr_claim_take(pyr_claim *claim, pyr_store *store, pyr_digest owner, const char *name,
                          pyr_error *error);
void pyr_claim_clear(pyr_claim *claim);

/* ---- Discarding ----
 *
 * Giving back the space of parts that no run lists. */

/* Within a transaction: takes all the parts of the claimed run out of its table. */
pyr_status pyr_parts_withdraw(pyr_store *store, const pyr_claim *claim, pyr_error *error);

/* Deletes the claimed run's parts that are not published. A request to stop may cut that short. */
pyr_status pyr_parts_discard(pyr_store *store, const pyr_claim *claim, pyr_error *error);

/* Does the same for every run that nobody has claimed, and for runs that are gone. So whatever a
 * killed process left is cleared by the next one that writes a run or removes one. */
pyr_status pyr_parts_sweep(pyr_store *store, pyr_error *error);

#endif
