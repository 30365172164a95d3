/* The planes of a table, which give each cell the code of its depth (table/table.h). A rank holds
 * just the rows of its own partitions, in order. */
#ifndef PYR_SEARCH_DENSE_CODES_H
#define PYR_SEARCH_DENSE_CODES_H

#include "search/dense/partitions.h"
#include "search/table/table.h"

/* ---- A plane ----
 *
 * One bit for each cell of some rows: in memory, or else in a scratch file, with a checksum for
 * each row. Different rows may be used from different threads. */

/* A zeroed plane is closed. An open one must not be moved. */
typedef struct pyr_plane {
    size_t row_words;
    uint64_t *memory;
    pyr_spill file;
    uint32_t *checksums;
    uint32_t blank_checksum;
    pyr_source source; /* the rows, one after another */
    pyr_pool pool;
} pyr_plane;

/* It starts with no bit set. `folder` is NULL for a plane in memory. */
pyr_status pyr_plane_open(pyr_plane *plane, size_t rows, size_t row_words, const char *folder,
                          pyr_error *error);
void pyr_plane_close(pyr_plane *plane);

/* Some consecutive rows, to be read or changed. */
typedef struct pyr_strip {
    size_t first;
    size_t count;
    uint64_t *words;
} pyr_strip;

/* The strip's words are at first a buffer with room for its rows. They are read into that, or else
 * it is pointed at the plane's own memory. */
pyr_status pyr_plane_fetch(pyr_strip *strip, const pyr_plane *plane, pyr_error *error);

/* Makes these the plane's rows, whether or not they were fetched. */
pyr_status pyr_plane_store(const pyr_plane *plane, const pyr_strip *strip, pyr_error *error);

/* ---- The codes ---- */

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
