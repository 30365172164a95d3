#include "store/findings.h"

#include <stdarg.h>
#include <string.h>

#include "store/sql.h"

enum {
    MAX_FIELDS = 24
};

static const char *const INSERTS[] = {
    [PYR_WORST_CASE] =
        "REPLACE INTO worst_case SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11,"
        " ?12, ?13 WHERE NOT EXISTS (SELECT * FROM worst_case WHERE max_moves = ?1"
        " AND approach = ?2 AND measure = ?3 AND score > CAST(?4 AS INTEGER))"};

void pyr_findings_add(pyr_findings *findings, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pyr_text_vprintf(&findings->fields, format, arguments);
    va_end(arguments);
    pyr_text_add(&findings->fields, "", 1);
}

static pyr_status insert_rows(pyr_store *store, sqlite3_stmt *insert, const pyr_text *fields,
                              pyr_error *error) {
    const char *end = pyr_text_string(fields) + fields->bytes.count;
    for (const char *at = pyr_text_string(fields); at < end;) {
        pyr_value row[MAX_FIELDS + 1] = {{0}};
        for (int i = 0; i < sqlite3_bind_parameter_count(insert) && at < end; i++) {
            row[i] = pyr_string(*at != '\0' ? at : NULL);
            at += strlen(at) + 1;
        }
        PYR_TRY(pyr_sql_repeat(store, insert, row, NULL, NULL, error));
    }
    return PYR_OK;
}

pyr_status pyr_findings_store(pyr_findings *findings, const char *database, pyr_error *error) {
    pyr_store *store = NULL;
    sqlite3_stmt *insert = NULL;
    pyr_status status = pyr_text_check(&findings->fields, error);
    if (status == PYR_OK)
        status = pyr_store_open(&store, database, PYR_CREATE, error);
    if (status == PYR_OK)
        status = pyr_sql_prepare(&insert, store, INSERTS[findings->kind], error);
    if (status == PYR_OK)
        status = pyr_sql_begin(store, error);
    if (status == PYR_OK)
        status = pyr_sql_end(store, insert_rows(store, insert, &findings->fields, error), error);
    (void)sqlite3_finalize(insert);
    pyr_store_close(store);
    pyr_text_clear(&findings->fields);
    return status;
}
