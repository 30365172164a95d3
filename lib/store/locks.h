/* Sharing the file with other programs.
 *
 * A run writes in write-ahead mode, in which readers and a writer do not hinder each other. The
 * file is taken out of that mode afterwards, since it could not then be read from a read-only
 * folder. Outside it, a writer needs the file to itself. SQLite would wait for that with a lock
 * that keeps all new readers out, so we do not let it: we try, let go, and try again. */
#ifndef PYR_STORE_LOCKS_H
#define PYR_STORE_LOCKS_H

#include "base/memory.h"

typedef struct pyr_store pyr_store;

/* SQLite's busy handler, for the waits in which it holds no lock. The context is the store. */
int pyr_wait_for_lock(void *context, int tries);

/* A transaction that writes. A zeroed one has not begun, and one that is cleared before it has been
 * committed is rolled back. */
typedef struct pyr_transaction {
    pyr_store *store;
    int log;
} pyr_transaction;

/* Most callers want pyr_store_begin (schema.h), which first brings the file to the current format.
 */
pyr_status pyr_transaction_begin(pyr_transaction *transaction, pyr_store *store, pyr_error *error);
pyr_status pyr_commit(pyr_transaction *transaction, pyr_error *error);
void pyr_transaction_clear(pyr_transaction *transaction);

/* Switches to write-ahead mode, unless the file system cannot share memory. `probe` is an open file
 * beside the database, on which that is tried. */
pyr_status pyr_start_logging(pyr_store *store, int probe, pyr_error *error);

/* Sets the disk to work on the log, so that SQLite's next sync has little to wait for. */
void pyr_start_writing_back(const pyr_store *store);

/* Switches back, unless another program is connected. */
void pyr_stop_logging(pyr_store *store);

/* ---- New files ----
 *
 * A new file is built under another name first. */

/* Gives a name beside `path` that no other process or thread has. */
pyr_status pyr_name_draft(const char **draft, pyr_pool *pool, const char *path, pyr_error *error);

/* Removes the drafts of `path` whose processes are gone, with their side files, as far as it can.
 */
void pyr_remove_dead_drafts(const char *path);

#endif
