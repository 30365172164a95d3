/* A distance table: a descriptor, and a list of parts that may lie anywhere. This folder owns the
 * format. Engines fill the parts in, and the store keeps them without knowing what they mean. */
#ifndef PYR_SEARCH_TABLE_TABLE_H
#define PYR_SEARCH_TABLE_TABLE_H

#include "search/table/descriptor.h"
#include "search/table/keyset.h"
#include "search/table/matrix.h"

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

/* The smaller encoding that can give this problem's depths. */
pyr_encoding pyr_matrix_encoding(const pyr_problem *problem);

static inline uint64_t pyr_depth_code(pyr_encoding encoding, size_t depth) {
    return 1 + (encoding == PYR_MATRIX_MOD3 ? depth % 3 : depth);
}

/* How many bit planes the codes take, up to a depth. */
size_t pyr_code_planes(pyr_encoding encoding, size_t depth);

/* Builds the matrix of a stored table again, with its tables of moves, so that it numbers
 * the states as the table does. `split` is the table's, measured. Clear it even if this fails. */
pyr_status pyr_table_rebuild_matrix(pyr_matrix *matrix, const pyr_table *table,
                                    const pyr_problem *problem, const pyr_split *split,
                                    const pyr_resources *resources, pyr_error *error);

/* Gives the table's split with its sizes. PYR_DAMAGED if the problem has no such matrix. */
pyr_status pyr_table_measure_split(pyr_split *split, const pyr_table *table,
                                   const pyr_problem *problem, const pyr_orbit *orbit,
                                   pyr_error *error);

#endif
