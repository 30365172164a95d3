/* The words and the queries of a report, which are the .sql files of kit/. Every figure in a report
 * comes from one of those queries. A section of a file looks like this:
 *
 *     -- :name
 *     -- # The heading of a chapter, or with ## of a part of one
 *     -- Paragraphs, with a bare "--" between them. They may have `code`, **strong words**,
 *     -- [a link](#name) and a {column} of the query's row.
 *     SELECT ..., classes_exact AS "column:number" FROM ... WHERE run = ?1;
 *
 * "Cells" below explains what follows the colon. A column whose name begins with _ is left out of
 * tables. A chapter's anchor is the column `_anchor`, or else the section's name. A section whose
 * query has no rows adds nothing. In each function, `parameter` is the value of ?1, and may be
 * NULL. */
#include "report/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/files.h"

/* ---- Cells ----
 *
 * Showing one value of a query. The name of its column is a heading, and then a colon and a kind:
 *
 *     number     its digits are grouped
 *     rounded    a real number, to three digits
 *     code       a sequence or a command
 *     run        an anchor, a tab and a label: a link to that run, if the anchor is not empty
 *     picture    a re-paint as 36 numbers, which is drawn. The column `_slug` names its file
 *     effect     the same, whose stickers are counted by their kinds
 *     meaning    the name of a re-paint, which is explained
 *     position   a state of the run in the column `_run`. On the page it has a button, which draws
 *                it and steps through the moves in the column `solution:code`
 *
 * With no kind it is plain text. */

typedef struct column_heading {
    char text[64];
} column_heading;

enum {
    LONGEST_UNBROKEN = 18 /* digits of a number, or letters of a word */
};

static bool has_kind(const pyr_field *cell, const char *kind) {
    const char *colon = strchr(cell->column, ':');
    return colon != NULL && strcmp(colon + 1, kind) == 0;
}

static column_heading heading_of(const pyr_field *cell) {
    column_heading heading;
    (void)snprintf(heading.text, sizeof heading.text, "%.*s", (int)strcspn(cell->column, ":"),
                   cell->column);
    return heading;
}

static bool is_numeric(const pyr_field *cell) {
    return has_kind(cell, "number") || has_kind(cell, "rounded");
}

/* A very long number may be broken after any comma, and a shorter one never is. */
static void add_number(document *page, const char *text) {
    const size_t digits = strspn(text, "0123456789");
    for (size_t i = 0; i < digits; i++) {
        if (i > 0 && (digits - i) % 3 == 0)
            add_markup(page, digits > LONGEST_UNBROKEN ? ",<wbr>" : ",", ",");
        cli_add_text(page->out, (char[]){text[i], '\0'});
    }
    cli_add_text(page->out, text + digits);
}

/* Adds a text that has just been built, and clears it. */
static pyr_status add_built(document *page, pyr_text *text, pyr_error *error) {
    const pyr_status status = pyr_text_check(text, error);
    cli_add_text(page->out, pyr_text_string(text));
    pyr_text_clear(text);
    return status;
}

static pyr_status add_rounded(document *page, double value, pyr_error *error) {
    char digits[32];
    if (value == 0 || !isfinite(value) || (value >= 0.001 && value < 999.5)) {
        (void)snprintf(digits, sizeof digits, "%.3g", value);
        cli_add_text(page->out, digits);
        return PYR_OK;
    }
    pyr_text text = {0};
    (void)snprintf(digits, sizeof digits, "%.2e", value);
    const char *exponent = strchr(digits, 'e');
    pyr_text_printf(&text, "%.*s\u00a0×\u00a0", (int)(exponent - digits), digits);
    pyr_write_power_of_ten(&text, (int)strtol(exponent + 1, NULL, 10));
    return add_built(page, &text, error);
}

/* The page's style lets a long word break anywhere, so that it cannot push others out of sight. */
static void add_cell_words(document *page, const char *text) {
    size_t longest = 0;
    for (const char *word = text; *word != '\0'; word += strspn(word, " ")) {
        longest = PYR_MAX(longest, strcspn(word, " "));
        word += strcspn(word, " ");
    }
    add_markup(page, longest > LONGEST_UNBROKEN ? "<span class=long>" : "", "");
    cli_add_text(page->out, text);
    add_markup(page, longest > LONGEST_UNBROKEN ? "</span>" : "", "");
}

