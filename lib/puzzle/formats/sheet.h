/* A file of items, which is either in their own plain form or a sheet with an item in each row.
 *
 * The plain form is tried first, since it may hold commas and line ends of its own. A sheet may
 * have a header, which is known by the name of the first wanted column, and titles above that. */
#ifndef PYR_PUZZLE_FORMATS_SHEET_H
#define PYR_PUZZLE_FORMATS_SHEET_H

#include "base/input.h"

/* ---- Cells ----
 *
 * Delimited text as rows of cells. The delimiter is a comma, a semicolon, a tab or a bar: the one
 * that a first line `sep=` names, or else the commonest. */

/* Some lines are rows by one reading, and not by another. */
typedef enum pyr_row_kind {
    PYR_ROW,
    PYR_HASHED_LINE, /* begins with # and no blank: a comment, or a row whose first cell is "#1" */
    PYR_QUOTED_LINE  /* one of the lines that quotes have joined into the row just before it */
} pyr_row_kind;

typedef struct pyr_cells {
    pyr_row_kind kind;
    const char *const *texts; /* each on one line, without quotes or outer blanks */
    size_t count;
    const char *place; /* where the row begins */
    const char *end;   /* of its last line */
} pyr_cells;

/* For a message about a row that holds nothing of use: the cell nearest to the wanted length. */
const char *pyr_likeliest_cell(const pyr_cells *row, size_t length);

typedef pyr_status pyr_cells_visitor(void *context, const pyr_cells *row, pyr_error *error);

/* Whether the text begins with what a spreadsheet writes for an error, such as #N/A or #DIV/0!. */
bool pyr_is_error_value(const char *text);

/* Visits the rows from the cursor on, but not those that are empty, a rule, a fence or surely a
 * comment. Numbers in brackets, and a long list of numbers, are one cell even without quotes. A
 * fault is reported with its row's file and line. */
pyr_status pyr_cells_visit(const pyr_cursor *cursor, pyr_cells_visitor *visit, void *context,
                           pyr_error *error);

/* ---- Sheets ---- */

enum {
    PYR_SHEET_COLUMNS = 2
};

typedef struct pyr_sheet_row {
    const pyr_cells *cells;
    bool has_header;
    const char *wanted[PYR_SHEET_COLUMNS]; /* by the header; "" for one that is not there */
} pyr_sheet_row;

typedef struct pyr_sheet_reader {
    /* What each wanted column may be called, best first and ending in NULL. Only the letters of a
     * heading count, and not their case. */
    const char *const *headings[PYR_SHEET_COLUMNS];
    /* The next two count here each item that they accept. Lowering it takes the latest back. */
    size_t *items;
    pyr_status (*read_plain)(void *context, pyr_cursor *cursor, pyr_error *error);
    pyr_status (*read_row)(void *context, const pyr_sheet_row *row, pyr_error *error);
    void *context;
} pyr_sheet_reader;

/* If no reading works, the fault that is reported is that of the likeliest. */
pyr_status pyr_sheet_read(const pyr_sheet_reader *reader, const char *path, size_t limit,
                          const pyr_resources *resources, pyr_error *error);

#endif
