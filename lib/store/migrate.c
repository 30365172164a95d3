#include "store/migrate.h"

#include <stdio.h>

#include "algebra/notation.h"
#include "base/json.h"
#include "puzzle/catalogue/catalogue.h"
#include "puzzle/catalogue/family.h"
#include "puzzle/catalogue/restore.h"
#include "puzzle/counting.h"
#include "store/checksums.h"

/* In order from the one that makes format 1. Each ends with a NUL. */
extern const char pyr_sql_migrations[];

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

pyr_status pyr_read_version(pyr_store *store, pyr_error *error) {
    PYR_TRY(pyr_sql_integer(&store->version, store->file, "PRAGMA main.user_version", NULL, error));
    return pyr_check_version(store, store->version, error);
}

/* ---- The functions that migrations call ----
 *
 *   conjugates(repaint, moves)  a JSON array of the re-paints of its kind, as cycles, itself first
 *   least_diameter(classes, definition, puzzle, source, repaint, goal, metric, moves, start)
 *                               the counting bound of a run, from those of its columns */

static const char *text_of(sqlite3_value *value) {
    return (const char *)sqlite3_value_text(value);
}

static pyr_status write_conjugates(pyr_text *json, const pyr_rules *rules, pyr_error *error) {
    PYR_SCOPED(pyr_list) repaints = pyr_list_of(PYR_TRIANGLES * sizeof(pyr_point));
    if (rules->repaint == NULL || pyr_rules_name_a_file(rules))
        return PYR_FAIL(error, PYR_BAD_INPUT, "a surveyed run has no re-paint");
    PYR_TRY(pyr_kind_of(&repaints, rules, error));
    json_t *array = json_array();
    for (size_t i = 0; i < repaints.count; i++) {
        PYR_SCOPED(pyr_text) cycles = {0};
        pyr_perm_write_cycles(&cycles, pyr_list_at(&repaints, i), PYR_TRIANGLES);
        pyr_json_append(&array, pyr_json_take(&cycles));
    }
    pyr_json_write(json, array);
    return pyr_text_check(json, error);
}

/* Damaged rules give NULL. That is for `verify` to report, and must not keep the file from use. */
static void give_conjugates(sqlite3_context *context, int count, sqlite3_value **values) {
    const pyr_rules rules = {.repaint = text_of(values[0]), .moves = text_of(values[1])};
    PYR_SCOPED(pyr_text) json = {0};
    pyr_error error;
    (void)count;
    const pyr_status status = write_conjugates(&json, &rules, &error);
    if (status == PYR_OK)
        sqlite3_result_text(context, pyr_text_string(&json), -1, SQLITE_TRANSIENT);
    else if (status != PYR_BAD_INPUT)
        sqlite3_result_error_nomem(context);
}

static pyr_status find_least_diameter(size_t *depth, const pyr_stored_problem *stored,
                                      const char *digits, pyr_error *error) {
    if (stored->definition == NULL || digits == NULL)
        return PYR_FAIL(error, PYR_DAMAGED, "a run has no definition");
    PYR_OWNED(pyr_problem) *problem = NULL;
    PYR_SCOPED(pyr_pairs) pairs = {0};
    PYR_INTEGER(classes);
    PYR_TRY(pyr_problem_restore(&problem, stored, NULL, error));
    PYR_TRY(pyr_pairs_init(&pairs, problem, NULL, error));
    if (mpz_set_str(classes, digits, 10) != 0)
        return PYR_FAIL(error, PYR_DAMAGED, "a count is not a number");
    return pyr_counting_bound(depth, problem, &pairs, classes, error);
}

/* A damaged run gives NULL here too. */
static void give_least_diameter(sqlite3_context *context, int count, sqlite3_value **values) {
    const pyr_stored_problem stored = {.definition = text_of(values[1]),
                                       .rules = {.puzzle = text_of(values[2]),
                                                 .source = text_of(values[3]),
                                                 .repaint = text_of(values[4]),
                                                 .goal = text_of(values[5]),
                                                 .metric = text_of(values[6]),
                                                 .moves = text_of(values[7]),
                                                 .from = text_of(values[8])}};
    size_t depth = 0;
    pyr_error error;
    (void)count;
    const pyr_status status = find_least_diameter(&depth, &stored, text_of(values[0]), &error);
    if (status == PYR_OK)
        sqlite3_result_int64(context, (int64_t)depth);
    else if (status == PYR_NO_MEMORY)
        sqlite3_result_error_nomem(context);
}

/* ---- Migrating ---- */

