#include "store/schema.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/parallel.h"
#include "base/resources.h"
#include "store/checksums.h"
#include "store/migrate.h"

/* The text of sql/, which the Makefile compiles in. */
extern const char pyr_sql_schema[];
extern const char pyr_sql_views[];
extern const char pyr_sql_guides[]; /* the views `about` and `questions` */

enum {
    SQL_BYTES = 200,
    WATCH_MILLISECONDS = 5
};

static const char VIEW_START[] = "CREATE VIEW ";
static const char OUR_MARK[] = "/* of pyramid */";
static const char *const TABLES_OF_RUNS[] = {"run_name", "layer",    "run_position", "run_bound",
                                             "estimate", "surveyed", "hunt"};

/* ---- Views ---- */

typedef struct view {
    char name[64];
    const char *sql; /* its statement, without the semicolon */
    int length;
    bool is_marked; /* views.sql says which are */
    bool is_guide;  /* its text may differ between versions that have one format */
} view;

static int statement_length(const char *sql) {
    int length = 0;
    for (bool quoted = false; sql[length] != '\0' && (quoted || sql[length] != ';'); length++)
        if (sql[length] == '\'')
            quoted = !quoted;
    return length;
}

/* Steps to the next view. A zeroed view comes before the first. */
static bool next_view(view *current) {
    const char *rest = current->sql != NULL ? current->sql + current->length : pyr_sql_views;
    current->sql = strstr(rest, VIEW_START);
    if (current->sql == NULL && !current->is_guide) {
        current->sql = strstr(pyr_sql_guides, VIEW_START);
        current->is_guide = true;
    }
    if (current->sql == NULL)
        return false;
    const char *name = current->sql + strlen(VIEW_START);
    (void)snprintf(current->name, sizeof current->name, "%.*s", (int)strcspn(name, " "), name);
    current->length = statement_length(current->sql);
    current->is_marked =
        memmem(current->sql, (size_t)current->length, OUR_MARK, strlen(OUR_MARK)) != NULL;
    return true;
}

/* Whether the file has the view as it should be, or something of the user's in its place. */
static pyr_status is_current(int64_t *current, pyr_store *store, const view *wanted,
                             pyr_error *error) {
    return pyr_sql_integer(
        current, store,
        "SELECT CAST(sql AS BLOB) = substr(CAST(? AS BLOB), 1, ?) OR (? AND NOT instr(sql, ?))"
        " FROM sqlite_schema WHERE lower(name) = ? AND type <> 'trigger'",
        PYR_ARGS(pyr_string(wanted->sql), pyr_int(wanted->length), pyr_int(wanted->is_marked),
                 pyr_string(OUR_MARK), pyr_string(wanted->name)),
        error);
}

/* `schema` is "main", or "temp" for views that hide the file's from this connection alone. */
static pyr_status renew_views(pyr_store *store, const char *schema, pyr_error *error) {
    const int skipped = (int)strlen(VIEW_START);
    for (view each = {0}; next_view(&each);) {
        int64_t current = 0;
        PYR_TRY(is_current(&current, store, &each, error));
        if (current)
            continue;
        pyr_text_clear(&store->sql);
        pyr_text_printf(&store->sql, "DROP VIEW IF EXISTS %s.%s; CREATE VIEW %s.%.*s", schema,
                        each.name, schema, each.length - skipped, each.sql + skipped);
        PYR_TRY(pyr_sql_written(store, error));
    }
    return PYR_OK;
}

pyr_status pyr_is_users_view(bool *is_users, pyr_store *store, const char *name, pyr_error *error) {
    int64_t gives_way = true;
    for (view each = {0}; next_view(&each);) {
        if (strcmp(each.name, name) == 0)
            PYR_TRY(pyr_sql_integer(
                &gives_way, store->file,
                "SELECT ? AND NOT instr(sql, ?) FROM sqlite_schema"
                " WHERE lower(name) = ? AND type <> 'trigger'",
                PYR_ARGS(pyr_int(each.is_marked), pyr_string(OUR_MARK), pyr_string(name)), error));
    }
    *is_users = gives_way != 0;
    return PYR_OK;
}

/* ---- Reading ---- */

/* SQLite shows a connection one state of the file for as long as any of its statements is reading.
 * That needs no transaction, which a borrowed connection must not be given. */
pyr_status pyr_snapshot_begin(pyr_snapshot *snapshot, pyr_store *store, pyr_error *error) {
    if (store->in_snapshot || store->in_transaction)
        return PYR_OK;
    snapshot->store = store;
    store->in_snapshot = true;
    PYR_TRY(pyr_sql_prepare(&snapshot->held, store->file, "SELECT count(*) FROM main.sqlite_schema",
                            error));
    PYR_TRY(pyr_sql_check(store->file, sqlite3_step(snapshot->held), error));
    return pyr_follow_file(store, error);
}

void pyr_snapshot_clear(pyr_snapshot *snapshot) {
    if (snapshot->store != NULL)
        snapshot->store->in_snapshot = false;
    (void)sqlite3_finalize(snapshot->held);
}

