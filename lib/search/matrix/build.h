/* Making a matrix. The numbering depends on nothing but the problem and the layout. */
#ifndef PYR_SEARCH_MATRIX_BUILD_H
#define PYR_SEARCH_MATRIX_BUILD_H

#include "search/matrix/matrix.h"
#include "search/matrix/size.h"

/* `size` is the layout's. Clear the matrix even if this fails. */
pyr_status pyr_matrix_init(pyr_matrix *matrix, const pyr_problem *problem, const pyr_layout *layout,
                           const pyr_matrix_size *size, const pyr_resources *resources,
                           pyr_error *error);

#endif
