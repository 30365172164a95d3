/* Writing a view for other programs, and for papers. */
#include "db/commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/output.h"

typedef struct exporter {
    pyr_text out;
    size_t rows;
} exporter;

/* A spreadsheet would run text that begins so as a formula, even in quotes. */
static bool looks_like_formula(const char *text) {
    return text[0] != '\0' && strchr("=+-@\t\r", text[0]) != NULL;
}

/* An empty string is quoted, which tells it from an unknown value. */
void write_csv_field(pyr_text *text, const char *field, bool is_text) {
    const char *quote = field[0] == '\0' || strpbrk(field, ",\"\r\n") != NULL ? "\"" : "";
    pyr_text_put(text, quote);
    if (is_text && looks_like_formula(field))
        pyr_text_put(text, "'");
    for (const char *at = field; *at != '\0'; at++) {
        if (*at == '"')
            pyr_text_put(text, "\"");
        pyr_text_add(text, at, 1);
    }
    pyr_text_put(text, quote);
}

static pyr_status write_csv(void *context, const pyr_row *row, pyr_error *error) {
    exporter *self = context;
    for (size_t i = 0; i < row->count; i++) {
        const pyr_field *cell = &row->cells[i];
        if (self->rows == 0)
            write_csv_field(&self->out, cell->column, true);
        else if (cell->text != NULL)
            write_csv_field(&self->out, cell->text, cell->type == PYR_TEXT_FIELD);
        pyr_text_put(&self->out, i + 1 < row->count ? "," : "\n");
    }
    self->rows++;
    return cli_emit(&self->out, error);
}

/* The counts of classes in a layer have no exact twin, yet could pass 2^53. */
static json_t *json_of(const pyr_field *cell) {
    if (cell->type == PYR_TEXT_FIELD || strstr(cell->column, "classes") != NULL)
        return pyr_json_string(cell->text);
    if (cell->type == PYR_INTEGER_FIELD)
        return json_integer(strtoll(cell->text, NULL, 10));
    const double real = strtod(cell->text, NULL);
    return isfinite(real) ? json_real(real) : json_null();
}

static pyr_status write_json(void *context, const pyr_row *row, pyr_error *error) {
    exporter *self = context;
    json_t *object = json_object();
    for (size_t i = 0; i < row->count; i++)
        pyr_json_set(&object, row->cells[i].column, json_of(&row->cells[i]));
    return cli_emit_item(&self->rows, object, error);
}

pyr_status export_csv(pyr_handle *handle, const char *view, const char *run, pyr_error *error) {
    exporter self = {0};
    const pyr_row_visitor visitor = {.head = write_csv, .visit = write_csv, .context = &self};
    const pyr_status status = pyr_db_view(handle, view, run, &visitor, error);
    pyr_text_clear(&self.out);
    return status;
}

pyr_status export_json(pyr_handle *handle, const char *view, const char *run, pyr_error *error) {
    exporter self = {0};
    PYR_TRY(pyr_db_view(handle, view, run,
                        &(pyr_row_visitor){.visit = write_json, .context = &self}, error));
    return cli_end_items(self.rows, error);
}

/* ---- A b-file of the OEIS ----
 *
 * A run's layers as a b-file of the On-Line Encyclopedia of Integer Sequences: comments, and then a
 * line `n a(n)` for each depth. */

/* The lines of one run come from one statement, so that a writer cannot come between them. */
static const char LINES[] =
    "WITH chosen AS (SELECT * FROM runs WHERE iif(?1 IS NULL, alias_of IS NULL, run = ?1))"
    " SELECT (SELECT count(*) FROM chosen) AS runs, label, r.complete, depth, d.classes"
    " FROM chosen r JOIN depth_distribution d USING (run) ORDER BY depth";

static pyr_status ask_for_one_run(pyr_error *error) {
    return PYR_FAIL(error, PYR_BAD_INPUT, "a b-file holds the layers of one run; give --run");
}

static pyr_status write_line(void *context, const pyr_row *row, pyr_error *error) {
    exporter *self = context;
    const char *label = pyr_row_text(row, "label");
    if (strcmp(pyr_row_text(row, "runs"), "1") != 0)
        return ask_for_one_run(error);
    if (self->rows++ == 0)
        pyr_text_printf(&self->out,
                        "# a(n) is the number of classes at depth n of run %.*s.\n# %s\n",
                        (int)strcspn(label, "\r\n"), label,
                        *pyr_row_text(row, "complete") == '1'
                            ? "The run is complete: there are no more terms."
                            : "The run is partial: later terms are not known.");
    pyr_text_printf(&self->out, "%s %s\n", pyr_row_text(row, "depth"),
                    pyr_row_text(row, "classes"));
    return cli_emit(&self->out, error);
}

pyr_status export_oeis(pyr_handle *handle, const char *view, const char *run, pyr_error *error) {
    exporter self = {0};
    if (strcmp(view, "depth_distribution") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "a b-file holds the layers of one run; give --run, and no view");
    const pyr_status status = pyr_db_query(
        handle, LINES, run, &(pyr_row_visitor){.visit = write_line, .context = &self}, error);
    pyr_text_clear(&self.out);
    return status == PYR_OK && self.rows == 0 ? ask_for_one_run(error) : status;
}
