/* A matrix in memory: the numbering of a layout, with tables of what the moves do.
 *
 * A move links each row to another, and takes the columns there through a passage. Many links share
 * one passage. A move that crosses a cut gives a row several links, each for a strip of its
 * columns: those that have the same colours at the places that cross. */
#ifndef PYR_SEARCH_MATRIX_MATRIX_H
#define PYR_SEARCH_MATRIX_MATRIX_H

#include "algebra/elements.h"
#include "search/kernel/kernel.h"
#include "search/matrix/digit.h"

/* A permutation of the columns of a band, padding and all, with its inverse. */
typedef struct pyr_column_map {
    const uint32_t *images;
    const uint32_t *origins;
} pyr_column_map;

/* Some of a row's columns: those whose images lie in a range. */
typedef struct pyr_strip_end {
    pyr_column_map map;
    uint32_t first;
} pyr_strip_end;

typedef struct pyr_passage {
    /* A column goes to its image. If the passage is for a strip, that is then carried over to the
     * same place in the far end's range, and goes to its origin there. */
    pyr_strip_end near;
    pyr_strip_end far;
    uint32_t strip_columns; /* 0 if it is for whole rows */
    uint32_t least_column;  /* the far end's columns lie from this one up to the next */
    uint32_t end_column;
    uint32_t band;     /* of the row that it leads to */
    uint32_t renaming; /* which follows the move */
    /* If that permutes the panels: where it takes each slice of a row, and the inverse. */
    const uint32_t *tiles;
    const uint32_t *tiles_back;
    pyr_byte_shuffle shuffle; /* the same as `near.map`; its pointers are NULL if there is none */
} pyr_passage;

typedef struct pyr_link {
    uint32_t to; /* a value of the lead digit */
    uint32_t passage;
} pyr_link;

/* The rest of what is known of a band. */
typedef struct pyr_band_columns {
    uint32_t count;       /* that are not padding */
    uint32_t content;     /* of a cut */
    uint32_t colourings;  /* that a cell stands for, by the renamings that are in use */
    const uint64_t *full; /* a bit for each column that is not padding */
} pyr_band_columns;

/* The local moves are as many base moves as still generate a small group on the rows' stickers. On
 * the pyramid they are the turns, which move the tips and centres in just 324 ways. That group cuts
 * the rows into small orbits, which only the other moves, the far ones, ever leave. */
typedef struct pyr_local_group {
    size_t order; /* 1 if no move is local */
    size_t far_moves;
    bool is_local[PYR_MAX_MOVES];
} pyr_local_group;

/* A zeroed matrix may be cleared. One that is in use must not be moved. */
typedef struct pyr_matrix {
    const pyr_problem *problem;
    pyr_layout layout;
    pyr_source parts[PYR_MAX_NUMBERING_PARTS];
    pyr_locator locator;
    uint64_t rows;
    uint64_t words; /* of a plane */

    pyr_renamings renamings;
    size_t renamings_used; /* they are the first */
    size_t panels;         /* one for each of those, or 1 if they do nothing to the columns */
    size_t class_size;     /* the colourings in a class, as pyr_band_columns counts them */
    pyr_digit digits[PYR_DIGITS];
    pyr_point *firsts; /* as pyr_first_stickers gives them */
    pyr_point *places; /* as in the header's part */
    size_t place_count;

    pyr_link *links;       /* by value of the lead digit, then by move */
    uint32_t *link_starts; /* of a cut, in the same order; otherwise each move has one link */
    pyr_pool links_pool;   /* which may be cleared if no link will be followed again */
    size_t most_links;     /* of one row */
    pyr_list passages;
    const uint32_t *unmoved; /* the images and origins of any map that does nothing */

    pyr_list bands;          /* of pyr_band */
    pyr_list band_columns;   /* of pyr_band_columns */
    size_t widest;           /* the most words in a row */
    uint32_t *column_values; /* by column, unless it is a cut */
    pyr_ranking ranking;     /* of a cut */

    pyr_local_group local;
    pyr_elements local_elements; /* every move is a generator, and a far one does nothing */
    uint32_t *row_numbers;       /* by numeral; NULL unless the layout is ordered */
    uint32_t *numerals;          /* the inverse */
    pyr_list orbit_starts;       /* of uint32_t: the first row of each, and then the end */

    pyr_list goals; /* of pyr_cell: all those at depth 0, in order */
    pyr_pool pool;
} pyr_matrix;

