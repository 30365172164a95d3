#include "store/sql.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/resources.h"

/* SQLite does not pass the cause on if a commit fails, but its files remember it. */
static int last_errno(const pyr_store *store) {
    sqlite3_file *log = NULL;
    int cause = sqlite3_system_errno(store->db);
    if (cause == 0)
        (void)sqlite3_file_control(store->db, "main", SQLITE_FCNTL_JOURNAL_POINTER, (void *)&log);
    if (log != NULL && log->pMethods != NULL)
        (void)log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &cause);
    if (cause == 0)
        (void)sqlite3_file_control(store->db, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
    return cause;
}

static pyr_status system_fault(const pyr_store *store, pyr_error *error) {
    const int cause = last_errno(store);
    if (cause == 0)
        return PYR_FAIL(error, PYR_IO, "%s: %s", store->path, sqlite3_errmsg(store->db));
    return PYR_FAIL(error, PYR_IO, "%s: %s: %s", store->path, sqlite3_errmsg(store->db),
                    strerror(cause));
}

static pyr_status broken_constraint(const pyr_store *store, pyr_error *error) {
    const int kind = sqlite3_extended_errcode(store->db);
    if (kind == SQLITE_CONSTRAINT_FOREIGNKEY || kind == SQLITE_CONSTRAINT_TRIGGER)
        return PYR_FAIL(error, PYR_INCOMPATIBLE,
                        "%s has a table or a trigger that is not pyramid's, and it forbids this "
                        "change: %s",
                        store->path, sqlite3_errmsg(store->db));
    return PYR_FAIL(error, PYR_INTERNAL, "%s refused a row: %s", store->path,
                    sqlite3_errmsg(store->db));
}

pyr_label pyr_number_label(uint64_t number) {
    pyr_label label;
    (void)snprintf(label.text, sizeof label.text, "%" PRIu64, number);
    return label;
}

pyr_status pyr_sql_check(const pyr_store *store, int result, pyr_error *error) {
    switch (result & 0xff) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return PYR_OK;
    case SQLITE_NOMEM:
        return PYR_FAIL(error, PYR_NO_MEMORY, "%s: out of memory", store->path);
    case SQLITE_FULL:
        return PYR_FAIL(error, PYR_IO, "%s: the disk is full", store->path);
    case SQLITE_INTERRUPT:
        return PYR_FAIL(error, PYR_CANCELLED, "stopped on request");
    case SQLITE_BUSY:
        PYR_TRY(pyr_hooks_poll(&store->hooks, NULL, error));
        return PYR_FAIL(error, PYR_LOCKED, "%s is locked by another process", store->path);
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: %s", store->path,
                        sqlite3_errmsg(store->db));
    case SQLITE_CONSTRAINT:
        return broken_constraint(store, error);
    case SQLITE_ERROR:
        return PYR_FAIL(error, PYR_INCOMPATIBLE,
                        "%s does not have the tables that pyramid made: %s", store->path,
                        sqlite3_errmsg(store->db));
    case SQLITE_INTERNAL:
    case SQLITE_LOCKED:
    case SQLITE_MISUSE:
    case SQLITE_RANGE:
        return PYR_FAIL(error, PYR_INTERNAL, "%s: %s", store->path, sqlite3_errstr(result));
    default:
        return system_fault(store, error);
    }
}

pyr_status pyr_sql_prepare(sqlite3_stmt **statement, pyr_store *store, const char *sql,
                           pyr_error *error) {
    return pyr_sql_check(store, sqlite3_prepare_v2(store->db, sql, -1, statement, NULL), error);
}

static int bind(sqlite3_stmt *statement, int place, const pyr_value *value) {
    if (value->type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, place, value->integer);
    if (value->type == SQLITE_FLOAT)
        return sqlite3_bind_double(statement, place, value->real);
    return sqlite3_bind_text(statement, place, value->text, -1, SQLITE_STATIC);
}

