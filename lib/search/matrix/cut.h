/* The rows, columns and links of a layout that is cut (layout.h). */
#ifndef PYR_SEARCH_MATRIX_CUT_H
#define PYR_SEARCH_MATRIX_CUT_H

#include "search/matrix/matrix.h"

/* How many of the columns' points a move takes across the cut. As many come the other way. */
size_t pyr_crossings(const pyr_layout *layout, const pyr_view *columns, const pyr_point *move);

/* A band of rows is a content of the columns, which stands for its renamings. */
typedef struct pyr_band_size {
    uint32_t content;
    size_t ties;       /* the renamings that keep that content */
    size_t stabiliser; /* those that keep each value of the lead digit */
    double values;     /* of the lead digit */
} pyr_band_size;

/* `bands` is an empty list of those. It stays empty if the renamings do not keep the supply. */
pyr_status pyr_list_bands(pyr_list *bands, const pyr_ranking *ranking, const pyr_renamings *group,
                          size_t column_points, pyr_error *error);

/* Takes a matrix whose other digits are finished, and whose lead digit has no values yet. No row
 * has more strips than `most_strips`. */
pyr_status pyr_make_cut(pyr_matrix *matrix, size_t most_strips, const pyr_resources *resources,
                        pyr_error *error);

#endif
