#include "puzzle/formats/sheet.h"

#include <string.h>

#include "base/number.h"

enum {
    MOST_TITLES = 20,
    LONGEST_HEADING = 24,
    NO_COLUMN = -1
};

typedef struct sheet {
    const pyr_sheet_reader *reader;
    size_t rows;
    bool has_columns; /* the header, or a row that has been read, has several cells */
    int columns[PYR_SHEET_COLUMNS];
    const char *body;    /* what follows the latest header; NULL until one is seen */
    bool is_joined;      /* something was read before that header */
    bool is_ambiguous;   /* so no other reading may be tried */
    size_t quoted_items; /* how many lines of the latest row would be items by themselves */

    /* A row that cannot be read is a title, but only if a header comes before any row that can. */
    const char *title;
    pyr_error title_fault;
    bool title_is_header; /* by its looks, though it lacks the wanted column */
} sheet;

static bool is_heading(const char *text, const char *heading) {
    for (; *text != '\0'; text++) {
        const char small = (char)(*text | 0x20);
        if (pyr_is_digit(*text) || (small >= 'a' && small <= 'z' && *heading++ != small))
            return false;
    }
    return *heading == '\0';
}

static int find_column(const pyr_cells *row, const char *const *headings) {
    for (; headings != NULL && *headings != NULL; headings++)
        for (size_t i = 0; i < row->count; i++)
            if (is_heading(row->texts[i], *headings))
                return (int)i;
    return NO_COLUMN;
}

static bool looks_like_header(const pyr_cells *row) {
    for (size_t i = 0; i < row->count; i++)
        if (strlen(row->texts[i]) > LONGEST_HEADING ||
            strpbrk(row->texts[i], "0123456789") != NULL || strlen(row->texts[i]) == 1)
            return false;
    return row->count > 1;
}

/* Files that have been joined have a header each. But a faulty row is none, just because it has a
 * note that happens to be a heading. */
static bool take_header(sheet *self, const pyr_cells *row) {
    const bool is_first = self->body == NULL && *self->reader->items == 0;
    if (!is_first && row->count > 1 && !looks_like_header(row))
        return false;
    if (find_column(row, self->reader->headings[0]) == NO_COLUMN)
        return false;
    for (size_t i = 0; i < PYR_SHEET_COLUMNS; i++)
        self->columns[i] = find_column(row, self->reader->headings[i]);
    if (is_first)
        self->title = NULL;
    self->is_joined = !is_first;
    self->body = row->end;
    self->has_columns = row->count > 1;
    return true;
}

static pyr_status read_row(const sheet *self, const pyr_cells *cells, pyr_error *error) {
    pyr_sheet_row row = {.cells = cells, .has_header = self->body != NULL};
    for (size_t i = 0; i < PYR_SHEET_COLUMNS; i++) {
        const bool is_there = row.has_header && (size_t)self->columns[i] < cells->count;
        row.wanted[i] = is_there ? cells->texts[self->columns[i]] : "";
    }
    return self->reader->read_row(self->reader->context, &row, error);
}

/* A line that may or may not be meant as a row matters only if it holds an item. Then nobody can
 * tell whether that is wanted. */
static pyr_status take_doubtful_line(sheet *self, const pyr_cells *cells, pyr_error *error) {
    const size_t before = *self->reader->items;
    const pyr_status status = read_row(self, cells, error);
    *self->reader->items = before;
    if (status == PYR_BAD_INPUT) {
        if (strcmp(cells->texts[0], "#") == 0) /* the heading of a column of numbers */
            (void)take_header(self, cells);
        return PYR_OK;
    }
    PYR_TRY(status);
    if (cells->kind == PYR_QUOTED_LINE && ++self->quoted_items == 1)
        return PYR_OK;
    self->is_ambiguous = true;
    if (cells->kind == PYR_QUOTED_LINE)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a quote in this row takes in the rows after it");
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "this may be a row or a comment; take the # away, or put a blank after it");
}

