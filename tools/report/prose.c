#include "report/prose.h"

#include "report/cells.h"

typedef struct setter {
    document *page;
    const pyr_row *row;

} setter;

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static pyr_status add_figure(setter *self, const char *name, size_t length, pyr_error *error) {
    const pyr_row *row = self->row;
    for (const pyr_field *cell = row->cells; cell < row->cells + row->count; cell++)
        if (strcspn(cell->column, ":") == length && strncmp(cell->column, name, length) == 0)
            return add_cell(self->page, cell, row, error);
    return PYR_FAIL(error, PYR_INTERNAL, "the report has no column %.*s", (int)length, name);
}

/* Sets the text up to the end of its line. */
static pyr_status set_line(setter *self, const char *at, pyr_error *error) {
    while (*(at = cli_add_words(self->page->out, at, "{\n")) == '{') {
        const size_t length = strcspn(at + 1, "}");
        PYR_TRY(add_figure(self, at + 1, length, error));
        at += length + 2;
    }
    return PYR_OK;
}

/* Joins the lines up to a bare "--" or the query, and steps past them. */
static pyr_status set_lines(setter *self, const char **line, pyr_error *error) {
    for (const char *first = *line; begins_with(*line, "-- "); *line = cli_next_line(*line)) {
        if (*line != first)
            add_markup(self->page, " ", " ");
        PYR_TRY(set_line(self, *line + strlen("-- "), error));
    }
    return PYR_OK;
}

static pyr_status set_chapter(setter *self, const char *words, const char *anchor,
                              pyr_error *error) {
    document *page = self->page;
    cli_document *out = page->out;
    pyr_text_printf(&out->text[CLI_HTML], "<h2 id=\"%s\">", anchor);
    pyr_text_printf(&out->text[CLI_MARKDOWN], "<a id=\"%s\"></a>\n\n## ", anchor);
    PYR_TRY(set_line(self, words, error));
    cli_end_element(page->out, CLI_HEADING);
    if (out == &page->opening)
        return PYR_OK;
    page->out = &page->contents;
    pyr_text_printf(&page->contents.text[CLI_HTML], "<li><a href=\"#%s\">", anchor);
    pyr_text_put(&page->contents.text[CLI_MARKDOWN], "1. [");
    const pyr_status status = set_line(self, words, error);
    pyr_text_put(&page->contents.text[CLI_HTML], "</a>\n");
    pyr_text_printf(&page->contents.text[CLI_MARKDOWN], "](#%s)\n", anchor);
    page->out = out;
    return status;
}

pyr_status add_comment_as_prose(document *page, const char *comment, const pyr_row *row,
                                const char *anchor, pyr_error *error) {
    setter self = {.page = page, .row = row};
    const char *line = comment;
    while (begins_with(line, "--")) {
        if (begins_with(line, "-- # ")) {
            PYR_TRY(set_chapter(&self, line + strlen("-- # "), anchor, error));
            line = cli_next_line(line);
        } else if (begins_with(line, "-- ## ")) {
            cli_begin_element(page->out, CLI_SUBHEADING);
            PYR_TRY(set_line(&self, line + strlen("-- ## "), error));
            cli_end_element(page->out, CLI_SUBHEADING);
            line = cli_next_line(line);
        } else if (begins_with(line, "-- ")) {
            cli_begin_element(page->out, CLI_PARAGRAPH);
            PYR_TRY(set_lines(&self, &line, error));
            cli_end_element(page->out, CLI_PARAGRAPH);
        } else {
            line = cli_next_line(line);
        }
    }
    return PYR_OK;
}

pyr_status add_comment_as_item(document *page, const char *comment, const pyr_row *row,
                               pyr_error *error) {
    cli_begin_element(page->out, CLI_ITEM);
    PYR_TRY(set_lines(&(setter){.page = page, .row = row}, &comment, error));
    cli_end_element(page->out, CLI_ITEM);
    return PYR_OK;
}
