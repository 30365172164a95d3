#include "extension/identity.h"

#include <stdarg.h>

PYR_RELEASED_BY(sqlite3_stmt, sqlite3_finalize)

/* Gives the first value of a query, or 0 if it has no rows. The format is sqlite3_mprintf's. */
static pyr_status ask(sqlite3_int64 *value, sqlite3 *connection, pyr_error *error,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    if (sql == NULL)
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory");
    PYR_OWNED(sqlite3_stmt) *query = NULL;
    int result = sqlite3_prepare_v2(connection, sql, -1, &query, NULL);
    sqlite3_free(sql);
    if (result == SQLITE_OK)
        result = sqlite3_step(query);
    *value = result == SQLITE_ROW ? sqlite3_column_int64(query, 0) : 0;
    return status_of(result, connection, error);
}

sqlite3_int64 checksum_of_run(sqlite3 *connection, const char *name) {
    sqlite3_int64 checksum = 0;
    pyr_error ignored;
    (void)ask(&checksum, connection, &ignored,
              "SELECT checksum FROM main.run"
              " WHERE id = (SELECT run_id FROM main.run_name WHERE name = %Q)",
              name);
    return checksum;
}

/* A view in the place of one of our tables could run anything when it is read. */
static const char HAS_OUR_TABLES[] =
    "SELECT count(*) = 3 FROM \"%w\".sqlite_schema"
    " WHERE name IN ('run', 'run_name', 'chunk') AND sql GLOB 'CREATE TABLE *'";

/* What is given is a name, or else a re-paint. */
static const char HAS_ANOTHER_MEANING[] =
    "WITH given(text) AS (SELECT %Q)"
    " SELECT 1 FROM given, main.run ours, \"%w\".run theirs"
    " WHERE ours.id = coalesce((SELECT run_id FROM main.run_name WHERE name = given.text),"
    "                          (SELECT run_id FROM main.run_name WHERE name = %Q))"
    " AND (theirs.id IN (SELECT run_id FROM \"%w\".run_name WHERE name = given.text)"
    "  OR given.text NOT IN (SELECT name FROM main.run_name) AND theirs.repaint = ours.repaint)"
    " AND (theirs.definition <> ours.definition"
    "  OR %d AND theirs.depth_searched <> ours.depth_searched)";

static pyr_status check_attached(sqlite3 *connection, const char *attached, const char *given,
                                 const char *name, reliance relies, pyr_error *error) {
    sqlite3_int64 is_ours = 0;
    sqlite3_int64 differs = 0;
    PYR_TRY(ask(&is_ours, connection, error, HAS_OUR_TABLES, attached));
    if (is_ours)
        PYR_TRY(ask(&differs, connection, error, HAS_ANOTHER_MEANING, given, attached, name,
                    attached, relies == ON_RULES_AND_DEPTH));
    if (differs)
        return PYR_FAIL(
            error, PYR_BAD_INPUT,
            "%.100s names different runs in the main database and in %.100s; open the one "
            "that you mean by itself, or give the run a second name",
            given, attached);
    return PYR_OK;
}

pyr_status require_one_meaning(sqlite3 *connection, const char *given, const char *name,
                               reliance relies, pyr_error *error) {
    enum {
        FIRST_ATTACHED = 2 /* after main and temp */
    };
    PYR_OWNED(sqlite3_stmt) *list = NULL;
    const int prepared = sqlite3_prepare_v2(connection, "PRAGMA database_list", -1, &list, NULL);
    PYR_TRY(status_of(prepared, connection, error));
    while (sqlite3_step(list) == SQLITE_ROW)
        if (sqlite3_column_int(list, 0) >= FIRST_ATTACHED)
            PYR_TRY(check_attached(connection, (const char *)sqlite3_column_text(list, 1), given,
                                   name, relies, error));
    return status_of(sqlite3_reset(list), connection, error);
}