static pyr_status bind_all(pyr_store *store, sqlite3_stmt *statement, const pyr_value *arguments,
                           pyr_error *error) {
    for (int i = 0; arguments != NULL && arguments[i].type != 0; i++)
        PYR_TRY(pyr_sql_check(store, bind(statement, i + 1, &arguments[i]), error));
    return PYR_OK;
}

pyr_status pyr_sql_query(sqlite3_stmt **statement, pyr_store *store, const char *sql,
                         const pyr_value *arguments, pyr_error *error) {
    PYR_TRY(pyr_sql_prepare(statement, store, sql, error));
    return bind_all(store, *statement, arguments, error);
}

/* A reset repeats the result of the last step. */
pyr_status pyr_sql_end(pyr_store *store, sqlite3_stmt *statement, pyr_error *error) {
    return pyr_sql_check(store, sqlite3_reset(statement), error);
}

pyr_status pyr_sql_repeat(pyr_store *store, sqlite3_stmt *statement, const pyr_value *arguments,
                          pyr_row_reader *read, void *context, pyr_error *error) {
    pyr_status status = bind_all(store, statement, arguments, error);
    int result = SQLITE_ROW;
    while (status == PYR_OK && (result = sqlite3_step(statement)) == SQLITE_ROW)
        if (read != NULL)
            status = read(context, statement, error);
    if (status == PYR_OK)
        status = pyr_sql_check(store, result, error);
    (void)sqlite3_reset(statement);
    return status;
}

pyr_status pyr_sql_rows(pyr_store *store, const char *sql, const pyr_value *arguments,
                        pyr_row_reader *read, void *context, pyr_error *error) {
    PYR_OWNED(sqlite3_stmt) *statement = NULL;
    PYR_TRY(pyr_sql_prepare(&statement, store, sql, error));
    return pyr_sql_repeat(store, statement, arguments, read, context, error);
}

pyr_status pyr_sql_run(pyr_store *store, const char *sql, const pyr_value *arguments,
                       pyr_error *error) {
    return pyr_sql_rows(store, sql, arguments, NULL, NULL, error);
}

pyr_status pyr_sql_integer(int64_t *value, pyr_store *store, const char *sql,
                           const pyr_value *arguments, pyr_error *error) {
    PYR_OWNED(sqlite3_stmt) *row = NULL;
    *value = 0;
    PYR_TRY(pyr_sql_query(&row, store, sql, arguments, error));
    while (sqlite3_step(row) == SQLITE_ROW)
        *value = sqlite3_column_int64(row, 0);
    return pyr_sql_end(store, row, error);
}

pyr_status pyr_column_keep(const char **kept, pyr_pool *pool, sqlite3_stmt *row, int column,
                           pyr_error *error) {
    *kept = NULL;
    if (sqlite3_column_type(row, column) == SQLITE_NULL)
        return PYR_OK;
    const char *text = pyr_column(row, column);
    if (text == NULL)
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while reading the database");
    return pyr_pool_copy(kept, pool, text, error);
}

pyr_status pyr_sql_strings(pyr_strings *strings, pyr_pool *pool, pyr_store *store, const char *sql,
                           const pyr_value *arguments, pyr_error *error) {
    PYR_SCOPED(pyr_list) found = pyr_list_of(sizeof(const char *));
    PYR_OWNED(sqlite3_stmt) *row = NULL;
    PYR_TRY(pyr_sql_query(&row, store, sql, arguments, error));
    while (sqlite3_step(row) == SQLITE_ROW) {
        const char *string = NULL;
        PYR_TRY(pyr_column_keep(&string, pool, row, 0, error));
        if (string != NULL)
            PYR_TRY(pyr_list_append(&found, &string, 1, error));
    }
    PYR_KEEP(strings->items, pool, &found, error);
    strings->count = found.count;
    return pyr_sql_end(store, row, error);
}

pyr_status pyr_sql_script(pyr_store *store, const char *sql, pyr_error *error) {
    return pyr_sql_check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL), error);
}

/* `format` may use a column's name once or twice. */
static void write_columns(pyr_text *sql, const char *format, const pyr_value *row) {
    for (const pyr_value *value = row; value->type != 0; value++) {
        if (value > row)
            pyr_text_put(sql, ", ");
        pyr_text_printf(sql, format, value->column, value->column);
    }
}

