/* Delimited text as rows of cells. The delimiter is a comma, a semicolon, a tab or a bar: the one
 * that a first line `sep=` names, or else the commonest. */
#ifndef PYR_PUZZLE_FORMATS_CELLS_H
#define PYR_PUZZLE_FORMATS_CELLS_H

#include "base/input.h"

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

#endif
