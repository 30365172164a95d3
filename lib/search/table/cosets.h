/* A matrix for a puzzle whose stickers do not split, such as a symmetric group. For matrix.c.
 *
 * Merge the last few colours, each of which appears once. A row is a colouring that results, so the
 * rows are the cosets of one subgroup in a stabiliser chain. Each row has a representative, and its
 * states are the representative with the merged colours renamed by each element of that subgroup:
 * those renamings are the columns. A move takes a row to a row, and multiplies its columns by one
 * renaming.
 *
 * The header goes on with the places of the merged colours in each representative. The rows' map
 * is keyed by the merged colouring, and the columns' map by the colours found at those places. */
#ifndef PYR_SEARCH_TABLE_COSETS_H
#define PYR_SEARCH_TABLE_COSETS_H

#include "search/table/matrix.h"

/* The offset of the places in the header. */
size_t pyr_cosets_places_at(const pyr_problem *problem);

/* `grid` is the start of the header. */
pyr_status pyr_cosets_number(pyr_grid *grid, pyr_matrix *matrix, const pyr_problem *problem,
                             const pyr_split *split, const pyr_resources *resources,
                             pyr_error *error);

/* Leaves the cell as it is if the colouring is outside the orbit. */
pyr_status pyr_cosets_locate(pyr_cell *cell, pyr_locator *locator, const pyr_colour *colouring,
                             pyr_error *error);

void pyr_cosets_colouring(pyr_colour *colouring, const pyr_matrix *matrix, size_t row,
                          size_t column);

#endif
