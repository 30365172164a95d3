/* A distance table: a descriptor, and a list of parts that may lie anywhere. This folder owns the
 * format. Engines fill the parts in, and the store keeps them without knowing what they mean. */
#ifndef PYR_SEARCH_TABLE_TABLE_H
#define PYR_SEARCH_TABLE_TABLE_H

#include "search/matrix/matrix.h"
#include "search/matrix/size.h"
#include "search/table/keyset.h"

/* ---- The descriptor ----
 *
 * A table's descriptor says all that is needed to read it, besides its problem. It is stored as
 * JSON:
 *
 *     version    2 for keys, 3 if they are reduced, and 4 for a matrix. A reader refuses a later
 * one. encoding   "keys", "matrix-mod3" or "matrix-depth" key        for keys: its "fields" are
 * "stickers" or "pieces", it has so many "bits", and "renamed" says whether colours are renamed
 * first (key.h) reduced    for keys that are only the representatives of symmetry classes: the
 * "symmetries" (symmetry/symmetries.h), and the number of "representatives" at each depth layout
 * for a matrix (matrix/layout.h). In version 2 it has a "split" instead
 *
 * Version 1 is just the name of the encoding. The header of a matrix then gives the split. */

typedef enum pyr_encoding {
    /* Two parts for each depth: the index and the segments of its keys (keyset.h). */
    PYR_KEYS,
    /* The numbering (matrix/locator.h), then bit planes that give each cell a code, low bit first.
     * Code 0 is a cell that was not reached. Otherwise it is 1 + the depth mod 3, which is enough
     * when at most one move cannot be undone ... */
    PYR_MATRIX_MOD3,
    /* ... or 1 + the depth. */
    PYR_MATRIX_DEPTH
} pyr_encoding;

typedef struct pyr_descriptor {
    pyr_encoding encoding;
    pyr_layout layout; /* of a matrix */
    /* Both are NULL unless the table is reduced. */
    const pyr_symmetries *symmetries;
    const uint64_t *representatives; /* by depth */
} pyr_descriptor;

const char *pyr_encoding_name(pyr_encoding encoding);

/* `depth` is the table's, here and below. */
void pyr_descriptor_write(pyr_text *text, const pyr_descriptor *descriptor, size_t depth,
                          const pyr_codec *codec);

/* A descriptor as it is stored. */
typedef struct pyr_stored_descriptor {
    const char *json; /* NULL in version 1, which has the next two instead */
    const char *encoding;
    const pyr_source *first_part;
    size_t depth;
} pyr_stored_descriptor;

/* The descriptor lasts as long as the pool and the codec's problem.
 * PYR_INCOMPATIBLE if this version cannot read such a table, or if the codec makes other keys. */
pyr_status pyr_descriptor_read(pyr_descriptor *descriptor, pyr_pool *pool,
                               const pyr_stored_descriptor *stored, const pyr_codec *codec,
                               pyr_error *error);

/* ---- The table ---- */

typedef struct pyr_table {
    pyr_descriptor descriptor;
    size_t depth;
    bool complete;
    const uint64_t *layers; /* the size of each, from 0 to `depth` */
    /* The symmetry classes of each, or 0 where they are not known. NULL if none is. */
    const uint64_t *up_to_symmetry;
    const pyr_source *parts;
    size_t part_count;
    /* Set while a matrix is in memory with its tables of moves, which make reading quicker. */
    const pyr_matrix *matrix;
} pyr_table;

/* Where the parts of a table go. A part that is written at all is written whole and in order. */
typedef struct pyr_part_sink {
    pyr_status (*append)(void *context, size_t part, const void *bytes, size_t size,
                         pyr_error *error);
    void *context;
} pyr_part_sink;

/* One part in a sink. */
typedef struct pyr_part_target {
    const pyr_part_sink *sink;
    size_t part;
    const pyr_hooks *hooks; /* may be NULL; are asked before each piece whether to stop */
} pyr_part_target;

/* Its context is such a target. */
pyr_consumer pyr_append_to_part;

/* By depth: the classes that the table holds, which in a reduced one stand for others too. */
static inline const uint64_t *pyr_table_entries(const pyr_table *table) {
    return table->descriptor.symmetries != NULL ? table->descriptor.representatives : table->layers;
}

uint64_t pyr_table_bytes(const pyr_table *table);

/* Whether threads besides the caller's may read it. */
bool pyr_table_can_be_shared(const pyr_table *table);

/* PYR_DAMAGED unless the table has as many parts as its encoding and its depth call for. */
pyr_status pyr_table_check_parts(const pyr_table *table, pyr_error *error);

static inline bool pyr_table_has_keys(const pyr_table *table) {
    return table->descriptor.encoding == PYR_KEYS;
}

/* ---- Tables of keys ---- */

static inline size_t pyr_index_part(size_t depth) {
    return 2 * depth;
}

static inline size_t pyr_segments_part(size_t depth) {
    return 2 * depth + 1;
}

pyr_status pyr_table_layer(pyr_keyset *keys, const pyr_codec *codec, const pyr_table *table,
                           size_t depth, pyr_error *error);

/* ---- Matrices ---- */

static inline size_t pyr_first_plane(const pyr_table *table) {
    return pyr_numbering_parts(&table->descriptor.layout);
}

/* The size of the matrix that its layout gives today. PYR_DAMAGED if it gives none. */
pyr_status pyr_table_measure(pyr_matrix_size *size, const pyr_table *table,
                             const pyr_problem *problem, const pyr_orbit *orbit, pyr_error *error);

static inline uint64_t pyr_depth_code(pyr_encoding encoding, size_t depth) {
    return 1 + (encoding == PYR_MATRIX_MOD3 ? depth % 3 : depth);
}

/* How many bit planes the codes take, up to a depth. */
size_t pyr_code_planes(pyr_encoding encoding, size_t depth);

#endif
