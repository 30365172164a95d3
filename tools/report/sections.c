#include "report/sections.h"

#include <stdio.h>

#include "report/cells.h"
#include "report/prose.h"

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
    return strstr(report_assets, mark) + strlen(mark);
}

static pyr_status ignore_row(void *context, const pyr_row *row, pyr_error *error) {
    (void)context;
    (void)row;
    (void)error;
    return PYR_OK;
}

pyr_status visit_section(const document *page, const char *name, const char *parameter,
                         row_action *act, void *context, pyr_error *error) {
    const pyr_row_visitor visitor = {.visit = act != NULL ? act : ignore_row, .context = context};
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
    return add_comment_as_item(self->page, find_section(self->name), row, error);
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