pyr_status pyr_sql_insert(pyr_store *store, const char *into, const pyr_value *row,
                          const char *condition, pyr_error *error) {
    pyr_text *sql = &store->sql;
    pyr_text_clear(sql);
    pyr_text_printf(sql, "%s (", into);
    write_columns(sql, "%s", row);
    if (condition == NULL) {
        /* SQLite cannot tell that a SELECT gives one row, and keeps a journal to undo it. */
        pyr_text_put(sql, ") VALUES (");
        write_columns(sql, ":%s", row);
        pyr_text_put(sql, ")");
    } else {
        pyr_text_put(sql, ") SELECT ");
        write_columns(sql, ":%s", row);
        pyr_text_printf(sql, " WHERE %s", condition);
    }
    PYR_TRY(pyr_text_check(sql, error));
    if (store->insert == NULL || strcmp(sqlite3_sql(store->insert), pyr_text_string(sql)) != 0) {
        (void)sqlite3_finalize(store->insert);
        PYR_TRY(pyr_sql_prepare(&store->insert, store, pyr_text_string(sql), error));
    }
    return pyr_sql_repeat(store, store->insert, row, NULL, NULL, error);
}

pyr_status pyr_sql_update(pyr_store *store, const char *table, int64_t id, const pyr_value *columns,
                          pyr_error *error) {
    pyr_text *sql = &store->sql;
    pyr_text_clear(sql);
    pyr_text_printf(sql, "UPDATE %s SET ", table);
    write_columns(sql, "%s = :%s", columns);
    pyr_text_printf(sql, " WHERE id = %lld", (long long)id);
    PYR_TRY(pyr_text_check(sql, error));
    return pyr_sql_run(store, pyr_text_string(sql), columns, error);
}

pyr_status pyr_sql_written(pyr_store *store, pyr_error *error) {
    PYR_TRY(pyr_text_check(&store->sql, error));
    return pyr_sql_script(store, pyr_text_string(&store->sql), error);
}

/* ---- Copying ---- */

static pyr_value value_in(sqlite3_stmt *row, int column) {
    if (sqlite3_column_type(row, column) == SQLITE_INTEGER)
        return pyr_int(sqlite3_column_int64(row, column));
    if (sqlite3_column_type(row, column) == SQLITE_FLOAT)
        return pyr_real(sqlite3_column_double(row, column));
    return pyr_string(pyr_column(row, column));
}

pyr_status pyr_sql_copy(pyr_store *store, const char *into, const char *condition, pyr_store *from,
                        const char *query, const pyr_value *arguments, pyr_error *error) {
    PYR_OWNED(sqlite3_stmt) *row = NULL;
    PYR_TRY(pyr_sql_query(&row, from, query, arguments, error));
    while (sqlite3_step(row) == SQLITE_ROW) {
        pyr_value values[PYR_MAX_COLUMNS + 1];
        const int count = PYR_MIN(sqlite3_column_count(row), PYR_MAX_COLUMNS);
        for (int i = 0; i < count; i++) {
            values[i] = pyr_named(sqlite3_column_name(row, i), value_in(row, i));
            if (values[i].column == NULL)
                return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while reading the database");
        }
        values[count] = (pyr_value){0};
        PYR_TRY(pyr_sql_insert(store, into, values, condition, error));
    }
    return pyr_sql_end(from, row, error);
}

/* No name from the other file gets into a statement. */
pyr_status pyr_sql_copy_table(pyr_store *store, pyr_store *from, const char *table,
                              pyr_error *error) {
    pyr_strings texts;
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TRY(pyr_sql_strings(
        &texts, &pool, store,
        "SELECT 'INSERT INTO ' || ?1 UNION ALL"
        " SELECT 'SELECT ' || group_concat(name || ' AS ' || name) || ' FROM main.' || ?1"
        " FROM pragma_table_info(?1)",
        PYR_ARGS(pyr_string(table)), error));

    return pyr_sql_copy(store, texts.items[0], NULL, from, texts.items[1], NULL, error);
}
