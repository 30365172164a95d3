/* A packed row: what a search knows of one row of the matrix, at one depth. It says which row it is
 * and how long, so it is the same in memory, in a scratch file, in a message and in a checkpoint.
 * A row with no cell seen has none. */
#ifndef PYR_SEARCH_DENSE_ROW_H
#define PYR_SEARCH_DENSE_ROW_H

#include "search/dense/cell_set.h"

/* The words of the seen cells follow this head, and then those of the newest if `has_newest`. */
typedef struct pyr_packed_row {
    uint32_t number;
    uint32_t seen;   /* cells at this depth or a lesser one */
    uint32_t newest; /* cells at exactly this depth */
    uint32_t has_newest;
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
    if (!row->has_newest)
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
static inline pyr_packed_row pyr_row_offering(uint32_t number, pyr_cell_set cells) {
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