pyr_status pyr_schema_provide(pyr_store *store, pyr_error *error) {
    if (store->has_views && store->db == store->file->db)
        return PYR_OK;
    store->wants_all_rows = true;
    PYR_SCOPED(pyr_snapshot) snapshot = {0};
    PYR_TRY(pyr_snapshot_begin(&snapshot, store, error));
    PYR_TRY(pyr_follow_file(store, error));
    if (!store->has_views && !store->borrowed)
        PYR_TRY(renew_views(store, "temp", error));
    store->has_views = true;
    return PYR_OK;
}

/* ---- Writing ---- */

static pyr_status stamp(pyr_store *store, pyr_error *error) {
    char sql[SQL_BYTES];
    (void)snprintf(sql, sizeof sql, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   PYR_APPLICATION_ID, PYR_FORMAT_VERSION);
    return pyr_sql_script(store, sql, error);
}

pyr_status pyr_schema_install(pyr_store *store, pyr_error *error) {
    char sql[SQL_BYTES];
    (void)snprintf(sql, sizeof sql, "PRAGMA page_size = %d; PRAGMA auto_vacuum = INCREMENTAL",
                   PYR_PAGE_BYTES);
    PYR_TRY(pyr_sql_script(store, sql, error));
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_transaction_begin(&transaction, store, error));
    int64_t version = 0;
    PYR_TRY(pyr_sql_integer(&version, store, "PRAGMA user_version", NULL, error));
    if (version != 0)
        return PYR_OK;
    PYR_TRY(stamp(store, error));
    PYR_TRY(pyr_sql_script(store, pyr_sql_schema, error));
    PYR_TRY(pyr_sql_script(store, pyr_sql_views, error));
    PYR_TRY(pyr_sql_script(store, pyr_sql_guides, error));
    return pyr_commit(&transaction, error);
}

static pyr_status require_ok(void *context, sqlite3_stmt *row, pyr_error *error) {
    const pyr_store *store = context;
    const char *verdict = pyr_column(row, 0);
    if (verdict != NULL && strcmp(verdict, "ok") == 0)
        return PYR_OK;
    return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: %s", store->path,
                    verdict != NULL ? verdict : "");
}

/* Holds our tables to their constraints. Those of a user may call a function that this connection
 * lacks. Chunks are left out: they can be gigabytes, and each is checked when it is read. */
static pyr_status check_tables(pyr_store *file, pyr_error *error) {
    static const char *const tables[] = {"run", "run_name", "layer", "run_position", "part"};
    for (size_t i = 0; i < PYR_COUNT(tables); i++) {
        char sql[SQL_BYTES];
        int64_t exists = 0;
        PYR_TRY(pyr_sql_integer(&exists, file, "SELECT count(*) FROM sqlite_schema WHERE name = ?",
                                PYR_ARGS(pyr_string(tables[i])), error));
        (void)snprintf(sql, sizeof sql, "PRAGMA integrity_check(%s)", tables[i]);
        if (exists)
            PYR_TRY(pyr_sql_rows(file, sql, NULL, require_ok, file, error));
    }
    return PYR_OK;
}

/* Another process may have migrated the file since it was opened. */
static pyr_status bring_up_to_date(pyr_store *store, pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_transaction_begin(&transaction, store, error));
    PYR_TRY(pyr_read_version(store, error));
    if (store->version < PYR_FORMAT_VERSION) {
        PYR_TRY(pyr_migrate(store, store->version, error));
        PYR_TRY(stamp(store, error));
    }
    PYR_TRY(renew_views(store, "main", error));
    return pyr_commit(&transaction, error);
}

pyr_status pyr_store_prepare_to_write(pyr_store *store, pyr_error *error) {
    if (store->ready_to_write)
        return PYR_OK;
    if (sqlite3_db_readonly(store->file->db, "main") == 1)
        return PYR_FAIL(error, PYR_IO, "%s is read-only", store->path);
    pyr_drop_copy(store);
    pyr_remove_dead_drafts(store->path);
    PYR_TRY(check_tables(store, error));
    PYR_TRY(pyr_sql_script(store, "PRAGMA secure_delete = OFF", error));
    int64_t current = store->version == PYR_FORMAT_VERSION;
    for (view each = {0}; current && next_view(&each);)
        PYR_TRY(is_current(&current, store, &each, error));
    if (!current)
        PYR_TRY(bring_up_to_date(store, error));
    if (store->version < PYR_FORMAT_VERSION)
        pyr_hooks_notice(&store->hooks, "%s now has format %d, which older versions cannot read",
                         store->path, PYR_FORMAT_VERSION);
    PYR_TRY(pyr_sql_script(store, "PRAGMA foreign_keys = ON", error));
    store->version = PYR_FORMAT_VERSION;
    store->has_views = true;
    store->ready_to_write = true;
    return PYR_OK;
}

pyr_status pyr_store_begin(pyr_transaction *transaction, pyr_store *store, pyr_error *error) {
    if (store->in_transaction)
        return PYR_OK;
    PYR_TRY(pyr_store_prepare_to_write(store, error));
    return pyr_transaction_begin(transaction, store, error);
}

/* ---- Checking ---- */

