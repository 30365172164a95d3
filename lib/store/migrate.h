/* Files of older formats. The rest of the store knows only the current one.
 *
 * A writer migrates the file itself. A reader must leave it as it is, so it migrates a private copy
 * of everything but the chunks. Both run the scripts of sql/migrations/. */
#ifndef PYR_STORE_MIGRATE_H
#define PYR_STORE_MIGRATE_H

#include "store/sql.h"

enum {
    PYR_APPLICATION_ID = 0x50595241, /* "PYRA" */
    PYR_FORMAT_VERSION = 9
};

pyr_status pyr_check_version(const pyr_store *store, int64_t version, pyr_error *error);

/* Reads store->version afresh, and checks it. */
pyr_status pyr_read_version(pyr_store *store, pyr_error *error);

/* Within a transaction: brings the tables from that version to the current one. */
pyr_status pyr_migrate(pyr_store *store, int64_t version, pyr_error *error);

/* While the file is held still: makes store->db the file's connection if it has the current format,
 * and otherwise that of a copy which is up to date. */
pyr_status pyr_follow_file(pyr_store *store, pyr_error *error);

void pyr_drop_copy(pyr_store *store);

/* Whether the file has an older format, of which this table is a part. */
bool pyr_was_our_table(const pyr_store *store, const char *name);

#endif
