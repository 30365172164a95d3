/* A distance table, as a list of parts that may lie anywhere. */
#ifndef PYR_TABLE_TABLE_H
#define PYR_TABLE_TABLE_H

#include "base/source.h"

typedef enum pyr_encoding {
    /* Parts 2d and 2d + 1 are the index and the segments of the keys at depth d (keyset.h). */
    PYR_KEYS,
    /* The parts of a matrix (matrix.h), then bit planes that give each cell a code, low bit first.
     * Code 0 is a cell that was not reached. Otherwise it is 1 + the depth mod 3, which is enough
     * when at most one move cannot be undone ... */
    PYR_MATRIX_MOD3,
    /* ... or 1 + the depth. */
    PYR_MATRIX_DEPTH,
    PYR_ENCODINGS
} pyr_encoding;

typedef struct pyr_table {
    pyr_encoding encoding;
    size_t depth;
    bool complete;
    const uint64_t *layers; /* the size of each, from 0 to `depth` */
    const pyr_source *parts;
    size_t part_count;
    /* Set while a matrix is in memory with its tables of moves, which make reading quicker. */
    const struct pyr_matrix *matrix;
} pyr_table;

static inline uint64_t pyr_depth_code(pyr_encoding encoding, size_t depth) {
    return 1 + (encoding == PYR_MATRIX_MOD3 ? depth % 3 : depth);
}

/* Where the parts of a table go. A part that is written at all is written whole and in order. */
typedef struct pyr_part_sink {
    pyr_status (*append)(void *context, size_t part, const void *bytes, size_t size,
                         pyr_error *error);
    void *context;
} pyr_part_sink;

#endif
