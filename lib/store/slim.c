#include "store/slim.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/locks.h"
#include "store/migrate.h"
#include "store/run.h"
#include "store/schema.h"

typedef struct slimming {
    pyr_store *from;
    pyr_store *into;

    pyr_text others; /* the names of what is not ours */

    pyr_pool pool;
} slimming;

static pyr_status seal_run(void *context, sqlite3_stmt *row, pyr_error *error) {
    return pyr_run_seal(context, sqlite3_column_int64(row, 0), error);
}

static pyr_status fill_copy(void *context, pyr_error *error) {
    slimming *self = context;
    pyr_store *into = self->into;
    pyr_strings tables;
    PYR_TRY(pyr_sql_strings(&tables, &self->pool, into,
                            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name"
                            " NOT IN ('part', 'chunk',  'sqlite_sequence')",
                            NULL, error));
    for (size_t i = 0; i < tables.count; i++)
        PYR_TRY(pyr_sql_copy_table(into, self->from, tables.items[i], error));
    PYR_TRY(pyr_schema_drop_orphans(into, error));
    PYR_TRY(pyr_sql_script(into,
                           "UPDATE run SET table_depth = NULL, table_bytes = NULL, encoding = NULL,"
                           " descriptor = NULL",
                           error));
    return pyr_sql_rows(into, "SELECT DISTINCT run_id FROM run_name", NULL, seal_run, into, error);
}

static pyr_status note_if_not_ours(void *context, sqlite3_stmt *row, pyr_error *error) {
    slimming *self = context;
    const char *name = pyr_column(row, 0);
    int64_t is_ours = 0;
    PYR_TRY(pyr_sql_integer(&is_ours, self->into,
                            "SELECT count(*) FROM sqlite_schema WHERE name = ?1 AND type = ?2",
                            PYR_ARGS(pyr_string(name), pyr_string(pyr_column(row, 1))), error));
    if (!is_ours && name != NULL && !pyr_was_our_table(self->from, name))
        pyr_text_printf(&self->others, "%s%s", self->others.bytes.count > 0 ? ", " : "", name);
    return pyr_text_check(&self->others, error);
}

static pyr_status copy_state(void *context, pyr_error *error) {
    slimming *self = context;

    /* The copies get new checksums, which must not vouch for damage. */
    PYR_TRY(pyr_store_check_runs(self->from, NULL, error));
    PYR_TRY(pyr_transact(self->into, fill_copy, self, error));
    return pyr_sql_rows(self->from->file,
                        "SELECT name, type FROM sqlite_schema"
                        " WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'",
                        NULL, note_if_not_ours, self, error);
}

/* Every table takes at least a page, and pages need be large only for chunks. */
static pyr_status write_draft(slimming *self, const char *draft, pyr_error *error) {
    PYR_TRY(pyr_store_open(&self->into, draft, PYR_CREATE, &self->from->hooks, error));
    pyr_status status = pyr_store_snapshot(self->from, copy_state, self, error);
    if (status == PYR_OK)
        status = pyr_sql_script(self->into, "PRAGMA page_size = 4096; VACUUM", error);
    pyr_store_close(self->into);
    return status;
}

static pyr_status require_absent(const char *path, pyr_error *error) {
    struct stat entry;
    if (lstat(path, &entry) == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s is there already; name a new file", path);
    return PYR_OK;
}

static pyr_status write_copy(slimming *self, const char *path, pyr_error *error) {
    const char *draft = NULL;
    pyr_remove_dead_drafts(path);
    PYR_TRY(require_absent(path, error));
    PYR_TRY(pyr_name_draft(&draft, &self->pool, path, error));
    PYR_TRY(require_absent(draft, error));
    pyr_status status = write_draft(self, draft, error);
    if (status == PYR_OK)
        status = require_absent(path, error);
    if (status == PYR_OK && rename(draft, path) != 0)
        status = PYR_FAIL(error, PYR_IO, "cannot write %s: %s", path, strerror(errno));
    if (status != PYR_OK)
        (void)unlink(draft);
    return status;
}

pyr_status pyr_store_slim(pyr_store *store, const char *path, pyr_error *error) {
    slimming self = {.from = store};
    const pyr_status status = write_copy(&self, path, error);
    if (status == PYR_OK && self.others.bytes.count > 0)
        pyr_hooks_notice(&store->hooks, "left out what is not pyramid's: %s",
                         pyr_text_string(&self.others));

    pyr_text_clear(&self.others);

    pyr_pool_clear(&self.pool);
    return status;
}
