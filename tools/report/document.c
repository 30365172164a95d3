#include "report/document.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/assets.h"
#include "store/run.h"

enum {
    LONG_TABLE = 40 /* rows, past which a table is folded away */
};

static void both(document *page, const char *html, const char *markdown) {
    pyr_text_put(&page->html, html);
    pyr_text_put(&page->markdown, markdown);
}

static void add_text(document *page, const char *text) {
    pyr_text_markup(&page->html, text, false);
    pyr_text_markup(&page->markdown, text, true);
}

static void add_asset(document *page, const char *name) {
    const cli_asset file = cli_asset_named(report_assets, name);
    pyr_text_add(&page->html, file.text, (size_t)(file.end - file.text));
}

void begin_document(document *page, const char *title) {
    pyr_text_put(&page->html,
                 "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                 "<link rel=\"icon\" href=\"data:,\">\n<title>");
    pyr_text_markup(&page->html, title, false);
    pyr_text_put(&page->html, "</title>\n<style>\n");
    add_asset(page, "page.css");
    pyr_text_put(&page->html, "</style>\n");
    add_heading(page, 1, title);
    pyr_text_put(&page->markdown,
                 "Written by `pyramid-report`. [index.html](index.html) has the same, with "
                 "sortable tables and solutions to step through.\n\n");
}

pyr_status end_document(document *page, pyr_error *error) {
    pyr_text_put(&page->html, "<script>\n");
    add_asset(page, "page.js");
    pyr_text_put(&page->html, "</script>\n</html>\n");
    PYR_TRY(pyr_text_check(&page->html, error));
    PYR_TRY(pyr_text_check(&page->markdown, error));
    pyr_text_put(&page->folder->text, pyr_text_string(&page->html));
    PYR_TRY(cli_folder_add(page->folder, error, "index.html"));
    pyr_text_add(&page->folder->text, pyr_text_string(&page->markdown),
                 page->markdown.bytes.count - 1);
    return cli_folder_add(page->folder, error, "README.md");
}

void add_heading(document *page, int level, const char *text) {
    pyr_text_printf(&page->html, "<h%d>", level);
    pyr_text_printf(&page->markdown, "%.*s ", level, "####");
    add_text(page, text);
    pyr_text_printf(&page->html, "</h%d>\n", level);
    pyr_text_put(&page->markdown, "\n\n");
}

void add_paragraph(document *page, const char *text) {
    both(page, "<p>", "");
    add_text(page, text);
    both(page, "</p>\n", "\n\n");
}

void begin_fold(document *page, const char *summary) {
    both(page, "<details><summary>", "<details><summary>");
    pyr_text_markup(&page->html, summary, false);
    pyr_text_markup(&page->markdown, summary, false);
    both(page, "</summary>\n", "</summary>\n\n");
}

void end_fold(document *page) {
    both(page, "</details>\n", "</details>\n\n");
}

pyr_status add_picture(document *page, const char *owner, const char *kind, pyr_error *error) {
    char name[64];
    bool plain =
        strlen(owner) < 40 && isalnum((unsigned char)*owner) && strstr(owner, "..") == NULL;
    for (const char *at = owner; *at != '\0'; at++)
        plain = plain && strchr("abcdefghijklmnopqrstuvwxyz0123456789-_.", *at) != NULL;
    (void)snprintf(name, sizeof name, "%.40s.%.16s",
                   plain ? owner : pyr_definition_digest(owner).text, kind);
    PYR_TRY(pyr_text_check(&page->picture, error));
    pyr_text_put(&page->html, pyr_text_string(&page->picture));
    pyr_text_printf(&page->markdown, "![%s](plots/%s.svg)\n", kind, name);
    pyr_text_put(&page->folder->text, pyr_text_string(&page->picture));
    pyr_text_reset(&page->picture);
    return cli_folder_add(page->folder, error, "plots/%s.svg", name);
}

/* A section is a line "-- :name heading", comment lines of introduction, and a query. */
static const char *find_section(const char *name) {
    char mark[40];
    (void)snprintf(mark, sizeof mark, "\n-- :%s", name);
    return strstr(cli_asset_named(report_assets, "sections.sql").text, mark) + 1;
}