static void add_code(document *page, const char *text) {
    add_markup(page, "<code>", "<code>");
    add_cell_words(page, text);
    add_markup(page, "</code>", "</code>");
}

/* The kit makes anchors of letters, digits, - and _ alone. */
static void add_run_link(document *page, const char *text) {
    const int length = (int)strcspn(text, "\t");
    const char *label = text[length] != '\0' ? text + length + 1 : "";
    char html[128];
    char markdown[128];
    if (length == 0) {
        add_cell_words(page, label);
        return;
    }
    (void)snprintf(html, sizeof html, "<a href=\"#%.*s\">", length, text);
    (void)snprintf(markdown, sizeof markdown, "](#%.*s)", length, text);
    add_markup(page, html, "[");
    add_cell_words(page, label);
    add_markup(page, "</a>", markdown);
}

/* The words that go with the name of a re-paint. */
static void add_meaning(document *page, const char *name) {
    for (size_t i = 0; pyr_repaint_named(i) != NULL; i++)
        if (strcmp(pyr_repaint_named(i)->name, name) == 0)
            cli_add_text(page->out, pyr_repaint_named(i)->description);
}

static pyr_status add_repaint(document *page, const pyr_field *cell, const pyr_row *row,
                              pyr_error *error) {
    pyr_repaint repaint;
    const pyr_status status = pyr_repaint_read(&repaint, cell->text, error);
    if (status != PYR_OK)
        return status == PYR_BAD_INPUT ? PYR_DAMAGED : status;
    if (has_kind(cell, "picture"))
        return add_repaint_picture(page, repaint.cycles, pyr_row_text(row, "_slug"), error);
    cli_add_text(page->out, *repaint.moved != '\0' ? repaint.moved : "nothing");
    return PYR_OK;
}

/* The cell is one of the row's. NULL adds nothing. */
static pyr_status add_cell(document *page, const pyr_field *cell, const pyr_row *row,
                           pyr_error *error) {
    if (cell->text == NULL)
        return PYR_OK;
    if (has_kind(cell, "picture") || has_kind(cell, "effect"))
        return add_repaint(page, cell, row, error);
    if (has_kind(cell, "rounded"))
        return add_rounded(page, strtod(cell->text, NULL), error);
    if (has_kind(cell, "position")) {
        add_code(page, cell->text);
        return add_steps_button(page, pyr_row_text(row, "_run"), cell->text,
                                pyr_row_text(row, "solution:code"), error);
    }
    if (has_kind(cell, "number"))
        add_number(page, cell->text);
    else if (has_kind(cell, "code"))
        add_code(page, cell->text);
    else if (has_kind(cell, "meaning"))
        add_meaning(page, cell->text);
    else if (has_kind(cell, "run"))
        add_run_link(page, cell->text);
    else
        add_cell_words(page, cell->text);
    return PYR_OK;
}