static pyr_status run_migrations(pyr_store *store, int64_t from, int64_t to, pyr_error *error) {
    const char *script = pyr_sql_migrations;
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY;
    int result = sqlite3_create_function(store->db, "conjugates", 2, flags, NULL, give_conjugates,
                                         NULL, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_create_function(store->db, "least_diameter", 9, flags, NULL,
                                         give_least_diameter, NULL, NULL);
    PYR_TRY(pyr_sql_check(store, result, error));
    for (int64_t version = 0; version < to; version++, script += strlen(script) + 1)
        if (version >= from)
            PYR_TRY(pyr_sql_script(store, script, error));
    return PYR_OK;
}

bool pyr_was_our_table(const pyr_store *store, const char *name) {
    char statement[100];
    const char *script = pyr_sql_migrations;
    (void)snprintf(statement, sizeof statement, "CREATE TABLE %.60s (", name);
    for (int64_t version = 0; version < store->version; version++, script += strlen(script) + 1)
        if (strstr(script, statement) != NULL)
            return store->version < PYR_FORMAT_VERSION;
    return false;
}

pyr_status pyr_migrate(pyr_store *store, int64_t version, pyr_error *error) {
    PYR_TRY(run_migrations(store, version, PYR_FORMAT_VERSION, error));
    return pyr_seal_everything(store, error);
}

/* ---- A reader's copy ---- */

/* A question about one position should not wait for all the stored ones to be copied. So at first a
 * copy gets only the tables that describe runs, and then the others are dropped. */
static const char TABLES_TO_COPY[] =
    "SELECT name FROM sqlite_schema WHERE type = 'table'"
    " AND name NOT IN ('chunk', 'sqlite_sequence') AND (? OR name IN ('run', 'run_name', 'layer',"
    " 'part', 'table_size', 'run_symmetry', 'layer_symmetry', 'run_goal'))";

static pyr_status copy_tables(pyr_store *store, pyr_error *error) {
    pyr_strings tables = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TRY(pyr_sql_strings(&tables, &pool, store, TABLES_TO_COPY,
                            PYR_ARGS(pyr_int(store->wants_all_rows)), error));
    for (size_t i = 0; i < tables.count; i++)
        PYR_TRY(pyr_sql_copy_table(store, store->file, tables.items[i], error));
    return PYR_OK;
}

/* A database with no name lies in memory until it is large. A damaged row is copied as it is, for
 * its checksum to find. */
static pyr_status make_copy(pyr_store *store, pyr_error *error) {
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    const int result = sqlite3_open_v2("", &store->db, flags, NULL);
    PYR_TRY(pyr_sql_check(store, result, error));
    PYR_TRY(pyr_add_hash_functions(store, error));
    PYR_TRY(pyr_sql_script(store,
                           "PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF;"
                           "PRAGMA ignore_check_constraints = ON; BEGIN",
                           error));
    PYR_TRY(run_migrations(store, 0, store->version, error));
    PYR_TRY(copy_tables(store, error));
    PYR_TRY(pyr_migrate(store, store->version, error));
    if (!store->wants_all_rows)
        PYR_TRY(pyr_sql_script(store, "DROP TABLE run_position; DROP TABLE surveyed", error));
    return pyr_sql_script(store, "COMMIT", error);
}

void pyr_drop_copy(pyr_store *store) {
    if (store->db == store->file->db)
        return;
    (void)sqlite3_finalize(store->insert);
    (void)sqlite3_close_v2(store->db);
    store->insert = NULL;
    store->db = store->file->db;
    store->has_views = false;
}

static pyr_status hash_row(void *context, sqlite3_stmt *row, pyr_error *error) {
    int64_t *hash = context;
    (void)error;
    for (int column = 0; column < sqlite3_column_count(row); column++)
        *hash = (int64_t)pyr_hash_text((uint64_t)*hash, pyr_column(row, column));
    return PYR_OK;
}

/* SQLite counts the changes of other connections. A borrowed one's owner may have made some too. */
static pyr_status hash_state(int64_t *hash, pyr_store *store, pyr_error *error) {
    *hash = store->wants_all_rows;
    PYR_TRY(pyr_sql_rows(store->file, "PRAGMA main.data_version", NULL, hash_row, hash, error));
    if (!store->borrowed)
        return PYR_OK;
    return pyr_sql_rows(store->file,
                        "SELECT name, checksum FROM main.run_name JOIN main.run r ON r.id = run_id",
                        NULL, hash_row, hash, error);
}

pyr_status pyr_follow_file(pyr_store *store, pyr_error *error) {
    int64_t state = 0;
    PYR_TRY(pyr_read_version(store, error));
    if (store->version == PYR_FORMAT_VERSION) {
        pyr_drop_copy(store);
        return PYR_OK;
    }
    PYR_TRY(hash_state(&state, store, error));
    if (store->db != store->file->db && state == store->copied)
        return PYR_OK;
    pyr_drop_copy(store);
    store->copied = state;
    store->has_views = false;
    const pyr_status status = make_copy(store, error);
    if (status != PYR_OK)
        pyr_drop_copy(store);
    return status;
}
