/* The parts of tables, as checksummed chunks. Private to this folder. */
#ifndef PYR_STORE_CHUNKS_H
#define PYR_STORE_CHUNKS_H

#include "base/source.h"
#include "store/sql.h"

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

#endif
