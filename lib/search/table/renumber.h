/* Putting the rows of a matrix in another order. A table may have its rows in any order that leaves
 * the target's first, since its map of rows says where each one is. The rows of a matrix of cosets
 * keep the order in which they were found. */
#ifndef PYR_SEARCH_TABLE_RENUMBER_H
#define PYR_SEARCH_TABLE_RENUMBER_H

#include "search/table/matrix.h"

/* Gives each row r the number numbers[r], and uses that array up. */
pyr_status pyr_matrix_renumber(pyr_matrix *matrix, uint32_t *numbers, const pyr_hooks *hooks,
                               pyr_error *error);

/* Finds the number that stored parts give to each row. PYR_DAMAGED if they differ from the matrix's
 * own in any other way. */
pyr_status pyr_matrix_match_stored(uint32_t *numbers, const pyr_matrix *matrix,
                                   const pyr_source *stored, pyr_error *error);

/* Does the one and then the other. */
pyr_status pyr_matrix_renumber_as_stored(pyr_matrix *matrix, const pyr_source *stored,
                                         const pyr_hooks *hooks, pyr_error *error);

#endif
