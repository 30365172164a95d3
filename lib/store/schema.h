/* The tables and views of sql/: installing, migrating and checking them. Private to this folder. */
#ifndef PYR_STORE_SCHEMA_H
#define PYR_STORE_SCHEMA_H

#include "store/sql.h"

enum {
    PYR_APPLICATION_ID = 0x50595241, /* "PYRA" */
    PYR_FORMAT_VERSION = 7,
    PYR_FIRST_FORMAT_WITH_BOUNDS = 5,
    PYR_FIRST_FORMAT_WITH_PROOF_CHECKSUMS = 7
};

pyr_status pyr_check_version(const pyr_store *store, int64_t version, pyr_error *error);

/* Gives an empty database its schema, unless another process just has. */
pyr_status pyr_schema_install(pyr_store *store, pyr_error *error);

/* The first time, checks the file and migrates it, in one transaction. */
pyr_status pyr_store_prepare_to_write(pyr_store *store, pyr_error *error);

/* Does that, and then does the work in a transaction of its own. */
pyr_status pyr_store_write(pyr_store *store, pyr_store_work *work, void *context, pyr_error *error);

/* Lets this connection see the current tables and views, without changing the file. */
pyr_status pyr_schema_provide(pyr_store *store, pyr_error *error);

/* PYR_DAMAGED if the file lacks a view, a row's run or a run's name. */
pyr_status pyr_schema_check(pyr_store *store, pyr_error *error);

/* SQLite's own checks, of one table and of the whole file. */
pyr_status pyr_schema_check_pages(pyr_store *store, const char *table, pyr_error *error);
pyr_status pyr_schema_check_file(pyr_store *store, pyr_error *error);

/* Within a transaction: deletes the rows of runs that are gone, which a new run with the same id
 * would inherit. The sqlite3 shell leaves such rows, since it does not follow foreign keys. */
pyr_status pyr_schema_drop_orphans(pyr_store *store, pyr_error *error);

#endif