/* ---- Prose ----
 *
 * Setting the comment lines of a section as text, with the figures of a row filled in. The head of
 * this file describes their form. */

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
    for (const char *first = *line; begins_with(*line, "-- "); *line += pyr_line_length(*line)) {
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

/* As headings and paragraphs. A chapter gets the anchor, and an item in the contents. */
static pyr_status add_comment_as_prose(document *page, const char *comment, const pyr_row *row,
                                       const char *anchor, pyr_error *error) {
    setter self = {.page = page, .row = row};
    const char *line = comment;
    while (begins_with(line, "--")) {
        if (begins_with(line, "-- # ")) {
            PYR_TRY(set_chapter(&self, line + strlen("-- # "), anchor, error));
            line += pyr_line_length(line);
        } else if (begins_with(line, "-- ## ")) {
            cli_begin_element(page->out, CLI_SUBHEADING);
            PYR_TRY(set_line(&self, line + strlen("-- ## "), error));
            cli_end_element(page->out, CLI_SUBHEADING);
            line += pyr_line_length(line);
        } else if (begins_with(line, "-- ")) {
            cli_begin_element(page->out, CLI_PARAGRAPH);
            PYR_TRY(set_lines(&self, &line, error));
            cli_end_element(page->out, CLI_PARAGRAPH);
        } else {
            line += pyr_line_length(line);
        }
    }
    return PYR_OK;
}

/* ---- Sections ---- */

enum {
    MOST_COLUMNS = 16
};

typedef struct section {
    document *page;
    const char *name;
    size_t rows; /* that have been added */
    bool is_filled[MOST_COLUMNS];
} section;

/* Gives the line after the one with its name. */
static const char *find_section(const char *name) {
    char mark[40];
    (void)snprintf(mark, sizeof mark, "\n-- :%s\n", name);
    return strstr(cli_assets, mark) + strlen(mark);
}

pyr_status visit_section(const document *page, const char *name, const char *parameter,
                         row_action *act, void *context, pyr_error *error) {
    const pyr_row_visitor visitor = {.visit = act, .context = context};
    return pyr_db_query(page->handle, find_section(name), parameter, &visitor, error);
}

/* ---- Words ---- */

static pyr_status add_words(void *context, const pyr_row *row, pyr_error *error) {
    const section *self = context;
    const char *anchor = pyr_row_text(row, "_anchor");
    return add_comment_as_prose(self->page, find_section(self->name), row,
                                *anchor != '\0' ? anchor : self->name, error);
}

pyr_status add_prose(document *page, const char *name, const char *parameter, pyr_error *error) {
    return visit_section(page, name, parameter, add_words, &(section){.page = page, .name = name},
                         error);
}

static pyr_status add_item(void *context, const pyr_row *row, pyr_error *error) {
    const section *self = context;
    const char *comment = find_section(self->name);
    cli_begin_element(self->page->out, CLI_ITEM);
    PYR_TRY(set_lines(&(setter){.page = self->page, .row = row}, &comment, error));
    cli_end_element(self->page->out, CLI_ITEM);
    return PYR_OK;
}

pyr_status add_items(document *page, const char *name, pyr_error *error) {
    return visit_section(page, name, NULL, add_item, &(section){.page = page, .name = name}, error);
}

/* ---- Tables ---- */

static pyr_status note_filled_columns(void *context, const pyr_row *row, pyr_error *error) {
    section *self = context;
    for (size_t i = 0; i < PYR_MIN(row->count, MOST_COLUMNS); i++)
        if (row->cells[i].text != NULL && *row->cells[i].column != '_')
            self->is_filled[i] = true;
    (void)error;
    return PYR_OK;
}

static void add_head(const section *self, const pyr_row *row) {
    document *page = self->page;
    add_markup(page, "<table>\n<thead><tr>", "|");
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        if (!self->is_filled[i])
            continue;
        add_markup(page, is_numeric(&row->cells[i]) ? "<th class=n>" : "<th>", " ");
        cli_add_text(page->out, heading_of(&row->cells[i]).text);
        add_markup(page, "", " |");
    }
    add_markup(page, "\n<tbody>\n", "\n|");
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        if (self->is_filled[i])
            add_markup(page, "", is_numeric(&row->cells[i]) ? "--:|" : "---|");
    add_markup(page, "", "\n");
}

static pyr_status add_row(void *context, const pyr_row *row, pyr_error *error) {
    section *self = context;
    document *page = self->page;
    if (self->rows++ == 0) {
        PYR_TRY(add_words(self, row, error));
        add_head(self, row);
    }
    add_markup(page, "<tr>", "|");
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        if (!self->is_filled[i])
            continue;
        add_markup(page, is_numeric(&row->cells[i]) ? "<td class=n>" : "<td>", " ");
        PYR_TRY(add_cell(page, &row->cells[i], row, error));
        add_markup(page, "", " |");
    }
    add_markup(page, "</tr>", "\n");
    return PYR_OK;
}

pyr_status add_table(document *page, const char *name, const char *parameter, pyr_error *error) {
    section self = {.page = page, .name = name};
    PYR_TRY(visit_section(page, name, parameter, note_filled_columns, &self, error));
    PYR_TRY(visit_section(page, name, parameter, add_row, &self, error));
    if (self.rows > 0)
        add_markup(page, "</table>\n", "\n");
    return PYR_OK;
}
