/* The state of a dense search, which the files of this folder share. */
#ifndef PYR_SEARCH_DENSE_SEARCH_H
#define PYR_SEARCH_DENSE_SEARCH_H

#include "search/dense/codes.h"
#include "search/engine/engine.h"

/* Where the rows of one depth are. An entry is good while its row is in memory, and a pass brings
 * in every row that a partition needs. */
typedef struct pyr_directory {
    const pyr_packed_row **rows; /* NULL for a row with no cell seen */
    uint16_t *offers;            /* how many cells each row offers, saturated */
} pyr_directory;

static inline void pyr_directory_enter(const pyr_directory *directory, const pyr_packed_row *row) {
    directory->rows[row->number] = row;
    directory->offers[row->number] = (uint16_t)PYR_MIN(pyr_row_offer(row).count, UINT16_MAX);
}

/* What the rows that a thread has written add up to. */
typedef struct pyr_tally {
    uint64_t seen;
    uint64_t newest;
    uint64_t words;
    uint64_t rows_with_unknown_newest; /* that do not know their newest cells */
} pyr_tally;

static inline void pyr_tally_row(pyr_tally *tally, const pyr_packed_row *row) {
    tally->seen += row->seen;
    tally->newest += row->newest;
    tally->words += pyr_row_words(row);
    tally->rows_with_unknown_newest += !pyr_row_knows_newest(row);
}

/* What one thread works with. */
typedef struct pyr_worker {
    _Alignas(64) pyr_pile written; /* rows of the next depth */
    pyr_tally tally;
    pyr_slice *reached; /* a group of plain rows */
    pyr_slice *merged;  /* one more */
    uint64_t *unpacked; /* another group */
    uint32_t *listed;   /* a column for each cell of a row */
    uint8_t *marks;     /* a byte for each, aligned as slices; zero between rows */
    /* Only for the bit-sliced step. */
    pyr_slice *columns; /* a slice for each */
    pyr_slice *bytes;   /* the same lanes, as groups */
    pyr_slice *bundle;  /* a group for each element of the local group */
    pyr_link *images;   /* by orbit of a bundle, then by element */
    bool *done;         /* by row of a bundle */
} pyr_worker;

/* What the rows of the next depth are to hold. */
typedef enum pyr_row_contents {
    PYR_SEEN, /* and the newest cells too, where they cost little */
    PYR_SEEN_AND_NEWEST,
    PYR_NEWEST /* alone, since no depth will follow */
} pyr_row_contents;

/* How far the newest layer has been listed. */
typedef struct pyr_listing_place {
    size_t round;        /* of the partition in hand */
    size_t passed;       /* of its rows, or of its pages if it is in the scratch files */
    pyr_row_cursor rows; /* the rest of the last such page */
} pyr_listing_place;

/* A cell that a symmetry keeps (burnside.c). */
typedef struct pyr_watched {
    uint32_t row;
    uint32_t column;
    uint32_t weight; /* the symmetries that it stands for; 0 once it has been found */
} pyr_watched;

typedef struct pyr_search {
    pyr_engine engine;
    pyr_matrix matrix;
    pyr_row_shape shape;
    pyr_local_group group;
    bool keeps_columns[PYR_MAX_MOVES]; /* by move: it takes whole rows to rows */
    pyr_partitions partitions;
    pyr_pager pager;
    pyr_directory now;
    pyr_directory next;
    pyr_row_contents contents;
    size_t row_room; /* the words that packing any row may take */
    pyr_codes codes; /* only if the run has a table */
    pyr_worker *workers;
    size_t threads;
    uint64_t *messages; /* two pages */
    pyr_listing_place listing;
    bool is_watching;
    pyr_list watched;      /* this rank's, by row */
    uint64_t found_weight; /* of those, in the layer in hand */
    pyr_pool pool;
} pyr_search;

static inline const pyr_kernel *pyr_search_kernel(const pyr_search *search) {
    return search->engine.setup.resources.kernel;
}

static inline const pyr_link *pyr_links_of(const pyr_search *search, size_t row) {
    return search->matrix.row_moves + row * search->group.moves;
}

/* Is safe for any row that the partition in hand has a move to. */
static inline pyr_cell_set pyr_offer_of(const pyr_search *search, size_t row) {
    return search->now.offers[row] > 0 ? pyr_row_offer(search->now.rows[row]) : (pyr_cell_set){0};
}

/* The slices from one group of bytes to the next. The two spare ones keep groups that are read side
 * by side from falling on the same places in the cache. */
static inline size_t pyr_group_stride(size_t tiles) {
    return PYR_GROUP * tiles + 2;
}

/* ---- pass.c ---- */

/* After a failure, some partitions are at one depth and some at the next. */
pyr_status pyr_pass(pyr_tally *tally, pyr_search *search, pyr_error *error);

/* A search begins, or carries on from stored work, in three steps: forget all rows, add each row to
 * its partition's pile, and settle. That leaves everything as a pass would have. */
void pyr_forget_rows(pyr_search *search);
pyr_status pyr_settle(pyr_tally *tally, pyr_search *search, pyr_error *error);

/* ---- reach.c ---- */

/* One cell at a time, at a cost in proportion to the cells that are offered or to those that are
 * not yet seen. For thin layers, and for every layer of a matrix of cosets. */
pyr_status pyr_reach_by_cells(pyr_search *search, pyr_worker *worker, const pyr_row_block *block,
                              pyr_error *error);

/* Whether that would take less time than carrying over so many cells. */
bool pyr_cells_cost_less(const pyr_search *search, const pyr_row_block *block, double effort);

/* 256 rows at a time, at a cost that does not depend on what they hold. */
pyr_status pyr_reach_by_slices(pyr_search *search, pyr_worker *worker, const pyr_row_block *block,
                               pyr_error *error);

/* That cost, in the same unit. */
double pyr_slices_effort(const pyr_search *search, const pyr_row_block *block);

/* ---- burnside.c ---- */

/* Begins to watch, if the setup has symmetries and that costs a small part of the search. Every
 * rank calls this. */
pyr_status pyr_watch_fixed_states(pyr_search *search, pyr_error *error);

/* Looks for watched cells among a partition's rows of the next depth, while those are in memory. */
void pyr_look_for_watched(pyr_search *search, const pyr_partition *partition);

/* The symmetry classes of a layer of so many classes, given that all the watched cells found since
 * the last call lie in it. 0 if nothing is watched. Every rank calls this. */
uint64_t pyr_count_up_to_symmetry(pyr_search *search, uint64_t classes);

/* ---- resume.c ---- */

pyr_status pyr_save_rows(pyr_search *search, const pyr_part_sink *sink, pyr_error *error);

/* These add each row to its partition's pile (pass.c). The second fills the planes of codes too. */
pyr_status pyr_read_saved_rows(pyr_search *search, const pyr_table *saved, pyr_error *error);
pyr_status pyr_read_table_rows(pyr_search *search, const pyr_table *table, pyr_error *error);

#endif
