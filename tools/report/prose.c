#include "report/prose.h"

#include "report/cells.h"

typedef struct setter {
    document *page;
    const pyr_row *row;
    bool in_code;
    bool in_strong;
} setter;

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *line) {
    return line + strcspn(line, "\n") + 1;
}

/* The kit's own words are written as Markdown already, and have nothing that HTML would misread. */
static void add_own_words(document *page, const char *words, size_t length) {
    pyr_text_add(&page->out->html, words, length);
    if (!page->is_html_only)
        pyr_text_add(&page->out->markdown, words, length);
}

static pyr_status add_figure(setter *self, const char *name, size_t length, pyr_error *error) {
    const pyr_row *row = self->row;
    for (const pyr_field *cell = row->cells; cell < row->cells + row->count; cell++)
        if (strcspn(cell->column, ":") == length && strncmp(cell->column, name, length) == 0)
            return add_cell(self->page, cell, row, error);
    return PYR_FAIL(error, PYR_INTERNAL, "the report has no column %.*s", (int)length, name);
}

/* Returns what follows [words](target). */
static const char *add_link(document *page, const char *link) {
    const size_t words = strcspn(link + 1, "]");
    const char *target = link + words + strlen("[](");
    const size_t length = strcspn(target, ")");
    pyr_text_printf(&page->out->html, "<a href=\"%.*s\">%.*s</a>", (int)length, target, (int)words,
                    link + 1);
    if (!page->is_html_only)
        pyr_text_add(&page->out->markdown, link, (size_t)(target + length + 1 - link));
    return target + length + 1;
}

/* Sets the text up to the end of its line. */
static pyr_status set_line(setter *self, const char *at, pyr_error *error) {
    while (*at != '\n') {
        if (*at == '`') {
            self->in_code = !self->in_code;
            add_markup(self->page, self->in_code ? "<code>" : "</code>", "`");
            at++;
        } else if (!self->in_code && begins_with(at, "**")) {
            self->in_strong = !self->in_strong;
            add_markup(self->page, self->in_strong ? "<strong>" : "</strong>", "**");
            at += 2;
        } else if (!self->in_code && *at == '[') {
            at = add_link(self->page, at);
        } else if (*at == '{') {
            const size_t length = strcspn(at + 1, "}");
            PYR_TRY(add_figure(self, at + 1, length, error));
            at += length + 2;
        } else {
            add_own_words(self->page, at++, 1);
        }
    }
    return PYR_OK;
}

/* Joins the lines up to a bare "--" or the query, and steps past them. */
static pyr_status set_lines(setter *self, const char **line, pyr_error *error) {
    for (const char *first = *line; begins_with(*line, "-- "); *line = next_line(*line)) {
        if (*line != first)
            add_markup(self->page, " ", " ");
        PYR_TRY(set_line(self, *line + strlen("-- "), error));
    }
    return PYR_OK;
}

static pyr_status set_chapter(setter *self, const char *words, const char *anchor,
                              pyr_error *error) {
    document *page = self->page;
    twin_text *out = page->out;
    pyr_text_printf(&out->html, "<h2 id=\"%s\">", anchor);
    pyr_text_printf(&out->markdown, "<a id=\"%s\"></a>\n\n## ", anchor);
    PYR_TRY(set_line(self, words, error));
    add_markup(page, "</h2>\n", "\n\n");
    if (out == &page->opening)
        return PYR_OK;
    page->out = &page->contents;
    pyr_text_printf(&page->contents.html, "<li><a href=\"#%s\">", anchor);
    pyr_text_put(&page->contents.markdown, "1. [");
    const pyr_status status = set_line(self, words, error);
    pyr_text_put(&page->contents.html, "</a>\n");
    pyr_text_printf(&page->contents.markdown, "](#%s)\n", anchor);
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
            line = next_line(line);
        } else if (begins_with(line, "-- ## ")) {
            add_markup(page, "<h3>", "### ");
            PYR_TRY(set_line(&self, line + strlen("-- ## "), error));
            add_markup(page, "</h3>\n", "\n\n");
            line = next_line(line);
        } else if (begins_with(line, "-- ")) {
            add_markup(page, "<p>", "");
            PYR_TRY(set_lines(&self, &line, error));
            add_markup(page, "</p>\n", "\n\n");
        } else {
            line = next_line(line);
        }
    }
    return PYR_OK;
}

pyr_status add_comment_as_item(document *page, const char *comment, const pyr_row *row,
                               pyr_error *error) {
    add_markup(page, "<li>", "- ");
    PYR_TRY(set_lines(&(setter){.page = page, .row = row}, &comment, error));
    add_markup(page, "\n", "\n");
    return PYR_OK;
}
