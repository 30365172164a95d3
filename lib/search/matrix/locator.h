/* Finding a colouring's cell, from the parts that a table stores. They say all about the numbering,
 * so a table is read alike however its digits came to be numbered.
 *
 *     0   The header. It has the cells of a row and the number of values of each digit of a row, as
 *         words of 64 bits. Then come stickers, of 16 bits: for each value of a base, the places of
 *         the carried digits' points; or for a cut, the columns' points in order.
 *     1   The lead digit: a map from the least renaming of a value to an entry, whose extra is the
 *         renaming that takes it on to the value that stands for them all (renamings.h).
 *     2   The columns: a map from a value to its entry. For a cut it is the list of bands instead.
 *         A map for each other digit of a row.
 *         If the layout is ordered, the row of each numeral, in 32 bits.
 *
 * An early header has five words: the rows, the panels, the cells of a panel, the colours that are
 * merged, and 1 if it is split by twists. A byte for each sticker is 1 if it is in the rows, and
 * the places start at the next even offset. An early entry of a column has its panel for an extra.
 */
#ifndef PYR_SEARCH_MATRIX_LOCATOR_H
#define PYR_SEARCH_MATRIX_LOCATOR_H

#include "search/matrix/ranking.h"
#include "search/matrix/renamings.h"

enum {
    PYR_HEADER_PART,
    PYR_LEAD_PART,
    PYR_COLUMNS_PART,
    PYR_MAX_NUMBERING_PARTS = PYR_COLUMNS_PART + PYR_MAX_ROW_DIGITS + 1,
    PYR_MAX_BANDS = 1 << 12
};

static inline size_t pyr_numbering_parts(const pyr_layout *layout) {
    return PYR_COLUMNS_PART + layout->row_digits + layout->ordered;
}

static inline size_t pyr_part_of_digit(size_t digit) {
    if (digit == PYR_LEAD)
        return PYR_LEAD_PART;
    return digit == PYR_COLUMN_DIGIT ? PYR_COLUMNS_PART : PYR_COLUMNS_PART + digit;
}

typedef struct pyr_matrix_header {
    uint64_t row_cells; /* with their padding; 0 for a cut */
    uint64_t values[PYR_MAX_ROW_DIGITS];
} pyr_matrix_header;

/* The entries of the maps. */
static inline uint64_t pyr_entry_of(size_t number, uint32_t extra) {
    return 1 + number + ((uint64_t)extra << 32);
}

static inline uint32_t pyr_entry_number(uint64_t entry) {
    return (uint32_t)(entry - 1);
}

static inline uint32_t pyr_entry_extra(uint64_t entry) {
    return (uint32_t)(entry >> 32);
}

/* Consecutive rows that have the same columns. Their numerals are the same range of numbers. Only a
 * cut has more than one band. */
typedef struct pyr_band {
    uint64_t first_row;
    uint64_t first_word; /* in a plane */
    uint64_t words;      /* of a row: whole slices */
} pyr_band;

typedef struct pyr_cell {
    uint64_t numeral;
    uint64_t row; /* PYR_NO_ROW for a colouring outside the matrix */
    uint32_t column;
    uint32_t band;
} pyr_cell;

#define PYR_NO_ROW UINT64_MAX

/* For one thread. A zeroed locator may be cleared. */
typedef struct pyr_locator {
    const pyr_problem *problem;
    const pyr_layout *layout;
    pyr_source parts[PYR_MAX_NUMBERING_PARTS]; /* small ones are copied into memory */
    pyr_matrix_header header;
    uint64_t panel_cells; /* of an early layout */
    uint64_t places_at;   /* in the header's part */
    size_t place_count;   /* for each value of a base */
    pyr_view views[PYR_DIGITS];
    pyr_renamings renamings;
    pyr_ranking ranking; /* of a cut */
    const pyr_band *bands;
    size_t band_count;
    pyr_list buffer;
    pyr_pool pool;
} pyr_locator;

/* The layout must outlive the locator. Clear it even if this fails. */
pyr_status pyr_locator_init(pyr_locator *locator, const pyr_problem *problem,
                            const pyr_layout *layout, const pyr_source *parts, pyr_error *error);
void pyr_locator_clear(pyr_locator *locator);

/* Reads the layout from an early header, for a table that is older than descriptors. */
pyr_status pyr_read_early_header(pyr_layout *layout, const pyr_source *header,
                                 const pyr_problem *problem, pyr_error *error);

/* Where a class has copies, this gives the same one for the same colouring. */
pyr_status pyr_locate(pyr_cell *cell, pyr_locator *locator, const pyr_colour *colouring,
                      pyr_error *error);

/* Takes a row or a numeral. */
static inline uint32_t pyr_find_band(const pyr_band *bands, size_t count, uint64_t row) {
    size_t low = 0;
    for (size_t high = count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (bands[middle].first_row <= row)
            low = middle;
        else
            high = middle;
    }
    return (uint32_t)low;
}

/* The place of a row's first word in a plane. */
static inline uint64_t pyr_row_start(const pyr_band *band, uint64_t row) {
    return band->first_word + (row - band->first_row) * band->words;
}

/* The place of a cell's bit in a plane. */
static inline uint64_t pyr_cell_number(const pyr_locator *locator, const pyr_cell *cell) {
    return 64 * pyr_row_start(&locator->bands[cell->band], cell->row) + cell->column;
}

#endif
