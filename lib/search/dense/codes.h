/* The planes of a table, which give each cell the code of its depth (descriptor.h). A rank holds
 * just the rows of its own partitions, in order. */
#ifndef PYR_SEARCH_DENSE_CODES_H
#define PYR_SEARCH_DENSE_CODES_H

#include "search/dense/partitions.h"
#include "search/dense/plane.h"
#include "search/table/table.h"

enum {
    PYR_MAX_CODE_PLANES = 32,
    PYR_STRIP_WORDS = 1 << 14 /* a strip has as many rows as fit in these, and at least one */
};

/* Set the first five members. Zeroed codes may be cleared. */
typedef struct pyr_codes {
    const pyr_partitions *partitions;
    const pyr_row_shape *shape;
    const pyr_resources *resources;
    size_t threads;
    size_t planes_in_memory; /* any later ones go to scratch files */

    pyr_plane planes[PYR_MAX_CODE_PLANES];
    size_t plane_count;
    uint64_t code; /* that pyr_codes_record gives; 0 for none */
    size_t strip_rows;
    uint64_t *buffers; /* for each thread, a strip and then a row */
    bool sent_numbering;
    pyr_source parts[PYR_MATRIX_PARTS + PYR_MAX_CODE_PLANES];
    pyr_pool pool;
} pyr_codes;

void pyr_codes_clear(pyr_codes *codes);

/* Makes ready for a depth, and gives the table its parts. On several ranks those are only shares.
 */
pyr_status pyr_codes_begin_depth(pyr_codes *codes, pyr_table *table, size_t depth,
                                 pyr_error *error);

/* Gives the code to the newest cells of a partition. `rows` is a directory of them. */
pyr_status pyr_codes_record(pyr_codes *codes, const pyr_partition *partition,
                            const pyr_packed_row *const *rows, pyr_error *error);

/* Every rank calls this, and the leader's sink is sent the parts that it lacks. */
pyr_status pyr_codes_send(pyr_codes *codes, const pyr_part_sink *sink, const pyr_hooks *hooks,
                          pyr_error *error);

/* The strip of a partition's rows that starts with a row of the matrix, with a thread's buffer. */
pyr_strip pyr_codes_strip(const pyr_codes *codes, const pyr_partition *partition, size_t row,
                          size_t thread);

#endif
