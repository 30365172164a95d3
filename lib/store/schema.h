/* The tables and views of sql/: installing and checking them, and the transactions in which the
 * rest of the store finds them as they should be. */
#ifndef PYR_STORE_SCHEMA_H
#define PYR_STORE_SCHEMA_H

#include "store/locks.h"

/* Gives an empty database its schema, unless another process just has. */
pyr_status pyr_schema_install(pyr_store *store, pyr_error *error);

/* The first time, checks the file and migrates it, in one transaction. */
pyr_status pyr_store_prepare_to_write(pyr_store *store, pyr_error *error);

/* Does that, and begins a transaction. One that begins within another is just a part of that. */
pyr_status pyr_store_begin(pyr_transaction *transaction, pyr_store *store, pyr_error *error);

/* Until it is cleared, all reading is of one unchanging state of the file. Writers may have to wait
 * for it, so it should be short. A zeroed one has not begun. It may be nested. */
typedef struct pyr_snapshot {
    pyr_store *store;
    struct sqlite3_stmt *held;
} pyr_snapshot;

pyr_status pyr_snapshot_begin(pyr_snapshot *snapshot, pyr_store *store, pyr_error *error);
void pyr_snapshot_clear(pyr_snapshot *snapshot);

/* Must come before any reading of the views, the positions or the findings. It changes nothing in
 * the file. */
pyr_status pyr_schema_provide(pyr_store *store, pyr_error *error);

/* Whether the file has something of the user's under this name, and not a view of ours. */
pyr_status pyr_is_users_view(bool *is_users, pyr_store *store, const char *name, pyr_error *error);

/* Checks every page and constraint, the findings' checksums, and that the file has its views, each
 * row its run, and each run a name. */
pyr_status pyr_schema_check(pyr_store *store, pyr_error *error);

/* Within a transaction: deletes the rows of runs that are gone, which a new run with the same id
 * would inherit. The sqlite3 shell leaves such rows, since it does not follow foreign keys. */
pyr_status pyr_schema_drop_orphans(pyr_store *store, pyr_error *error);

#endif
