/* A file of items, which is either in their own plain form or a sheet with an item in each row.
 *
 * The plain form is tried first, since it may hold commas and line ends of its own. A sheet may
 * have a header, which is known by the name of the first wanted column, and titles above that. */
#ifndef PYR_PUZZLE_FORMATS_SHEET_H
#define PYR_PUZZLE_FORMATS_SHEET_H

#include "puzzle/formats/cells.h"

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
