#include "store/schema.h"

#include <stdio.h>
#include <string.h>

#include "store/draft.h"
#include "store/locks.h"

/* The text of sql/, which the Makefile compiles in. The migrations are in order from the one that
 * reaches version 2, and each ends with a NUL. */
extern const char pyr_sql_schema[];
extern const char pyr_sql_views[];
extern const char pyr_sql_guides[]; /* the views `about` and `questions` */
extern const char pyr_sql_migrations[];

enum {
    SQL_BYTES = 200,
    ONLY_ADDS_TABLES = 3 /* the migrations from this one on */
};

static const char VIEW_START[] = "CREATE VIEW ";
static const char OUR_MARK[] = "/* of pyramid */";
static const char TABLE_START[] = "CREATE TABLE ";
static const char *const TABLES_OF_RUNS[] = {
    "run_name",       "layer",         "instance",     "deep_position",  "estimate",
    "surveyed",       "table_size",    "run_symmetry", "layer_symmetry", "position_symmetry",
    "counting_bound", "open_position", "hunt",         "run_goal",       "proof_checksum"};

pyr_status pyr_check_version(const pyr_store *store, int64_t version, pyr_error *error) {
    if (version > PYR_FORMAT_VERSION)
        return PYR_FAIL(error, PYR_INCOMPATIBLE,
                        "%s comes from a newer version of pyramid: its format is %lld, and this "
                        "version reads up to %d",
                        store->path, (long long)version, PYR_FORMAT_VERSION);
    if (version < 1)
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: it has no format version", store->path);
    return PYR_OK;
}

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
        PYR_TRY(pyr_text_check(&store->sql, error));
        PYR_TRY(pyr_sql_script(store, pyr_text_string(&store->sql), error));
    }
    return PYR_OK;
}

/* ---- Installing and migrating ---- */

static pyr_status stamp(pyr_store *store, pyr_error *error) {
    char sql[SQL_BYTES];
    (void)snprintf(sql, sizeof sql, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   PYR_APPLICATION_ID, PYR_FORMAT_VERSION);
    return pyr_sql_script(store, sql, error);
}

static pyr_status install(void *context, pyr_error *error) {
    pyr_store *store = context;
    int64_t version = 0;
    PYR_TRY(pyr_sql_integer(&version, store, "PRAGMA user_version", NULL, error));
    if (version != 0)
        return PYR_OK;
    PYR_TRY(stamp(store, error));
    PYR_TRY(pyr_sql_script(store, pyr_sql_schema, error));
    PYR_TRY(pyr_sql_script(store, pyr_sql_views, error));
    return pyr_sql_script(store, pyr_sql_guides, error);
}

pyr_status pyr_schema_install(pyr_store *store, pyr_error *error) {
    char sql[SQL_BYTES];
    (void)snprintf(sql, sizeof sql, "PRAGMA page_size = %d; PRAGMA auto_vacuum = INCREMENTAL",
                   PYR_PAGE_BYTES);
    PYR_TRY(pyr_sql_script(store, sql, error));
    return pyr_transact(store, install, store, error);
}

static const char *migration_to(int64_t version) {
    const char *migration = pyr_sql_migrations;
    for (int64_t skipped = 2; skipped < version; skipped++)
        migration += strlen(migration) + 1;
    return migration;
}

static pyr_status add_temporary_tables(pyr_store *store, const char *migration, pyr_error *error) {
    pyr_text *sql = &store->sql;
    pyr_text_clear(sql);
    for (const char *table = NULL; (table = strstr(migration, TABLE_START)) != NULL;) {
        pyr_text_add(sql, migration, (size_t)(table - migration));
        pyr_text_put(sql, "CREATE TEMP TABLE ");
        migration = table + strlen(TABLE_START);
    }
    pyr_text_put(sql, migration);
    PYR_TRY(pyr_text_check(sql, error));
    return pyr_sql_script(store, pyr_text_string(sql), error);
}

static pyr_status provide(void *context, pyr_error *error) {
    pyr_store *store = context;
    const int64_t first = PYR_MAX(store->version + 1, ONLY_ADDS_TABLES);
    for (int64_t version = first; version <= PYR_FORMAT_VERSION; version++)
        PYR_TRY(add_temporary_tables(store, migration_to(version), error));
    return renew_views(store, "temp", error);
}

pyr_status pyr_schema_provide(pyr_store *store, pyr_error *error) {
    if (!store->is_provided)
        PYR_TRY(pyr_store_snapshot(store, provide, store, error));
    store->is_provided = true;
    return PYR_OK;
}

/* Temporary tables would hide the ones that a migration adds. Moving their store drops them. */
static pyr_status drop_temporary_tables(pyr_store *store, pyr_error *error) {
    store->is_provided = false;
    return pyr_sql_script(store, "PRAGMA temp_store = MEMORY; PRAGMA temp_store = DEFAULT", error);
}

