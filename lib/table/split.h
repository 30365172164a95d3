/* Choosing the shape of a matrix: two halves that every move keeps apart, or else cosets. */
#ifndef PYR_TABLE_SPLIT_H
#define PYR_TABLE_SPLIT_H

#include "puzzle/problem.h"

enum {
    PYR_MAX_MATRIX_RENAMED = 6 /* colours, when any renaming is a goal */
};

/* The matrix that a split gives (matrix.h). */
typedef struct pyr_split {
    bool exists;
    bool in_rows[PYR_MAX_POINTS]; /* by sticker */
    bool by_twist; /* instead, the rows are where the pieces are and the columns are their twists */
    size_t merged; /* colours, in a matrix of cosets (cosets.h); otherwise 0 */
    double rows;
    double panels;
    double panel_columns; /* an upper bound */
} pyr_split;

/* Finds the split whose matrix is quickest to search. The choice depends on the problem alone.
 * The orbit is that of its action. */
pyr_status pyr_split_find(pyr_split *split, const pyr_problem *problem, const pyr_orbit *orbit,
                          pyr_error *error);

/* Keeps of each colour just the piece, or just the side. The two add up to the colour. */
void pyr_project_colours(pyr_colour *colouring, const pyr_puzzle *puzzle, bool keep_sides);

/* Gives the last `merged` colours the name of the first of them. */
void pyr_merge_colours(pyr_colour *coarse, const pyr_colour *colouring, const pyr_action *action,
                       size_t merged);

/* The cells of a row, once each panel is padded to whole slices. */
double pyr_split_row_cells(const pyr_split *split);

#endif
