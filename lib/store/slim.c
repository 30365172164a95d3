/* A copy of a database that is small enough to send. */
#include "store/database.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/locks.h"
#include "store/migrate.h"
#include "store/run.h"
#include "store/schema.h"

static pyr_status seal_run(void *context, sqlite3_stmt *row, pyr_error *error) {
    return pyr_run_seal(context, sqlite3_column_int64(row, 0), error);
}

static pyr_status fill_copy(pyr_store *into, pyr_store *from, pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_SCOPED(pyr_transaction) transaction = {0};
    pyr_strings tables = {0};
    PYR_TRY(pyr_transaction_begin(&transaction, into, error));
    PYR_TRY(pyr_sql_strings(&tables, &pool, into,
                            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name"
                            " NOT IN ('part', 'chunk',  'sqlite_sequence')",
                            NULL, error));
    for (size_t i = 0; i < tables.count; i++)
        PYR_TRY(pyr_sql_copy_table(into, from, tables.items[i], error));
    PYR_TRY(pyr_schema_drop_orphans(into, error));
    PYR_TRY(pyr_sql_script(into,
                           "UPDATE run SET table_depth = NULL, table_bytes = NULL, encoding = NULL,"
                           " descriptor = NULL",
                           error));
    PYR_TRY(
        pyr_sql_rows(into, "SELECT DISTINCT run_id FROM run_name", NULL, seal_run, into, error));
    return pyr_commit(&transaction, error);
}

/* Lists the tables and views that the copy lacks, since they are not ours. */
static pyr_status list_others(pyr_text *others, pyr_store *into, pyr_store *from,
                              pyr_error *error) {
    PYR_OWNED(sqlite3_stmt) *row = NULL;
    PYR_TRY(pyr_sql_prepare(&row, from->file,
                            "SELECT name, type FROM sqlite_schema"
                            " WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'",
                            error));
    while (sqlite3_step(row) == SQLITE_ROW) {
        const char *name = pyr_column(row, 0);
        int64_t is_ours = 0;
        PYR_TRY(pyr_sql_integer(&is_ours, into,
                                "SELECT count(*) FROM sqlite_schema WHERE name = ?1 AND type = ?2",
                                PYR_ARGS(pyr_string(name), pyr_string(pyr_column(row, 1))), error));
        if (!is_ours && name != NULL && !pyr_was_our_table(from, name))
            pyr_text_printf(others, "%s%s", others->bytes.count > 0 ? ", " : "", name);
    }
    PYR_TRY(pyr_text_check(others, error));
    return pyr_sql_end(from->file, row, error);
}

static pyr_status copy_state(pyr_text *others, pyr_store *into, pyr_store *from, pyr_error *error) {
    PYR_SCOPED(pyr_snapshot) snapshot = {0};
    PYR_TRY(pyr_snapshot_begin(&snapshot, from, error));
    /* The copies get new checksums, which must not vouch for damage. */
    PYR_TRY(pyr_store_check_runs(from, NULL, error));
    PYR_TRY(fill_copy(into, from, error));
    return list_others(others, into, from, error);
}

/* Every table takes at least a page, and pages need be large only for chunks. */
static pyr_status write_draft(pyr_text *others, pyr_store *from, const char *draft,
                              pyr_error *error) {
    PYR_OWNED(pyr_store) *into = NULL;
    PYR_TRY(pyr_store_open(&into, draft, PYR_CREATE, &from->hooks, error));
    PYR_TRY(copy_state(others, into, from, error));
    return pyr_sql_script(into, "PRAGMA page_size = 4096; VACUUM", error);
}

static pyr_status require_absent(const char *path, pyr_error *error) {
    struct stat entry;
    if (lstat(path, &entry) == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s is there already; name a new file", path);
    return PYR_OK;
}

pyr_status pyr_store_slim(pyr_store *store, const char *path, pyr_error *error) {
    PYR_SCOPED(pyr_text) others = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    const char *draft = NULL;
    pyr_remove_dead_drafts(path);
    PYR_TRY(require_absent(path, error));
    PYR_TRY(pyr_name_draft(&draft, &pool, path, error));
    PYR_TRY(require_absent(draft, error));
    pyr_status status = write_draft(&others, store, draft, error);
    if (status == PYR_OK)
        status = require_absent(path, error);
    if (status == PYR_OK && rename(draft, path) != 0)
        status = PYR_FAIL(error, PYR_IO, "cannot write %s: %s", path, strerror(errno));
    if (status != PYR_OK)
        (void)unlink(draft);
    else if (others.bytes.count > 0)
        pyr_hooks_notice(&store->hooks, "left out what is not pyramid's: %s",
                         pyr_text_string(&others));
    return status;
}
