/* The heart of a dense step: which cells of a block have a move to a cell that is offered. There
 * are two ways to find out. Each hands every row of the block to pyr_advance_row, once. */
#ifndef PYR_SEARCH_DENSE_REACH_H
#define PYR_SEARCH_DENSE_REACH_H

#include "search/dense/search.h"

/* One cell at a time, at a cost in proportion to the cells that are offered or to those that are
 * not yet seen. For thin layers, and for every layer of a matrix of cosets. */
pyr_status pyr_reach_by_cells(pyr_search *search, pyr_worker *worker, const pyr_row_block *block,
                              pyr_error *error);

/* Whether that would take less time than carrying over so many cells. */
bool pyr_cells_cost_less(const pyr_search *search, const pyr_row_block *block, double effort);

/* 256 rows at a time, at a cost that does not depend on what they hold. */
pyr_status pyr_reach_by_slices(pyr_search *search, pyr_worker *worker, const pyr_row_block *block,
                               pyr_error *error);

/* That cost, in the same unit. */
double pyr_slices_effort(const pyr_search *search, const pyr_row_block *block);

#endif
