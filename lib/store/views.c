/* Reading the public views row by row. */
#include "store/database.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/resources.h"
#include "store/schema.h"
#include "store/sql.h"

enum {
    INSTRUCTIONS_PER_POLL = 1000
};

static bool is_exact_twin(const char *twin, const char *column) {
    const size_t length = strlen(column);
    return strncmp(twin, column, length) == 0 && strcmp(twin + length, "_exact") == 0;
}

/* Fifteen digits, and always a point. Versions of SQLite differ in how many they print. */
static void write_real(pyr_label *label, double value) {
    char digits[sizeof label->text - 2];
    (void)snprintf(digits, sizeof digits, "%.15g", value);
    const int mantissa = (int)strcspn(digits, "e");
    const char *point = strchr(digits, '.') == NULL && isfinite(value) ? ".0" : "";
    (void)snprintf(label->text, sizeof label->text, "%.*s%s%s", mantissa, digits, point,
                   digits + mantissa);
}

/* A statement that has not been stepped gives the columns with no values. */
static pyr_status read_cells(pyr_row *row, pyr_field *cells, pyr_label *reals,
                             sqlite3_stmt *statement, pyr_error *error) {
    const int count = PYR_MIN(sqlite3_column_count(statement), PYR_MAX_COLUMNS);
    for (int i = 0; i < count; i++) {
        const int type = sqlite3_column_type(statement, i);
        cells[i] = (pyr_field){.column = sqlite3_column_name(statement, i)};
        if (type == SQLITE_FLOAT) {
            write_real(&reals[i], sqlite3_column_double(statement, i));
            cells[i].text = reals[i].text;
            cells[i].type = PYR_REAL_FIELD;
        } else {
            cells[i].text = pyr_column(statement, i);
            cells[i].type = type == SQLITE_INTEGER ? PYR_INTEGER_FIELD : PYR_TEXT_FIELD;
        }
        if (cells[i].column == NULL || (cells[i].text == NULL && type != SQLITE_NULL))
            return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while reading a view");
        cells[i].is_exact_twin = i > 0 && is_exact_twin(cells[i].column, cells[i - 1].column);
        if (cells[i].is_exact_twin)
            cells[i - 1] = (pyr_field){.column = cells[i - 1].column, .text = cells[i].text};
    }
    *row = (pyr_row){.cells = cells, .count = (size_t)count};
    return PYR_OK;
}

typedef struct visit {
    const pyr_hooks *hooks;
    pyr_status (*take)(void *context, const pyr_row *row, pyr_error *error);
    void *context;
} visit;

static pyr_status visit_row(void *context, sqlite3_stmt *statement, pyr_error *error) {
    const visit *self = context;
    PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
    if (self->take == NULL)
        return PYR_OK;
    pyr_field cells[PYR_MAX_COLUMNS];
    pyr_label reals[PYR_MAX_COLUMNS];
    pyr_row row;
    PYR_TRY(read_cells(&row, cells, reals, statement, error));
    return self->take(self->context, &row, error);
}

static pyr_status list_views(void *context, sqlite3_stmt *row, pyr_error *error) {
    return PYR_FAIL(error, PYR_BAD_INPUT, "there is no view '%.60s': there are %s",
                    (const char *)context, pyr_column(row, 0));
}

/* Only a view's own name gets as far as a statement. */
static pyr_status check_request(pyr_store *store, const char *view, const char *run,
                                pyr_error *error) {
    int64_t found = 0;
    PYR_TRY(
        pyr_sql_rows(store,
                     "SELECT group_concat(name, ', ') FROM (SELECT name, type FROM sqlite_schema"
                     " UNION SELECT name, type FROM sqlite_temp_schema) WHERE type = 'view'"
                     " HAVING NOT total(name = ? AND name NOT GLOB '*[^a-z_]*')",
                     PYR_ARGS(pyr_string(view)), list_views, (void *)view, error));
    if (run == NULL)
        return PYR_OK;
    PYR_TRY(pyr_sql_integer(&found, store,
                            "SELECT count(*) FROM pragma_table_info(?) WHERE name = 'run'",
                            PYR_ARGS(pyr_string(view)), error));
    return found > 0 ? PYR_OK : PYR_FAIL(error, PYR_BAD_INPUT, "%s is not a view of runs", view);
}

static pyr_status visit_rows(pyr_store *store, const char *sql, const char *parameter,
                             const pyr_row_visitor *visitor, pyr_error *error) {
    PYR_OWNED(sqlite3_stmt) *statement = NULL;
    PYR_TRY(pyr_sql_prepare(&statement, store, sql, error));
    if (visitor != NULL && statement != NULL) {
        const pyr_value *arguments =
            sqlite3_bind_parameter_count(statement) > 0 ? PYR_ARGS(pyr_string(parameter)) : NULL;
        visit head = {.hooks = &store->hooks, .take = visitor->head, .context = visitor->context};
        visit body = {.hooks = &store->hooks, .take = visitor->visit, .context = visitor->context};
        PYR_TRY(visit_row(&head, statement, error));
        PYR_TRY(pyr_sql_repeat(store, statement, arguments, visit_row, &body, error));
    }
    return PYR_OK;
}

/* The copy of an older file has only our own views. */
pyr_status pyr_view_visit(pyr_store *store, const char *view, const char *run,
                          const pyr_row_visitor *visitor, pyr_error *error) {
    char sql[100];
    bool is_users = false;
    PYR_TRY(pyr_schema_provide(store, error));
    PYR_TRY(pyr_is_users_view(&is_users, store, view, error));
    pyr_store *holder = is_users ? store->file : store;
    PYR_TRY(check_request(holder, view, run, error));
    (void)snprintf(sql, sizeof sql, "SELECT * FROM %s WHERE %s", view,
                   run != NULL ? "run = ?" : "? IS NULL");
    return visit_rows(holder, sql, run, visitor, error);
}

pyr_status pyr_query_visit(pyr_store *store, const char *sql, const char *parameter,
                           const pyr_row_visitor *visitor, pyr_error *error) {
    PYR_TRY(pyr_schema_provide(store, error));
    return visit_rows(store, sql, parameter, visitor, error);
}

static int should_stop(void *store) {
    return pyr_hooks_should_stop(&((const pyr_store *)store)->hooks);
}

/* The SQL function that loads extensions stays off. */
pyr_status pyr_store_load_extension(pyr_store *store, const char *path, pyr_error *error) {
    char *cause = NULL;
    PYR_TRY(pyr_sql_check(
        store->file,
        sqlite3_db_config(store->file->db, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 1, NULL), error));
    sqlite3_progress_handler(store->file->db, INSTRUCTIONS_PER_POLL, should_stop, store);
    if (sqlite3_load_extension(store->file->db, path, NULL, &cause) == SQLITE_OK)
        return PYR_OK;
    pyr_error_set(error, "cannot load the extension: %s", cause != NULL ? cause : path);
    sqlite3_free(cause);
    return PYR_IO;
}
