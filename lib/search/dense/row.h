/* The rows of the matrix, packed. */
#ifndef PYR_SEARCH_DENSE_ROW_H
#define PYR_SEARCH_DENSE_ROW_H

#include "search/matrix/matrix.h"

/* ---- Sets of cells ----
 *
 * Some of the cells of one row, packed. The form follows from the two sizes, so it is not recorded:
 *
 *     a list      of few cells: their columns in order, 32 bits each
 *     holes       of nearly all cells: the same list of the others
 *     plain       a bit for each cell
 *     squeezed    shorter than that: without the words that are empty or full (kernel.h)
 *
 * So a row with no cells or with all of them takes no room. */

/* What all the rows of a band have in common. */
typedef struct pyr_row_shape {
    size_t words;        /* of the plain form, which includes the padding of each panel */
    size_t tiles;        /* the same, in slices */
    uint32_t cells;      /* that are not padding */
    uint32_t colourings; /* that a cell stands for (matrix.h) */
    bool squeezed;       /* that form is used where it is shorter */
    const uint64_t *full;
    const uint64_t *empty;
    const pyr_kernel *kernel;
} pyr_row_shape;

/* Gives a shape for each band. */
pyr_status pyr_row_shapes_make(pyr_row_shape **shapes, pyr_pool *pool, const pyr_matrix *matrix,
                               const pyr_kernel *kernel, bool squeezed, pyr_error *error);

/* The most cells, or holes, that are listed in a row of so many words. */
static inline size_t pyr_most_listed(size_t row_words) {
    return row_words / 2;
}

/* The words that packing a set may write to, which is a few more than it can come to. */
static inline size_t pyr_packing_room(size_t row_words) {
    return row_words + row_words / 32 + 6;
}

typedef struct pyr_cell_set {
    uint32_t count;
    uint32_t words;
    const uint64_t *data;
} pyr_cell_set;

static inline bool pyr_set_is_list(const pyr_row_shape *shape, pyr_cell_set set) {
    return set.count <= pyr_most_listed(shape->words);
}

/* Whether so many cells are packed in the plain form, whichever they are. */
static inline bool pyr_is_always_plain(const pyr_row_shape *shape, uint32_t count) {
    return !shape->squeezed && PYR_MIN(count, shape->cells - count) > pyr_most_listed(shape->words);
}

/* Packs a plain row of `count` cells into `room`. */
pyr_cell_set pyr_set_pack(uint64_t *room, const pyr_row_shape *shape, const uint64_t *plain,
                          uint32_t count);

/* Gives the plain form, which is written to `buffer` unless it is to be had without that. */
const uint64_t *pyr_set_plain(uint64_t *buffer, const pyr_row_shape *shape, pyr_cell_set set);

/* These write the columns of a set's cells, or those of the other cells, and return how many there
 * are. `buffer` has room for the plain form, and the list needs the kernel's slack. */
size_t pyr_set_cells(uint32_t *columns, uint64_t *buffer, const pyr_row_shape *shape,
                     pyr_cell_set set);
size_t pyr_set_holes(uint32_t *columns, uint64_t *buffer, const pyr_row_shape *shape,
                     pyr_cell_set set);

bool pyr_set_holds(const pyr_row_shape *shape, pyr_cell_set set, uint32_t column);

/* How many columns of a list come before this one. */
size_t pyr_count_below(const pyr_listed_column *columns, size_t count, uint32_t column);

static inline void pyr_add_cell(uint64_t *plain, size_t column) {
    plain[column / 64] |= (uint64_t)1 << column % 64;
}

static inline void pyr_drop_cell(uint64_t *plain, size_t column) {
    plain[column / 64] &= ~((uint64_t)1 << column % 64);
}

static inline bool pyr_has_cell(const uint64_t *plain, size_t column) {
    return plain[column / 64] >> column % 64 & 1;
}

/* ---- Rows ----
 *
 * A packed row: what a search knows of one row of the matrix, at one depth. It says which row it is
 * and how long, so it is the same in memory, in a scratch file, in a message and in a checkpoint.
 * A row with no cell seen has none. */

/* The words of the seen cells follow this head, and then those of the newest if it has them.
 * Some cells always take a word, unless they are all of the row's. */
typedef struct pyr_packed_row {
    uint64_t number;
    uint32_t seen;   /* cells at this depth or a lesser one */
    uint32_t newest; /* cells at exactly this depth */
    uint32_t seen_words;
    uint32_t newest_words;
} __attribute__((may_alias)) pyr_packed_row;

enum {
    PYR_HEAD_WORDS = sizeof(pyr_packed_row) / sizeof(uint64_t)
};

/* The words that packing a row may write to. */
static inline size_t pyr_row_room(size_t row_words, bool with_newest) {
    return PYR_HEAD_WORDS + pyr_packing_room(row_words) + (with_newest ? row_words : 0);
}

static inline size_t pyr_row_words(const pyr_packed_row *row) {
    return PYR_HEAD_WORDS + (size_t)row->seen_words + row->newest_words;
}

static inline const uint64_t *pyr_row_data(const pyr_packed_row *row) {
    return (const uint64_t *)row + PYR_HEAD_WORDS;
}

/* Accepts NULL. */
static inline pyr_cell_set pyr_row_seen(const pyr_packed_row *row) {
    if (row == NULL)
        return (pyr_cell_set){0};
    return (pyr_cell_set){.count = row->seen, .words = row->seen_words, .data = pyr_row_data(row)};
}

/* What a row offers to its neighbours: its newest cells, or all that are seen if it cannot tell
 * them apart. The older ones do no harm, since every cell that has a move to them is seen already.
 */
static inline pyr_cell_set pyr_row_offer(const pyr_packed_row *row) {
    if (row->newest == 0)
        return (pyr_cell_set){0};
    if (row->newest_words == 0)
        return pyr_row_seen(row);
    return (pyr_cell_set){.count = row->newest,
                          .words = row->newest_words,
                          .data = pyr_row_data(row) + row->seen_words};
}

/* Whether its offer is exactly its newest cells. */
static inline bool pyr_row_knows_newest(const pyr_packed_row *row) {
    return pyr_row_offer(row).count == row->newest;
}

/* The head of a row that holds just these cells, and offers them all. */
static inline pyr_packed_row pyr_row_offering(uint64_t number, pyr_cell_set cells) {
    return (pyr_packed_row){
        .number = number, .seen = cells.count, .newest = cells.count, .seen_words = cells.words};
}

/* Packed rows that lie one after another. */
typedef struct pyr_row_cursor {
    const uint64_t *next;
    const uint64_t *end;
} pyr_row_cursor;

static inline pyr_row_cursor pyr_rows_in(const uint64_t *words, size_t count) {
    return (pyr_row_cursor){.next = words, .end = words + count};
}

/* NULL after the last. */
static inline const pyr_packed_row *pyr_next_row(pyr_row_cursor *cursor) {
    if (cursor->next >= cursor->end)
        return NULL;
    const pyr_packed_row *row = (const pyr_packed_row *)cursor->next;
    cursor->next += pyr_row_words(row);
    return row;
}

#endif
