/* Cutting the rows into blocks and partitions.
 *
 * A block is one thread's task: a bundle of eight orbits, or else up to 256 rows of one band. A
 * partition is a run of blocks, and is what has to be in memory at once. Partitions are dealt to
 * the ranks in turn, and those that the ranks work on at the same time are a round.
 *
 * A rank keeps track of its own rows, and of the others that it has links to. Each of those has a
 * place, and its own come first, in order. On a single rank the place of a row is its number. */
#ifndef PYR_SEARCH_DENSE_PARTITIONS_H
#define PYR_SEARCH_DENSE_PARTITIONS_H

#include "search/dense/pile.h"
#include "search/engine/communicator.h"

typedef struct pyr_row_block {
    uint64_t first_row;
    uint32_t rows;
    uint32_t band;
    uint32_t first_orbit; /* of a bundle */
    uint32_t orbits;      /* 0 unless it is a bundle */
} pyr_row_block;

/* How much room some rows may take. */
typedef struct pyr_bulk {
    double rows;
    double words; /* of their plain forms */
} pyr_bulk;

/* The rows of one partition that another has links to. */
typedef struct pyr_wanted_rows {
    size_t to;
    pyr_list places; /* of uint32_t */
} pyr_wanted_rows;

typedef struct pyr_partition {
    size_t rank;
    size_t round;
    uint64_t first_row;
    uint64_t end_row;
    uint64_t first_word; /* in a plane */
    uint64_t words;
    size_t first_place;    /* on its rank */
    uint64_t words_before; /* in the rank's earlier partitions */

    /* The rest is only on its own rank. */
    pyr_list blocks;
    pyr_bulk imports; /* rows of other partitions that it has links to */
    pyr_list exports; /* of pyr_wanted_rows */
    pyr_pile rows;
    bool resident;  /* its rows stay in memory until its next turn */
    pyr_pile inbox; /* what those other rows offer, for its next turn */
} pyr_partition;

/* Set the first four members, and then cut. Zeroed partitions may be cleared. */
typedef struct pyr_partitions {
    const pyr_matrix *matrix;
    const pyr_communicator *communicator;
    size_t count; /* a multiple of the number of ranks; some may be empty */
    bool bundled;

    pyr_partition *items;
    size_t own_rows;
    uint64_t own_words;
    pyr_map foreign_places; /* a row of another rank -> 1 + its place */
    /* If the layout is ordered, working a link out would miss the cache at each step. So these are
     * kept, by own place and then by move, each with a place for its far end. Otherwise NULL. */
    pyr_link *links;
    pyr_pool pool;
} pyr_partitions;

/* Bundles are given up if many orbits are smaller than the group. */
pyr_status pyr_partitions_cut(pyr_partitions *partitions, const pyr_resources *resources,
                              pyr_error *error);
void pyr_partitions_clear(pyr_partitions *partitions);

pyr_partition *pyr_partition_of(const pyr_partitions *partitions, uint64_t row);

static inline size_t pyr_round_count(const pyr_partitions *partitions) {
    return partitions->count / pyr_rank_count(partitions->communicator);
}

static inline pyr_partition *pyr_own_partition(const pyr_partitions *partitions, size_t round) {
    const pyr_communicator *communicator = partitions->communicator;
    return &partitions->items[round * pyr_rank_count(communicator) + pyr_own_rank(communicator)];
}

static inline bool pyr_is_own(const pyr_partitions *partitions, const pyr_partition *partition) {
    return partition->rank == pyr_own_rank(partitions->communicator);
}

static inline bool pyr_has_row(const pyr_partition *partition, uint64_t row) {
    return row >= partition->first_row && row < partition->end_row;
}

/* ---- Places ---- */

static inline size_t pyr_place_count(const pyr_partitions *partitions) {
    return partitions->own_rows + partitions->foreign_places.count;
}

static inline size_t pyr_place_in(const pyr_partition *partition, uint64_t row) {
    return partition->first_place + (row - partition->first_row);
}

size_t pyr_look_up_place(const pyr_partitions *partitions, uint64_t row);

/* The row must have a place. It is quickest to find if it is in `near`, one of this rank's. */
static inline size_t pyr_place_of(const pyr_partitions *partitions, const pyr_partition *near,
                                  uint64_t row) {
    if (partitions->communicator == NULL)
        return row;
    return pyr_has_row(near, row) ? pyr_place_in(near, row) : pyr_look_up_place(partitions, row);
}

#endif