pyr_status visit_section(const document *page, const char *name, const char *run,
                         const pyr_row_visitor *visitor, pyr_error *error) {
    return pyr_query_visit(page->store, find_section(name), run, visitor, error);
}

typedef struct listing {
    document *page;
    size_t rows;
    size_t columns;
} listing;

static pyr_status count_row(void *context, const pyr_row *row, pyr_error *error) {
    listing *self = context;
    self->rows++;
    self->columns = row->count;
    (void)error;
    return PYR_OK;
}

static bool is_figure(const pyr_field *cell) {
    const bool is_position =
        strcmp(cell->column, "state") == 0 || strstr(cell->column, "position") != NULL;
    return !is_position && cell->text != NULL && *cell->text != '\0' &&
           cell->text[strspn(cell->text, "0123456789.e+-")] == '\0';
}

static void add_head(document *page, const pyr_row *row) {
    both(page, "<div class=\"table\"><table>\n<thead><tr>", "|");
    for (const pyr_field *cell = row->cells; cell < row->cells + row->count; cell++) {
        both(page, is_figure(cell) ? "<th class=\"n\">" : "<th>", " ");
        add_text(page, cell->column);
        both(page, "</th>", " |");
    }
    both(page, "</tr></thead>\n<tbody>\n", "\n|");
    for (const pyr_field *cell = row->cells; cell < row->cells + row->count; cell++)
        both(page, "", is_figure(cell) ? "--:|" : "---|");
    both(page, "", "\n");
}

static pyr_status add_row(void *context, const pyr_row *row, pyr_error *error) {
    listing *self = context;
    document *page = self->page;
    const bool table = row->count > 1;
    if (self->rows++ == 0 && table)
        add_head(page, row);
    both(page, table ? "<tr>" : self->rows == 1 ? "<ul>\n<li>" : "<li>", table ? "|" : "-");
    for (const pyr_field *cell = row->cells; cell < row->cells + row->count; cell++) {
        both(page, !table ? "" : is_figure(cell) ? "<td class=\"n\">" : "<td>", " ");
        add_text(page, cell->text != NULL ? cell->text : "");
        both(page, "", table ? " |" : "");
    }
    both(page, "\n", "\n");
    (void)error;
    return PYR_OK;
}

static void introduce(document *page, const char *section, int level) {
    pyr_text *words = &page->picture;
    const char *line = section + strlen("-- :");
    line += strcspn(line, " \n");
    pyr_text_add(words, line + 1, *line == ' ' ? strcspn(line + 1, "\n") : 0);
    if (words->bytes.count > 0)
        add_heading(page, level, pyr_text_string(words));
    pyr_text_reset(words);
    while (strncmp(line += strcspn(line, "\n") + 1, "-- ", 3) == 0)
        pyr_text_add(words, line + 2, strcspn(line + 2, "\n"));
    if (words->bytes.count > 0)
        add_paragraph(page, pyr_text_string(words) + 1);
    pyr_text_reset(words);
}

pyr_status add_section(document *page, const char *name, const char *run, pyr_error *error) {
    listing counted = {.page = page};
    char summary[40];
    PYR_TRY(visit_section(page, name, run,
                          &(pyr_row_visitor){.visit = count_row, .context = &counted}, error));
    if (counted.rows == 0)
        return PYR_OK;
    introduce(page, find_section(name), run == NULL ? 2 : 4);
    (void)snprintf(summary, sizeof summary, "%zu rows", counted.rows);
    if (counted.rows > LONG_TABLE)
        begin_fold(page, summary);
    PYR_TRY(visit_section(page, name, run,
                          &(pyr_row_visitor){.visit = add_row, .context = &(listing){.page = page}},
                          error));
    both(page, counted.columns > 1 ? "</tbody></table></div>\n" : "</ul>\n", "\n");
    if (counted.rows > LONG_TABLE)
        end_fold(page);
    return PYR_OK;
}
