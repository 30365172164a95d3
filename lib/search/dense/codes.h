/* The planes of a table, which give each cell the code of its depth (table/table.h). A rank holds
 * just the rows of its own partitions, in order. */
#ifndef PYR_SEARCH_DENSE_CODES_H
#define PYR_SEARCH_DENSE_CODES_H

#include "search/dense/partitions.h"
#include "search/table/table.h"

/* ---- A plane ----
 *
 * One bit for each cell of some rows: in memory, or else in a scratch file, with a checksum for
 * each chunk. Different chunks may be used from different threads. */

enum {
    PYR_CHUNK_WORDS = 128,
    PYR_SPAN_SLACK = 2 * PYR_CHUNK_WORDS
};

/* A zeroed plane is closed. An open one must not be moved. */
typedef struct pyr_plane {
    uint64_t *memory;
    pyr_spill file;
    uint32_t *checksums;
    uint32_t blank_checksum;
    pyr_source source; /* the rows, one after another */
    pyr_pool pool;
} pyr_plane;

/* It starts with no bit set. `folder` is NULL for a plane in memory. */
pyr_status pyr_plane_open(pyr_plane *plane, uint64_t words, const char *folder, pyr_error *error);
void pyr_plane_close(pyr_plane *plane);

/* Some consecutive words of a plane, to be read or changed. */
typedef struct pyr_span {
    uint64_t first;
    size_t count;
    uint64_t *buffer; /* with room for them and the slack */
} pyr_span;

/* Gives the words where they lie in memory, or else in the span's buffer. */
pyr_status pyr_plane_fetch(uint64_t **words, const pyr_plane *plane, const pyr_span *span,
                           pyr_error *error);

/* Keeps the changes to a span that was fetched. */
pyr_status pyr_plane_store(const pyr_plane *plane, const pyr_span *span, pyr_error *error);

/* ---- The codes ---- */

enum {
    PYR_MAX_CODE_PLANES = 32,
    PYR_SPAN_WORDS = 1 << 14 /* that are one task */
};

/* Set the first five members. Zeroed codes may be cleared. */
typedef struct pyr_codes {
    const pyr_partitions *partitions;
    const pyr_row_shape *shapes;
    const pyr_resources *resources;
    size_t threads;
    size_t planes_in_memory; /* any later ones go to scratch files */

    pyr_plane planes[PYR_MAX_CODE_PLANES];
    size_t plane_count;
    uint64_t code;     /* that pyr_codes_record gives; 0 for none */
    uint64_t *buffers; /* for each thread, a row and then a span's buffer */
    bool sent_numbering;
    pyr_source parts[PYR_MAX_NUMBERING_PARTS + PYR_MAX_CODE_PLANES];
    pyr_pool pool;
} pyr_codes;

void pyr_codes_clear(pyr_codes *codes);

/* Makes ready for a depth, and gives the table its parts. On several ranks those are only shares.
 */
pyr_status pyr_codes_begin_depth(pyr_codes *codes, pyr_table *table, size_t depth,
                                 pyr_error *error);

/* Gives the code to the newest cells of a partition. `rows` has each of its rows, or NULL. */
pyr_status pyr_codes_record(pyr_codes *codes, const pyr_partition *partition,
                            const pyr_packed_row *const *rows, pyr_error *error);

/* Every rank calls this, and the leader's sink is sent the parts that it lacks. */
pyr_status pyr_codes_send(pyr_codes *codes, const pyr_part_sink *sink, const pyr_hooks *hooks,
                          pyr_error *error);

#endif