void pyr_matrix_clear(pyr_matrix *matrix);

static inline const pyr_band *pyr_band_at(const pyr_matrix *matrix, size_t band) {
    return (const pyr_band *)matrix->bands.items + band;
}

static inline const pyr_band_columns *pyr_columns_of(const pyr_matrix *matrix, size_t band) {
    return (const pyr_band_columns *)matrix->band_columns.items + band;
}

/* Takes a row or a numeral. */
static inline uint32_t pyr_band_of(const pyr_matrix *matrix, uint64_t row) {
    return pyr_find_band(matrix->bands.items, matrix->bands.count, row);
}

/* The place of a row's first word in a plane. The row may be the one past the last. */
static inline uint64_t pyr_word_of_row(const pyr_matrix *matrix, uint64_t row) {
    return pyr_row_start(pyr_band_at(matrix, pyr_band_of(matrix, row)), row);
}

uint64_t pyr_row_of_word(const pyr_matrix *matrix, uint64_t word);

/* Whether stored parts number the states just as the matrix does. */
pyr_status pyr_matrix_matches(bool *same, const pyr_matrix *matrix, const pyr_source *stored,
                              pyr_error *error);

/* The row past the last of a band. */
static inline uint64_t pyr_end_of_band(const pyr_matrix *matrix, size_t band) {
    return band + 1 < matrix->bands.count ? pyr_band_at(matrix, band + 1)->first_row : matrix->rows;
}

/* Adds a band of so many rows after the others. `columns.full` may be NULL if the padding comes
 * last. */
pyr_status pyr_matrix_add_band(pyr_matrix *matrix, uint64_t rows, size_t cells,
                               pyr_band_columns columns, pyr_error *error);

/* ---- Following links ---- */

/* A row, by its digits. */
typedef struct pyr_numeral {
    uint32_t digits[PYR_MAX_ROW_DIGITS];
} pyr_numeral;

static inline void pyr_find_digits(pyr_numeral *numeral, const pyr_matrix *matrix,
                                   uint64_t number) {
    for (size_t digit = matrix->layout.row_digits; digit-- > 1;) {
        numeral->digits[digit] = (uint32_t)(number % matrix->digits[digit].size);
        number /= matrix->digits[digit].size;
    }
    numeral->digits[PYR_LEAD] = (uint32_t)number;
}

static inline uint64_t pyr_row_of(const pyr_matrix *matrix, uint64_t numeral) {
    return matrix->row_numbers != NULL ? matrix->row_numbers[numeral] : numeral;
}

static inline uint64_t pyr_numeral_at(const pyr_matrix *matrix, uint64_t row) {
    return matrix->numerals != NULL ? matrix->numerals[row] : row;
}

/* The links of a move end where those of the next begin. */
static inline size_t pyr_first_link(const pyr_matrix *matrix, const pyr_numeral *from,
                                    size_t move) {
    const size_t index = from->digits[PYR_LEAD] * matrix->problem->move_count + move;
    return matrix->link_starts != NULL ? matrix->link_starts[index] : index;
}

static inline const pyr_passage *pyr_passage_of(const pyr_matrix *matrix, size_t link) {
    return (const pyr_passage *)matrix->passages.items + matrix->links[link].passage;
}

