/* Some of the cells of one row, packed. The form follows from the two sizes, so it is not recorded:
 *
 *     a list      of few cells: their columns in order, 32 bits each
 *     holes       of nearly all cells: the same list of the others
 *     plain       a bit for each cell
 *     squeezed    shorter than that: for each 64 words of the plain form, a mask of those that are
 *                 empty, a mask of those that are neither empty nor full, and then the latter
 *
 * So a row with no cells or with all of them takes no room. */
#ifndef PYR_SEARCH_DENSE_CELL_SET_H
#define PYR_SEARCH_DENSE_CELL_SET_H

#include "search/table/matrix.h"

/* What all the rows of a matrix have in common. */
typedef struct pyr_row_shape {
    size_t words;   /* of the plain form, which includes the padding of each panel */
    size_t tiles;   /* the same, in slices */
    uint32_t cells; /* that are not padding */
    bool squeezed;  /* that form is used where it is shorter */
    const uint64_t *full;
    const uint64_t *empty;
} pyr_row_shape;

pyr_status pyr_row_shape_init(pyr_row_shape *shape, pyr_pool *pool, const pyr_matrix *matrix,
                              bool squeezed, pyr_error *error);

/* The most cells, or holes, that are listed in a row of so many words. */
static inline size_t pyr_most_listed(size_t row_words) {
    return row_words / 2;
}

/* The words that packing a set may write to, which is a few more than it can come to. */
static inline size_t pyr_packing_room(size_t row_words) {
    return row_words + row_words / 32 + 3;
}

typedef struct pyr_cell_set {
    uint32_t count;
    uint32_t words;
    const uint64_t *data;
} pyr_cell_set;

/* Lists lie among words of 64 bits. */
typedef uint32_t pyr_listed_column __attribute__((may_alias));

static inline bool pyr_set_is_list(const pyr_row_shape *shape, pyr_cell_set set) {
    return set.count <= pyr_most_listed(shape->words);
}

/* Packs a plain row of `count` cells into `room`. */
pyr_cell_set pyr_set_pack(uint64_t *room, const pyr_row_shape *shape, const uint64_t *plain,
                          uint32_t count);

/* Gives the plain form, which is written to `buffer` unless it is to be had without that. */
const uint64_t *pyr_set_plain(uint64_t *buffer, const pyr_row_shape *shape, pyr_cell_set set);

/* These write the columns of a set's cells, or those of the other cells, and return how many there
 * are. `buffer` has room for the plain form. */
size_t pyr_set_cells(uint32_t *columns, uint64_t *buffer, const pyr_row_shape *shape,
                     pyr_cell_set set);
size_t pyr_set_holes(uint32_t *columns, uint64_t *buffer, const pyr_row_shape *shape,
                     pyr_cell_set set);

bool pyr_set_holds(const pyr_row_shape *shape, pyr_cell_set set, uint32_t column);

static inline void pyr_add_cell(uint64_t *plain, size_t column) {
    plain[column / 64] |= (uint64_t)1 << column % 64;
}

static inline void pyr_drop_cell(uint64_t *plain, size_t column) {
    plain[column / 64] &= ~((uint64_t)1 << column % 64);
}

static inline bool pyr_has_cell(const uint64_t *plain, size_t column) {
    return plain[column / 64] >> column % 64 & 1;
}

#endif
