#include "store/findings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "store/sql.h"

enum {
    MAX_FIELDS = 24
};

static const struct {
    const char *table;
    bool of_run; /* its first column is a run's id */
    const char *insert;
    const char *clear; /* is run first, with the first field; or NULL */
} KINDS[] = {
    [PYR_WORST_CASE] =
        {.table = "worst_case",
         .of_run = false,
         .insert = "REPLACE INTO worst_case SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10,"
                   " ?11, ?12, ?13 WHERE NOT EXISTS (SELECT * FROM worst_case WHERE"
                   " (max_moves, approach, measure) = (?1, ?2, ?3) AND score > 0 + ?4)"},
    [PYR_MACRO] = {.table = "macro",
                   .of_run = false,
                   .insert =
                       "INSERT INTO macro VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
                       " length = ?4, brackets = ?7, sequence = ?8 WHERE excluded.length < length"},
    [PYR_DEEP_POSITION] =
        {.table = "deep_position",
         .of_run = true,
         .insert = "INSERT INTO deep_position VALUES (?, ?, ?, ?, ?) ON CONFLICT"
                   " DO UPDATE SET solutions = coalesce(solutions, excluded.solutions)"},
    [PYR_SURVEYED] = {.table = "surveyed",
                      .of_run = true,
                      .insert = "REPLACE INTO surveyed VALUES (?, ?, ?, ?, ?)"},
    [PYR_ESTIMATE] = {"estimate", true, "INSERT INTO estimate VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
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

typedef struct copying {
    pyr_findings rows;
    int64_t run;
} copying;

static pyr_status copy_row(void *context, sqlite3_stmt *row, pyr_error *error) {
    copying *self = context;
    if (self->run != 0)
        pyr_findings_add(&self->rows, "%" PRId64, self->run);
    for (int column = self->run != 0; column < sqlite3_column_count(row); column++)
        pyr_findings_add(&self->rows, "%s",
                         pyr_column(row, column) != NULL ? pyr_column(row, column) : "");
    return pyr_text_check(&self->rows.fields, error);
}

pyr_status pyr_findings_copy(pyr_store *into, int64_t our_run, pyr_store *from, int64_t their_run,
                             pyr_error *error) {
    for (size_t kind = 0; kind < PYR_COUNT(KINDS); kind++) {
        copying self = {.rows = {.kind = (pyr_finding)kind}, .run = our_run};
        char sql[100];
        if (KINDS[kind].of_run != (our_run != 0))
            continue;
        (void)snprintf(sql, sizeof sql, "SELECT * FROM %s WHERE %s = ?", KINDS[kind].table,
                       our_run != 0 ? "run_id" : "0");
        pyr_status status =
            pyr_sql_rows(from, sql, PYR_ARGS(pyr_int(their_run)), copy_row, &self, error);
        if (status == PYR_OK && self.rows.fields.bytes.count > 0)
            status = pyr_findings_store(&self.rows, into, error);
        pyr_text_clear(&self.rows.fields);
        PYR_TRY(status);
    }
    return PYR_OK;
}