/* Gives the numeral at the far end. */
static inline uint64_t pyr_follow_link(const pyr_matrix *matrix, const pyr_numeral *from,
                                       size_t move, size_t link) {
    uint64_t number = matrix->links[link].to;
    for (size_t index = 1; index < matrix->layout.row_digits; index++) {
        const pyr_digit *digit = &matrix->digits[index];
        const size_t transform = digit->transform_of[matrix->layout.carried[index] ? link : move];
        uint32_t value = digit->moved[transform * digit->size + from->digits[index]];
        if (matrix->renamings_used > 1)
            value = digit->renamed[pyr_passage_of(matrix, link)->renaming * digit->size + value];
        number = number * digit->size + value;
    }
    return number;
}

typedef struct pyr_exit {
    uint64_t to; /* a numeral */
    uint32_t passage;
} pyr_exit;

/* Writes where each link of a row leads, and returns their number. `skipped` is by move, or NULL.
 */
size_t pyr_list_exits(pyr_exit *exits, const pyr_matrix *matrix, uint64_t row, const bool *skipped);

/* Where a renaming takes each slice of a row. */
static inline const uint32_t *pyr_tiles_of(const pyr_matrix *matrix, size_t renaming) {
    const uint32_t *tiles =
        ((const pyr_passage *)matrix->passages.items)[matrix->panels > 1 ? renaming : 0].tiles;
    return tiles != NULL ? tiles : matrix->unmoved;
}

/* The column that a table of tiles takes this one to. */
static inline uint32_t pyr_retile(const uint32_t *tiles, uint32_t column) {
    return tiles[column / PYR_LANES] * PYR_LANES + column % PYR_LANES;
}

/* False if the passage is for a strip that the column is not in. */
static inline bool pyr_pass_through(uint32_t *result, const pyr_passage *passage, uint32_t column) {
    const uint32_t image = passage->near.map.images[column];
    if (passage->strip_columns == 0) {
        *result = passage->tiles != NULL ? pyr_retile(passage->tiles, image) : image;
        return true;
    }
    const uint32_t place = image - passage->near.first;
    if (place >= passage->strip_columns)
        return false;
    *result = passage->far.map.origins[passage->far.first + place];
    return true;
}

/* ---- Cells ---- */

static inline void pyr_follow_move(pyr_cell *next, const pyr_matrix *matrix,
                                   const pyr_numeral *from, uint32_t column, size_t move) {
    size_t link = pyr_first_link(matrix, from, move);
    while (!pyr_pass_through(&next->column, pyr_passage_of(matrix, link), column))
        link++;
    next->numeral = pyr_follow_link(matrix, from, move, link);
    next->row = pyr_row_of(matrix, next->numeral);
    next->band = pyr_passage_of(matrix, link)->band;
}

/* `next` may be `cell`. */
static inline void pyr_matrix_move(pyr_cell *next, const pyr_matrix *matrix, const pyr_cell *cell,
                                   size_t move) {
    pyr_numeral from;
    pyr_find_digits(&from, matrix, cell->numeral);
    pyr_follow_move(next, matrix, &from, cell->column, move);
}

/* The same for every move. */
void pyr_matrix_neighbours(pyr_cell *neighbours, const pyr_matrix *matrix, const pyr_cell *cell);

/* Starts to fetch the links of a cell, if they are many and are simple to find. */
static inline void pyr_fetch_links(const pyr_matrix *matrix, const pyr_cell *cell) {
    const size_t moves = matrix->problem->move_count;
    if (matrix->layout.row_digits == 1 && matrix->link_starts == NULL)
        pyr_prefetch(matrix->links + cell->numeral * moves + moves / 2);
}

void pyr_matrix_colouring(pyr_colour *colouring, const pyr_matrix *matrix, const pyr_cell *cell);

bool pyr_is_goal_cell(const pyr_matrix *matrix, const pyr_cell *cell);

/* Whether the classes in rows of this band have other cells too. */
static inline bool pyr_has_copies(const pyr_matrix *matrix, size_t band) {
    return pyr_columns_of(matrix, band)->colourings < matrix->class_size;
}

#endif
