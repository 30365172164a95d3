/* Cutting the stickers into two halves that every move keeps apart. */
#ifndef PYR_SEARCH_SPLIT_H
#define PYR_SEARCH_SPLIT_H

#include "puzzle/problem.h"

enum {
    PYR_MAX_MATRIX_RENAMED = 6 /* colours, when any renaming is a goal */
};

/* The matrix that a split gives (matrix.h). */
typedef struct pyr_split {
    bool exists;
    bool in_rows[PYR_MAX_POINTS]; /* by sticker */
    double rows;
    double segments;
    double segment_columns; /* an upper bound */
} pyr_split;

/* Finds the split whose matrix is quickest to search. The choice depends on the problem alone.
 * `goals` is that of the exact counts. */
pyr_status pyr_split_find(pyr_split *split, const pyr_problem *problem, double goals,
                          pyr_error *error);

/* The cells of a row, once each segment is padded to whole slices. */
double pyr_split_row_cells(const pyr_split *split);

#endif
