/* A run's layers as a b-file of the On-Line Encyclopedia of Integer Sequences: comments, and then a
 * line `n a(n)` for each depth. */
#include <string.h>

#include "common/output.h"
#include "db/export.h"

/* The lines of one run come from one statement, so that a writer cannot come between them. */
static const char LINES[] =
    "WITH chosen AS (SELECT * FROM runs WHERE iif(?1 IS NULL, alias_of IS NULL, run = ?1))"
    " SELECT (SELECT count(*) FROM chosen) AS runs, label, r.complete, depth, d.classes"
    " FROM chosen r JOIN depth_distribution d USING (run) ORDER BY depth";

typedef struct b_file {
    pyr_text out;
    size_t lines;
} b_file;

static pyr_status ask_for_one_run(pyr_error *error) {
    return PYR_FAIL(error, PYR_BAD_INPUT, "a b-file holds the layers of one run; give --run");
}

static pyr_status write_line(void *context, const pyr_row *row, pyr_error *error) {
    b_file *self = context;
    const char *label = pyr_row_text(row, "label");
    if (strcmp(pyr_row_text(row, "runs"), "1") != 0)
        return ask_for_one_run(error);
    if (self->lines++ == 0)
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
    b_file self = {0};
    if (strcmp(view, "depth_distribution") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "a b-file holds the layers of one run; give --run, and no view");
    const pyr_status status = pyr_db_query(
        handle, LINES, run, &(pyr_row_visitor){.visit = write_line, .context = &self}, error);
    pyr_text_clear(&self.out);
    return status == PYR_OK && self.lines == 0 ? ask_for_one_run(error) : status;
}