static pyr_status take_row(void *context, const pyr_cells *cells, pyr_error *error) {
    sheet *self = context;
    if (cells->kind != PYR_ROW)
        return take_doubtful_line(self, cells, error);
    const size_t before = *self->reader->items;
    const pyr_status status = read_row(self, cells, error);
    self->quoted_items = 0;
    if (status == PYR_OK && cells->count > 1)
        self->has_columns = true;
    if (status == PYR_BAD_INPUT && take_header(self, cells))
        return PYR_OK;
    if (status != PYR_BAD_INPUT || self->body != NULL || before > 0 || ++self->rows > MOST_TITLES)
        return status;
    if (self->title == NULL) {
        self->title = cells->place;
        self->title_fault = *error;
        self->title_is_header = looks_like_header(cells);
    }
    return PYR_OK;
}

static pyr_status read_rows(sheet *self, const pyr_cursor *cursor, pyr_error *error) {
    const pyr_status status = pyr_cells_visit(cursor, take_row, self, error);
    if (self->title != NULL && (status == PYR_OK || status == PYR_BAD_INPUT)) {
        *self->reader->items = 0;
        *error = self->title_fault;
        if (self->title_is_header)
            pyr_error_set(error, "the header has no column `%s`", self->reader->headings[0][0]);
        return pyr_cursor_locate(cursor, self->title, PYR_BAD_INPUT, error);
    }
    if (status == PYR_OK && *self->reader->items == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s has no rows", cursor->name);
    return status;
}

static pyr_status read_plain(const pyr_sheet_reader *reader, pyr_cursor cursor, size_t offset,
                             pyr_error *error) {
    *reader->items = 0;
    cursor.at = cursor.start + offset;
    return reader->read_plain(reader->context, &cursor, error);
}

/* JSON has quotes too. */
static bool begins_like_a_sheet(pyr_cursor cursor) {
    return pyr_next_line(&cursor) != '{' && strcspn(cursor.at, "\"|") < strcspn(cursor.at, "\n");
}

/* The two texts are the same but for their tabs. */
static pyr_status read_either(const pyr_sheet_reader *reader, pyr_cursor plain, pyr_cursor tabbed,
                              pyr_error *error) {
    pyr_status status = read_plain(reader, plain, 0, error);
    if (status != PYR_BAD_INPUT)
        return status;
    const pyr_error plain_fault = *error;
    const size_t plain_items = *reader->items;
    sheet self = {.reader = reader};
    *reader->items = 0;
    status = read_rows(&self, &tabbed, error);
    if (status != PYR_BAD_INPUT || self.is_ambiguous)
        return status;
    if (self.body == NULL) {
        const bool went_further = self.has_columns && *reader->items > plain_items;
        if (!went_further && !self.title_is_header && !begins_like_a_sheet(plain))
            *error = plain_fault;
        return status;
    }
    /* Under a header there may be the plain form, as the sqlite3 shell writes it without quotes. */
    const size_t sheet_items = *reader->items;
    if (self.is_joined)
        return status;
    pyr_error fault;
    status = read_plain(reader, plain, (size_t)(self.body - tabbed.start), &fault);
    const bool went_further = !self.has_columns && *reader->items > sheet_items;
    if (status != PYR_OK && (status != PYR_BAD_INPUT || went_further))
        *error = fault;
    return status;
}

pyr_status pyr_sheet_read(const pyr_sheet_reader *reader, const char *path, size_t limit,
                          const pyr_resources *resources, pyr_error *error) {
    const char *name = pyr_input_name(path);
    pyr_text plain = {0};
    pyr_text tabbed = {0};
    pyr_status status = pyr_input_read_large(&plain, &tabbed, path, limit, resources, error);
    const pyr_text *cells = tabbed.bytes.count > 0 ? &tabbed : &plain;
    if (status == PYR_OK)
        status = read_either(reader, pyr_cursor_on(name, pyr_text_string(&plain)),
                             pyr_cursor_on(name, pyr_text_string(cells)), error);
    pyr_text_clear(&plain);
    pyr_text_clear(&tabbed);
    return status;
}
