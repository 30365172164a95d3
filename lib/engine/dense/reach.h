/* The heart of a dense step: which cells of a block of rows have a move to a cell that is seen.
 * There is one way for each kind of matrix. */
#ifndef PYR_ENGINE_DENSE_REACH_H
#define PYR_ENGINE_DENSE_REACH_H

#include "engine/dense/plane.h"
#include "table/matrix.h"

typedef struct pyr_frontier {
    const pyr_matrix *matrix;
    const pyr_kernel *kernel;
    const pyr_plane *seen;
    const pyr_plane *before;     /* what was seen one depth earlier; only for cosets */
    const uint16_t *newest;      /* by row: its cells at exactly this depth, saturated */
    const uint32_t *totals;      /* by row: its cells that are seen */
    const pyr_slice *blank;      /* a row with nothing seen */
    const uint32_t *row_offsets; /* of each row of a block, in slices */
} pyr_frontier;

/* One thread's buffers. */
typedef struct pyr_reach_buffers {
    pyr_slice *reached; /* the result, row by row */
    pyr_slice *columns; /* the same, a slice for each column; only for halves */
    pyr_slice *scratch;
    pyr_slice *buffer; /* for rows that are read from a file: PYR_BUFFER_ROWS of one slice more */
} pyr_reach_buffers;

enum {
    PYR_BUFFER_ROWS = 2 * PYR_LANES
};

/* There are up to PYR_LANES rows. *any is false if none gains a cell; `reached` is then stale. */
typedef pyr_status pyr_reach(bool *any, const pyr_reach_buffers *worker, const pyr_frontier *front,
                             const uint32_t *rows, size_t count, pyr_error *error);

pyr_reach pyr_reach_by_halves;
pyr_reach pyr_reach_by_cosets;

#endif
