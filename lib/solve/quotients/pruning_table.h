/* The complete matrix of a quotient, arranged for a search: a pattern database (Culberson and
 * Schaeffer, 1998). The planes are interleaved, so that a lookup reads one line of the cache.
 *
 * A search never locates a colouring, except at its start. It follows the image from cell to cell
 * by the matrix's tables of moves, and carries the image's depth along, since a table may hold only
 * its residue mod 3. */
#ifndef PYR_SOLVE_QUOTIENTS_PRUNING_TABLE_H
#define PYR_SOLVE_QUOTIENTS_PRUNING_TABLE_H

#include "search/engine/analysis.h"
#include "search/table/reader.h"

enum {
    PYR_MAX_BOUND = 254,
    PYR_MOST_BOUND_PLANES = 8,
    PYR_IMAGE_COLUMN_BITS = 24
};

/* A state's image in a table. */
typedef struct pyr_image {
    uint32_t numeral;
    uint32_t column : PYR_IMAGE_COLUMN_BITS;
    uint32_t bound : 8; /* its depth, or less */
} pyr_image;

/* A zeroed table is absent. One that is in use must not be moved. */
typedef struct pyr_pruning_table {
    pyr_matrix matrix;
    uint64_t *codes; /* for each 64 cells, a word of each plane */
    size_t planes;   /* a power of two */
    bool has_residues;
    uint64_t bytes;
    /* The same as an ordinary table, in which the depth of a start is found. */
    pyr_table table;
    pyr_reader reader;
    pyr_pool pool;
} pyr_pruning_table;

/* Copies a complete matrix of the analysed problem. PYR_LIMIT if it is too deep or too wide for a
 * pyr_image, or is not numbered as it would be today. Clear the table even if this fails. */
pyr_status pyr_pruning_table_init(pyr_pruning_table *table, const pyr_table *given,
                                  const pyr_analysis *analysis, const pyr_resources *resources,
                                  pyr_error *error);
void pyr_pruning_table_clear(pyr_pruning_table *table);

/* `found` is false for a colouring that the quotient cannot solve. */
pyr_status pyr_pruning_table_find(bool *found, pyr_image *image, pyr_pruning_table *table,
                                  const pyr_colour *colouring, pyr_error *error);

/* An image that is to make a move. */
typedef struct pyr_image_step {
    const pyr_pruning_table *table;
    pyr_image *image;
    size_t move;
} pyr_image_step;

/* Makes up to 256 such moves together, so that their reads from memory overlap. */
void pyr_move_images(const pyr_image_step *steps, size_t count);

#endif
