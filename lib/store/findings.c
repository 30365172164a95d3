#include "store/findings.h"

#include <stdarg.h>
#include <string.h>

#include "store/sql.h"

enum {
    MAX_FIELDS = 24
};

static const struct {
    const char *insert;
    const char *clear; /* is run first, with the first field; or NULL */
} KINDS[] = {
    [PYR_WORST_CASE] =
        {"REPLACE INTO worst_case SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11,"
         " ?12, ?13 WHERE NOT EXISTS (SELECT * FROM worst_case WHERE max_moves = ?1"
         " AND approach = ?2 AND measure = ?3 AND score > CAST(?4 AS INTEGER))"},
    [PYR_MACRO] =
        {"INSERT INTO macro VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET length = ?4,"
         " brackets = ?7, sequence = ?8 WHERE excluded.length < length"},
    [PYR_DEEP_POSITION] = {"INSERT INTO deep_position VALUES (?, ?, ?, ?, ?) ON CONFLICT"
                           " DO UPDATE SET solutions = coalesce(solutions, excluded.solutions)"},
    [PYR_ESTIMATE] = {"INSERT INTO estimate VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      "DELETE FROM estimate WHERE run_id = ?"}};

void pyr_findings_add(pyr_findings *findings, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pyr_text_vprintf(&findings->fields, format, arguments);
    va_end(arguments);
    pyr_findings_end(findings);
}

void pyr_findings_end(pyr_findings *findings) {
    pyr_text_add(&findings->fields, "", 1);
}

static pyr_status insert_rows(pyr_store *store, sqlite3_stmt *insert, const pyr_findings *findings,
                              pyr_error *error) {
    const pyr_text *fields = &findings->fields;
    if (KINDS[findings->kind].clear != NULL)
        PYR_TRY(pyr_sql_run(store, KINDS[findings->kind].clear,
                            PYR_ARGS(pyr_string(pyr_text_string(fields))), error));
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

pyr_status pyr_findings_store(pyr_findings *findings, pyr_store *store, pyr_error *error) {
    sqlite3_stmt *insert = NULL;
    pyr_status status = pyr_text_check(&findings->fields, error);

    if (status == PYR_OK)
        status = pyr_sql_prepare(&insert, store, KINDS[findings->kind].insert, error);
    if (status == PYR_OK)
        status = pyr_sql_begin(store, error);
    if (status == PYR_OK)
        status = pyr_sql_end(store, insert_rows(store, insert, findings, error), error);
    (void)sqlite3_finalize(insert);

    pyr_text_clear(&findings->fields);
    return status;
}
