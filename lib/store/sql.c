#include "store/sql.h"

#include <string.h>

pyr_status pyr_sql_check(const pyr_store *store, int result, pyr_error *error) {
    const char *cause = sqlite3_errmsg(store->db);
    const int system_error = sqlite3_system_errno(store->db);
    switch (result & 0xff) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return PYR_OK;
    case SQLITE_NOMEM:
        return PYR_FAIL(error, PYR_NO_MEMORY, "%s: out of memory", store->path);
    case SQLITE_FULL:
        return PYR_FAIL(error, PYR_LIMIT, "%s: the disk is full", store->path);
    case SQLITE_BUSY:
        return PYR_FAIL(error, PYR_IO, "%s is locked by another process", store->path);
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_CONSTRAINT:
    case SQLITE_ERROR: /* our own statements fail only on a schema that is not ours */
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: %s", store->path, cause);
    default:
        return PYR_FAIL(error, PYR_IO, "%s: %s%s%s", store->path, cause,
                        system_error != 0 ? ": " : "",
                        system_error != 0 ? strerror(system_error) : "");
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

static pyr_status step_through(pyr_store *store, sqlite3_stmt *statement,
                               const pyr_value *arguments, pyr_row_reader *read, void *context,
                               pyr_error *error) {
    for (int i = 0; arguments != NULL && arguments[i].type != 0; i++)
        PYR_TRY(pyr_sql_check(store, bind(statement, i + 1, &arguments[i]), error));
    for (;;) {
        const int result = sqlite3_step(statement);
        if (result != SQLITE_ROW)
            return pyr_sql_check(store, result, error);
        if (read != NULL)
            PYR_TRY(read(context, statement, error));
    }
}

pyr_status pyr_sql_repeat(pyr_store *store, sqlite3_stmt *statement, const pyr_value *arguments,
                          pyr_row_reader *read, void *context, pyr_error *error) {
    const pyr_status status = step_through(store, statement, arguments, read, context, error);
    (void)sqlite3_reset(statement); /* repeats the result of the last step */
    return status;
}

pyr_status pyr_sql_rows(pyr_store *store, const char *sql, const pyr_value *arguments,
                        pyr_row_reader *read, void *context, pyr_error *error) {
    sqlite3_stmt *statement = NULL;
    PYR_TRY(pyr_sql_prepare(&statement, store, sql, error));
    const pyr_status status = step_through(store, statement, arguments, read, context, error);
    (void)sqlite3_finalize(statement);
    return status;
}

pyr_status pyr_sql_run(pyr_store *store, const char *sql, const pyr_value *arguments,
                       pyr_error *error) {
    return pyr_sql_rows(store, sql, arguments, NULL, NULL, error);
}

static pyr_status read_integer(void *context, sqlite3_stmt *row, pyr_error *error) {
    (void)error;
    *(int64_t *)context = sqlite3_column_int64(row, 0);
    return PYR_OK;
}

pyr_status pyr_sql_integer(int64_t *value, pyr_store *store, const char *sql,
                           const pyr_value *arguments, pyr_error *error) {
    *value = 0;
    return pyr_sql_rows(store, sql, arguments, read_integer, value, error);
}

void pyr_sql_leave_chunk(pyr_store *store) {
    (void)sqlite3_reset(store->reader);
    store->chunk = NULL;
}

pyr_status pyr_sql_begin(pyr_store *store, pyr_error *error) {
    pyr_sql_leave_chunk(store);
    if (store->reading)
        PYR_TRY(pyr_sql_run(store, "COMMIT", NULL, error));
    const pyr_status status = pyr_sql_run(store, "BEGIN IMMEDIATE", NULL, error);
    return status == PYR_OK ? status : pyr_sql_end(store, status, error);
}

pyr_status pyr_sql_end(pyr_store *store, pyr_status status, pyr_error *error) {
    if (status == PYR_OK)
        status = pyr_sql_run(store, "COMMIT", NULL, error);
    if (!sqlite3_get_autocommit(store->db))
        (void)sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    if (store->reading)
        (void)sqlite3_exec(store->db, "BEGIN", NULL, NULL, NULL);
    return status;
}
