/* Showing one value of a query. The name of its column is a heading, and then a colon and a kind:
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
#ifndef TOOLS_REPORT_CELLS_H
#define TOOLS_REPORT_CELLS_H

#include "report/document.h"

typedef struct column_heading {
    char text[64];
} column_heading;

column_heading heading_of(const pyr_field *cell);
bool is_numeric(const pyr_field *cell);

/* The cell is one of the row's. NULL adds nothing. */
pyr_status add_cell(document *page, const pyr_field *cell, const pyr_row *row, pyr_error *error);

#endif
