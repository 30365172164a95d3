/* Placing the values of the column digit in a row, and making the passages, unless there is a cut.
 *
 * A row has a panel for each renaming, so that renaming its states only permutes whole panels.
 * Where the local moves take the values about in blocks of 32, each block is put where the kernel
 * will hold it in one vector. */
#ifndef PYR_SEARCH_MATRIX_COLUMNS_H
#define PYR_SEARCH_MATRIX_COLUMNS_H

#include "search/matrix/matrix.h"

/* Takes a matrix whose digits are finished. It gets its one band, and a passage for each transform
 * of the columns and then each renaming in use. */
pyr_status pyr_make_columns(pyr_matrix *matrix, pyr_error *error);

#endif