/* Another process may have migrated the file since it was opened. */
static pyr_status migrate(void *context, pyr_error *error) {
    pyr_store *store = context;
    int64_t found = 0;
    PYR_TRY(pyr_sql_integer(&found, store, "PRAGMA user_version", NULL, error));
    PYR_TRY(pyr_check_version(store, found, error));
    for (int64_t version = found + 1; version <= PYR_FORMAT_VERSION; version++)
        PYR_TRY(pyr_sql_script(store, migration_to(version), error));
    if (found < PYR_FORMAT_VERSION)
        PYR_TRY(stamp(store, error));
    return renew_views(store, "main", error);
}

static pyr_status needs_migration(bool *needed, pyr_store *store, pyr_error *error) {
    int64_t current = store->version == PYR_FORMAT_VERSION;
    for (view each = {0}; current && next_view(&each);)
        PYR_TRY(is_current(&current, store, &each, error));
    *needed = !current;
    return PYR_OK;
}

/* Chunks are not checked here: they can be gigabytes, and each is checked when it is read. */
pyr_status pyr_store_prepare_to_write(pyr_store *store, pyr_error *error) {
    static const char *const checked[] = {"run", "run_name", "layer", "instance", "part"};
    if (store->ready_to_write)
        return PYR_OK;
    if (sqlite3_db_readonly(store->db, "main") == 1)
        return PYR_FAIL(error, PYR_IO, "%s is read-only", store->path);
    pyr_remove_dead_drafts(store->path);
    for (size_t i = 0; i < PYR_COUNT(checked); i++)
        PYR_TRY(pyr_schema_check_pages(store, checked[i], error));
    PYR_TRY(pyr_sql_script(store, "PRAGMA foreign_keys = ON; PRAGMA secure_delete = OFF", error));
    if (store->is_provided)
        PYR_TRY(drop_temporary_tables(store, error));
    bool needed = false;
    PYR_TRY(needs_migration(&needed, store, error));
    if (needed)
        PYR_TRY(pyr_transact(store, migrate, store, error));
    if (store->version < PYR_FORMAT_VERSION)
        pyr_hooks_notice(&store->hooks, "%s now has format %d, which older versions cannot read",
                         store->path, PYR_FORMAT_VERSION);
    store->version = PYR_FORMAT_VERSION;
    store->ready_to_write = true;
    return PYR_OK;
}

pyr_status pyr_store_write(pyr_store *store, pyr_store_work *work, void *context,
                           pyr_error *error) {
    PYR_TRY(pyr_store_prepare_to_write(store, error));
    return pyr_transact(store, work, context, error);
}

/* ---- Checking ---- */

static pyr_status require_ok(void *context, sqlite3_stmt *row, pyr_error *error) {
    const pyr_store *store = context;
    const char *verdict = pyr_column(row, 0);
    if (verdict != NULL && strcmp(verdict, "ok") == 0)
        return PYR_OK;
    return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: %s", store->path,
                    verdict != NULL ? verdict : "");
}

pyr_status pyr_schema_check_pages(pyr_store *store, const char *table, pyr_error *error) {
    char sql[SQL_BYTES];
    (void)snprintf(sql, sizeof sql, "PRAGMA integrity_check(%s)", table);
    return pyr_sql_rows(store, sql, NULL, require_ok, store, error);
}

/* A user's own constraint may call a function that this connection lacks, as may an index. So only
 * our own tables are held to theirs. */
pyr_status pyr_schema_check_file(pyr_store *store, pyr_error *error) {
    static const char *const constrained[] = {"run", "layer", "instance", "deep_position"};
    for (size_t i = 0; i < PYR_COUNT(constrained); i++)
        PYR_TRY(pyr_schema_check_pages(store, constrained[i], error));
    PYR_TRY(pyr_sql_script(store, "PRAGMA ignore_check_constraints = ON", error));
    pyr_status status =
        pyr_sql_rows(store, "PRAGMA integrity_check", NULL, require_ok, store, error);
    if (status == PYR_INCOMPATIBLE)
        status = pyr_sql_rows(store, "PRAGMA quick_check", NULL, require_ok, store, error);
    PYR_TRY(status);
    return pyr_sql_script(store, "PRAGMA ignore_check_constraints = OFF", error);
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
    if (store->seen_tidy && data_version == store->tidy_version)
        return PYR_OK;

    int64_t any = 0;
    /* Every run has a name and a layer, so the large tables need no search unless one is left. */
    PYR_TRY(on_orphans(&any, store, "SELECT count(*)", "run_name", error));
    if (any == 0)
        PYR_TRY(on_orphans(&any, store, "SELECT count(*)", "layer", error));
    if (any == 0) {
        store->seen_tidy = true;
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
        PYR_TRY(is_current(&current, store, &each, error));
        if (!current && (is_older || each.is_guide))
            PYR_TRY(pyr_sql_integer(&current, store,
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
    return check_views(store, error);
}
