/* Numbering the states of a split puzzle as the cells of a matrix.
 *
 * A row is a class of colourings of one half, and has one of them as its representative. A state
 * is renamed to match its row's representative, and what its other half then shows is its column.
 * The renamings that this calls for form a group, and the columns are laid out in one panel for
 * each of them, so that renaming a row's states only permutes its panels.
 *
 * A move therefore takes each row to another row with its panels permuted, and then permutes
 * the columns in a way that is the same for all rows.
 *
 * A puzzle with no such halves may still have a matrix of cosets, which matrix.c describes. */
#ifndef PYR_SEARCH_TABLE_MATRIX_H
#define PYR_SEARCH_TABLE_MATRIX_H

#include "search/table/numbering.h"
#include "search/table/split.h"

/* The parts that say where a colouring's cell is. */
enum {
    PYR_MATRIX_HEADER,  /* a pyr_grid, then a byte for each sticker: 1 if it is in the rows */
    PYR_MATRIX_ROWS,    /* a map: normalised half -> 1 + row + (renaming to representative << 32) */
    PYR_MATRIX_COLUMNS, /* a map: half -> 1 + place in panel + (panel << 32) */
    PYR_MATRIX_PARTS
};

typedef struct pyr_grid {
    uint64_t rows;
    uint64_t panels;
    uint64_t panel_cells; /* padded to whole slices */
    uint64_t merged;      /* as in pyr_split */
    uint64_t by_twist;    /* 1 for a split by twists, and otherwise 0 */
} pyr_grid;

typedef struct pyr_half {
    pyr_point *stickers;
    size_t degree;
    size_t words; /* of its key in a map */
} pyr_half;

/* Finds cells, from the parts alone. For one thread. */
typedef struct pyr_locator {
    const pyr_problem *problem;
    const pyr_source *parts;
    pyr_source columns; /* that part, or a copy in memory */
    pyr_grid grid;
    pyr_half halves[2]; /* rows, then columns */
    pyr_list buffer;
    pyr_pool pool;
} pyr_locator;

/* Reads the grid, and the choice of split, from a matrix's first part. */
pyr_status pyr_matrix_read_header(pyr_grid *grid, pyr_split *split, const pyr_source *header,
                                  const pyr_problem *problem, pyr_error *error);

/* Clear the locator even if this fails. */
pyr_status pyr_locator_init(pyr_locator *locator, const pyr_problem *problem,
                            const pyr_split *split, const pyr_source *parts, pyr_error *error);
void pyr_locator_clear(pyr_locator *locator);

typedef struct pyr_cell {
    uint32_t row; /* PYR_NO_ROW for a colouring outside the orbit */
    uint32_t panel;
    uint32_t place; /* in the panel */
} pyr_cell;

#define PYR_NO_ROW UINT32_MAX

static inline uint32_t pyr_cell_column(const pyr_grid *grid, pyr_cell cell) {
    return (uint32_t)(cell.panel * grid->panel_cells + cell.place);
}

/* Cells are numbered row by row. */
static inline uint64_t pyr_cell_number(const pyr_grid *grid, pyr_cell cell) {
    return (cell.row * grid->panels + cell.panel) * grid->panel_cells + cell.place;
}

pyr_status pyr_locate(pyr_cell *cell, pyr_locator *locator, const pyr_colour *colouring,
                      pyr_error *error);

/* Must not be moved. */
typedef struct pyr_matrix {
    pyr_source parts[PYR_MATRIX_PARTS];
    pyr_locator locator;
    size_t panel_columns;   /* that are not padding */
    pyr_link *row_moves;    /* by row, then move */
    pyr_link *column_moves; /* by place, then move */
    uint16_t *products;     /* by renaming, then panel: the panel that it goes to */
    uint16_t *inverses;     /* of renamings */
    /* By move, then column: the column that the move takes to this one, before any renaming. */
    uint32_t *column_origins;
    pyr_colour *row_colourings;
    pyr_colour *column_colourings; /* of panel 0 */
    pyr_list renamings;            /* of uint32_t, four bits a colour; one for each panel */
    pyr_map maps[2];
    pyr_pool pool;
} pyr_matrix;

/* The memory of a matrix apart from its cells, and how much of it the parts are. */
double pyr_matrix_bytes(const pyr_problem *problem, const pyr_split *split);
double pyr_matrix_part_bytes(const pyr_problem *problem, const pyr_split *split);

/* The target is cell 0, and the rows are in the order of a breadth-first search from it until they
 * are renumbered (resident.h). Clear the matrix even if this fails. */
pyr_status pyr_matrix_init(pyr_matrix *matrix, const pyr_problem *problem, const pyr_split *split,
                           const pyr_resources *resources, pyr_error *error);
void pyr_matrix_clear(pyr_matrix *matrix);

pyr_cell pyr_matrix_move(const pyr_matrix *matrix, const pyr_cell *cell, size_t move);

void pyr_matrix_colouring(pyr_colour *colouring, const pyr_matrix *matrix, size_t row,
                          size_t column);

#endif
