/* How the states of a puzzle are laid out as the rows and columns of a matrix (matrix.h). */
#ifndef PYR_SEARCH_TABLE_SPLIT_H
#define PYR_SEARCH_TABLE_SPLIT_H

#include "puzzle/problem.h"

enum {
    PYR_MAX_MATRIX_RENAMED = 6 /* colours, when any renaming is a goal */
};

typedef enum pyr_split_kind {
    PYR_NO_SPLIT,
    PYR_BY_STICKERS, /* two halves of the stickers, which every move keeps apart */
    PYR_BY_TWISTS,   /* the rows are where the pieces are, and the columns are their twists */
    PYR_BY_COSETS    /* see matrix.c */
} pyr_split_kind;

typedef struct pyr_split {
    /* The choice, which a table's descriptor records. */
    pyr_split_kind kind;
    bool in_rows[PYR_MAX_POINTS]; /* by sticker; true for all of them unless it is by stickers */
    size_t merged;                /* colours, if it is by cosets; otherwise 0 */
    /* The sizes, which follow from the choice. */
    double rows;
    double panels;
    double panel_columns; /* an upper bound */
} pyr_split;

/* Whether two splits are the same choice. */
bool pyr_split_equal(const pyr_split *a, const pyr_split *b);

/* Works out the sizes of a choice. The orbit is that of the problem's action. Sets the kind to
 * PYR_NO_SPLIT if the choice gives no matrix, or if its halves are too large to analyse. */
pyr_status pyr_split_measure(pyr_split *split, const pyr_problem *problem, const pyr_orbit *orbit,
                             pyr_error *error);

/* The two steps of that for a split by stickers, so that a search can measure each half once. */
typedef struct pyr_half_size {
    bool usable;
    double colourings;
    double classes;
} pyr_half_size;

pyr_status pyr_half_measure(pyr_half_size *size, const pyr_action *action, const bool *marked,
                            const pyr_hooks *hooks, pyr_error *error);
void pyr_split_set_halves(pyr_split *split, pyr_half_size rows, pyr_half_size columns,
                          const pyr_orbit *orbit);

/* Keeps of each colour just the piece, or just the side. The two add up to the colour. */
void pyr_project_colours(pyr_colour *colouring, const pyr_puzzle *puzzle, bool keep_sides);

/* Gives the last `merged` colours the name of the first of them. */
void pyr_merge_colours(pyr_colour *coarse, const pyr_colour *colouring, const pyr_action *action,
                       size_t merged);

/* The cells of a row, once each panel is padded to whole slices. */
double pyr_split_row_cells(const pyr_split *split);

#endif