/* A user's index may call a function that this connection lacks, and then less can be checked. */
static pyr_status check_pages(pyr_store *file, pyr_error *error) {
    PYR_TRY(check_tables(file, error));
    PYR_TRY(pyr_sql_script(file, "PRAGMA ignore_check_constraints = ON", error));
    pyr_status status = pyr_sql_rows(file, "PRAGMA integrity_check", NULL, require_ok, file, error);
    if (status == PYR_INCOMPATIBLE)
        status = pyr_sql_rows(file, "PRAGMA quick_check", NULL, require_ok, file, error);
    PYR_TRY(status);
    return pyr_sql_script(file, "PRAGMA ignore_check_constraints = OFF", error);
}

typedef struct page_check {
    pyr_store *store;
    atomic_bool finished;
} page_check;

/* SQLite's check is one long step, which only another thread can interrupt. */
static pyr_status check_or_watch(void *context, size_t thread, size_t task, pyr_error *error) {
    page_check *self = context;
    (void)thread;
    if (task == 0) {
        const pyr_status status = check_pages(self->store, error);
        atomic_store(&self->finished, true);
        return status;
    }
    while (!atomic_load(&self->finished)) {
        if (pyr_hooks_should_stop(&self->store->hooks))
            sqlite3_interrupt(self->store->db);
        (void)sqlite3_sleep(WATCH_MILLISECONDS);
    }
    return PYR_OK;
}

static pyr_status on_orphans(int64_t *result, pyr_store *store, const char *verb, const char *table,
                             pyr_error *error) {
    char sql[SQL_BYTES];
    (void)snprintf(sql, sizeof sql, "%s FROM %s WHERE run_id NOT IN (SELECT id FROM run)", verb,
                   table);
    return pyr_sql_integer(result, store, sql, NULL, error);
}

pyr_status pyr_schema_drop_orphans(pyr_store *store, pyr_error *error) {
    /* Only another connection can leave such rows, and its writing changes the data_version. */
    int64_t data_version = 0;
    PYR_TRY(pyr_sql_integer(&data_version, store, "PRAGMA data_version", NULL, error));
    if (data_version == store->tidy_version)
        return PYR_OK;

    int64_t any = 0;
    /* Every run has a name and a layer, so the large tables need no search unless one is left. */
    PYR_TRY(on_orphans(&any, store, "SELECT count(*)", "run_name", error));
    if (any == 0)
        PYR_TRY(on_orphans(&any, store, "SELECT count(*)", "layer", error));
    if (any == 0) {
        store->tidy_version = data_version;
        return PYR_OK;
    }
    for (size_t i = 0; i < PYR_COUNT(TABLES_OF_RUNS); i++)
        PYR_TRY(on_orphans(&(int64_t){0}, store, "DELETE", TABLES_OF_RUNS[i], error));
    return pyr_sql_script(store,
                          "DELETE FROM survey_member"
                          " WHERE (survey, kind) NOT IN (SELECT survey, kind FROM surveyed)",
                          error);
}

/* An older file has older views, and fewer. */
static pyr_status check_views(pyr_store *store, pyr_error *error) {
    const bool is_older = store->version < PYR_FORMAT_VERSION;
    for (view each = {0}; next_view(&each);) {
        int64_t current = 0;
        if (is_older && each.is_marked)
            continue;
        PYR_TRY(is_current(&current, store->file, &each, error));
        if (!current && (is_older || each.is_guide))
            PYR_TRY(pyr_sql_integer(&current, store->file,
                                    "SELECT count(*) FROM sqlite_schema WHERE name = ?",
                                    PYR_ARGS(pyr_string(each.name)), error));
        if (!current)
            return PYR_FAIL(error, PYR_DAMAGED,
                            "%s is damaged: the view %s is missing or altered; the next tool that "
                            "writes to the file puts it back",
                            store->path, each.name);
    }
    return PYR_OK;
}

pyr_status pyr_schema_check(pyr_store *store, pyr_error *error) {
    int64_t count = 0;
    page_check check = {.store = store->file};
    const pyr_status status =
        pyr_parallel(&(pyr_tasks){.count = 2, .work = check_or_watch, .context = &check}, 2, error);
    PYR_TRY(pyr_hooks_poll(&store->hooks, NULL, error));
    PYR_TRY(status);

    PYR_TRY(pyr_schema_provide(store, error));
    for (size_t i = 0; i < PYR_COUNT(TABLES_OF_RUNS); i++) {
        PYR_TRY(on_orphans(&count, store, "SELECT count(*)", TABLES_OF_RUNS[i], error));
        if (count > 0)
            return PYR_FAIL(error, PYR_DAMAGED,
                            "%s is damaged: the table %s has rows of a run that is gone; the next "
                            "new run clears them away",
                            store->path, TABLES_OF_RUNS[i]);
    }
    PYR_TRY(pyr_sql_integer(
        &count, store, "SELECT count(*) FROM run WHERE id NOT IN (SELECT run_id FROM run_name)",
        NULL, error));
    if (count > 0)
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: a run has no name", store->path);
    PYR_TRY(pyr_findings_check(store, error));
    return check_views(store, error);
}
