/* Cutting the rows into blocks and partitions.
 *
 * A block is one thread's task: a bundle of eight orbits, or else 256 rows. A partition is a run of
 * blocks, and is what has to be in memory at once. Partitions are dealt to the ranks in turn, and
 * those that the ranks work on at the same time are a round. */
#ifndef PYR_SEARCH_DENSE_PARTITIONS_H
#define PYR_SEARCH_DENSE_PARTITIONS_H

#include "algebra/elements.h"
#include "search/dense/pile.h"
#include "search/engine/communicator.h"

/* ---- Orbits of rows ----
 *
 * Finding which rows belong together, from the generators alone.
 *
 * The local moves are as many base moves as still generate a small group on the rows' stickers. On
 * the pyramid they are the turns, which move the tips and centres in just 324 ways. That group cuts
 * the rows into small orbits, which only the other moves, the far ones, ever leave. */

typedef struct pyr_local_group {
    size_t order; /* 1 if no move is local */
    size_t moves;
    size_t far_moves;
    bool is_local[PYR_MAX_MOVES];
    pyr_elements elements; /* every move is a generator, and a far one does nothing */
} pyr_local_group;

/* Finds all but the elements, and leaves nothing to clear. */
pyr_status pyr_local_group_find(pyr_local_group *group, const pyr_problem *problem,
                                const pyr_split *split, pyr_error *error);

/* Adds the elements. Clear them even if this fails. */
pyr_status pyr_local_group_tabulate(pyr_local_group *group, pyr_pool *pool,
                                    const pyr_problem *problem, const pyr_split *split,
                                    pyr_error *error);

/* Gives the row that each element takes `row` to, with the renaming on the way. An orbit that is
 * smaller than the group has its rows several times. */
void pyr_orbit_unfold(pyr_link *images, const pyr_local_group *group, const pyr_matrix *matrix,
                      uint32_t row);

/* ---- Partitions ---- */

typedef struct pyr_row_block {
    uint32_t first_row;
    uint32_t end_row;
    const uint32_t *orbit_starts; /* of a bundle; otherwise NULL */
    size_t orbits;
} pyr_row_block;

/* The rows of one partition that another has moves to. */
typedef struct pyr_wanted_rows {
    size_t to;
    pyr_list rows; /* of uint32_t */
} pyr_wanted_rows;

typedef struct pyr_partition {
    size_t rank;
    size_t round;
    const pyr_row_block *blocks;
    size_t block_count;
    size_t first_row;
    size_t end_row;
    size_t rows_before; /* in the rank's earlier partitions */

    /* The rest is only on its own rank. */
    size_t imports;   /* rows of other partitions that it has moves to */
    pyr_list exports; /* of pyr_wanted_rows */
    pyr_pile rows;
    bool resident;  /* its rows stay in memory until its next turn */
    pyr_pile inbox; /* what those other rows offer, for its next turn */
} pyr_partition;

/* Set the first three members, and then cut. Zeroed partitions may be cleared. */
typedef struct pyr_partitions {
    const pyr_communicator *communicator;
    size_t count; /* a multiple of the number of ranks; some may be empty */
    bool bundled;

    pyr_partition *items;
    pyr_list blocks;
    pyr_list orbit_starts; /* of uint32_t */
    size_t own_rows;
    pyr_pool pool;
} pyr_partitions;

/* Renumbers the rows first, if there are local moves. Bundles are given up if many orbits turn out
 * to be smaller than the group. */
pyr_status pyr_partitions_cut(pyr_partitions *partitions, pyr_matrix *matrix,
                              const pyr_local_group *group, const pyr_hooks *hooks,
                              pyr_error *error);
void pyr_partitions_clear(pyr_partitions *partitions);

pyr_partition *pyr_partition_of(const pyr_partitions *partitions, size_t row);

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

#endif
