#include "db/export.h"

#include <string.h>

#include "common/output.h"

typedef struct exporter {
    pyr_text out;
    size_t rows;
} exporter;

/* An empty string is quoted, which tells it from an unknown value. */
static void write_field(pyr_text *text, const char *field) {
    const bool quoted = field[0] == '\0' || strpbrk(field, ",\"\r\n") != NULL;
    pyr_text_put(text, quoted ? "\"" : "");
    for (const char *at = field; *at != '\0'; at++)
        pyr_text_add(text, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    pyr_text_put(text, quoted ? "\"" : "");
}

static pyr_status write_csv(void *context, const pyr_row *row, pyr_error *error) {
    exporter *self = context;
    for (size_t i = 0; i < row->count; i++) {
        const char *field = self->rows == 0 ? row->cells[i].column : row->cells[i].text;
        if (field != NULL)
            write_field(&self->out, field);
        pyr_text_put(&self->out, i + 1 < row->count ? "," : "\n");
    }
    self->rows++;
    return cli_emit(&self->out, error);
}

static pyr_status write_json(void *context, const pyr_row *row, pyr_error *error) {
    exporter *self = context;
    pyr_text_put(&self->out, self->rows++ == 0 ? "[{" : ",\n {");
    for (const pyr_field *cell = row->cells; cell < row->cells + row->count; cell++) {
        cli_json_key(&self->out, cell->column);
        /* The counts of classes in a layer have no exact twin, yet could pass 2^53. */
        if (cell->numeric && strstr(cell->column, "classes") == NULL)
            pyr_text_put(&self->out, cell->text);
        else
            pyr_text_json(&self->out, cell->text);
    }
    pyr_text_put(&self->out, "}");
    return cli_emit(&self->out, error);
}

pyr_status export_view(pyr_store *store, const char *view, const char *run, bool json,
                       pyr_error *error) {
    exporter self = {0};
    const pyr_row_visitor visitor = {
        .head = json ? NULL : write_csv, .visit = json ? write_json : write_csv, .context = &self};
    pyr_status status = pyr_view_visit(store, view, run, &visitor, error);
    if (status == PYR_OK && json) {
        pyr_text_put(&self.out, self.rows == 0 ? "[]\n" : "]\n");
        status = cli_emit(&self.out, error);
    }
    pyr_text_clear(&self.out);
    return status;
}
