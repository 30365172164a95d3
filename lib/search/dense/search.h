/* The state of a dense search, which the files of this folder share. */
#ifndef PYR_SEARCH_DENSE_SEARCH_H
#define PYR_SEARCH_DENSE_SEARCH_H

#include "search/dense/codes.h"
#include "search/engine/engine.h"

/* Where the rows of one depth are, by place (partitions.h). An entry is good while its row is in
 * memory, and a pass brings in every row that a partition needs. */
typedef struct pyr_directory {
    const pyr_packed_row **rows; /* NULL for a row with no cell seen */
    uint32_t *offers;            /* how many cells each row offers */
} pyr_directory;

static inline void pyr_directory_enter(const pyr_directory *directory, size_t place,
                                       const pyr_packed_row *row) {
    directory->rows[place] = row;
    directory->offers[place] = pyr_row_offer(row).count;
}

/* What the rows that a thread has written add up to. The first two count colourings. */
typedef struct pyr_tally {
    uint64_t seen;
    uint64_t newest;
    uint64_t words;
    uint64_t rows_with_unknown_newest; /* that do not know their newest cells */
} pyr_tally;

static inline void pyr_tally_row(pyr_tally *tally, const pyr_row_shape *shape,
                                 const pyr_packed_row *row) {
    tally->seen += (uint64_t)row->seen * shape->colourings;
    tally->newest += (uint64_t)row->newest * shape->colourings;
    tally->words += pyr_row_words(row);
    tally->rows_with_unknown_newest += !pyr_row_knows_newest(row);
}

/* A row that has something to offer, at the far end of a link. */
typedef struct pyr_neighbour {
    const pyr_passage *passage;
    uint64_t place;
    const pyr_packed_row *row;
    uint32_t offered; /* cells */
} pyr_neighbour;

typedef struct pyr_neighbours {
    pyr_neighbour *items;
    size_t count;
} pyr_neighbours;

typedef struct pyr_moves {
    pyr_step *items;
    size_t count;
} pyr_moves;

/* A row with its panels renamed. */
typedef struct pyr_lane {
    uint64_t row; /* or PYR_NO_ROW */
    uint32_t renaming;
} pyr_lane;

/* What one thread works with. */
typedef struct pyr_worker {
    _Alignas(64) pyr_pile written; /* rows of the next depth */
    pyr_tally tally;
    pyr_neighbour *neighbours; /* for a group of rows */
    pyr_slice *reached;        /* a group of plain rows */
    uint64_t *merged;          /* one more */
    uint64_t *unpacked;        /* another group */
    uint32_t *listed;          /* a column for each cell of a row */
    uint8_t *marks;            /* a byte for each, aligned as slices; zero between rows */
    /* Only for the bit-sliced step. */
    pyr_slice *columns;   /* a slice for each */
    pyr_slice *bytes;     /* the same lanes, as groups */
    pyr_step *moves_left; /* for each lane, room for every move */
    pyr_slice *bundle;    /* a group for each element of the local group */
    pyr_lane *images;     /* by orbit of a bundle, then by element */
    bool *done;           /* by row of a bundle */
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
    uint64_t row;
    uint32_t column;
    uint32_t weight; /* the symmetries that it stands for; 0 once it has been found */
} pyr_watched;

typedef struct pyr_search {
    pyr_engine engine;
    pyr_matrix matrix;
    pyr_row_shape *shapes; /* by band */
    pyr_partitions partitions;
    pyr_moves all_moves;
    pyr_moves far_moves; /* all that are not made in bundles */
    pyr_pager pager;
    pyr_directory now;
    pyr_directory next;
    pyr_row_contents contents;
    bool has_room_for_newest; /* in every row */
    pyr_codes codes;          /* only if the run has a table */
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

static inline const pyr_row_shape *pyr_shape_of(const pyr_search *search, uint64_t row) {
    return &search->shapes[pyr_band_of(&search->matrix, row)];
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

/* ---- The work on one block ----
 *
 * Finding which of its cells have a move to a cell that is offered. There are two ways, and each
 * hands every row of the block to pyr_advance_row, once. Efforts are in the time that it takes to
 * carry one cell. */

typedef struct pyr_block_task {
    pyr_search *search;
    pyr_worker *worker;
    const pyr_partition *partition;
    const pyr_row_block *block;
    const pyr_row_shape *shape;
} pyr_block_task;

/* NULL if no cell of one of the block's rows is seen. */
static inline const pyr_packed_row *pyr_old_row(const pyr_block_task *task, uint64_t row) {
    return task->search->now.rows[pyr_place_in(task->partition, row)];
}

/* Whether a passage takes whole rows to rows, with their columns in another order. */
static inline bool pyr_maps_columns(const pyr_matrix *matrix, const pyr_passage *passage) {
    return passage->strip_columns == 0 && passage->near.map.images != matrix->unmoved;
}

/* ---- advance.c ---- */

/* Writes a row of the next depth, which gains the cells in `reached`. That is a plain row, and is
 * spoiled; it is NULL if nothing was reached. */
pyr_status pyr_advance_row(const pyr_block_task *task, uint64_t row, pyr_slice *reached,
                           pyr_error *error);

/* ---- cells.c ---- */

/* Gives the passage and the place of each of a row's links for some moves, and returns their
 * number. */
size_t pyr_list_links(pyr_neighbour *room, const pyr_block_task *task, uint64_t row,
                      const pyr_moves *moves);

typedef struct pyr_row_group {
    uint64_t rows[PYR_GROUP];   /* of the block, or PYR_NO_ROW */
    pyr_moves moves[PYR_GROUP]; /* to follow from each */
} pyr_row_group;

/* Gives those of each row that is not yet full. They last until the next call. */
void pyr_find_neighbours(pyr_neighbours *found, const pyr_block_task *task,
                         const pyr_row_group *group);

/* Adds to a plain row the cells that have a link to what these neighbours offer. It may add cells
 * that are seen. */
void pyr_reach_neighbours(pyr_slice *reached, const pyr_block_task *task, uint64_t row,
                          pyr_neighbours neighbours);

/* One row at a time, at a cost in proportion to the cells that are offered or to those that are not
 * yet seen. For thin layers, and wherever rows do not share their passages. */
pyr_status pyr_reach_by_cells(const pyr_block_task *task, pyr_error *error);

/* A guess at the part of that cost which slices would save. */
double pyr_cells_effort(const pyr_block_task *task);

/* ---- slices.c ---- */

/* 256 rows at a time, at a cost that does not depend on what they hold. */
pyr_status pyr_reach_by_slices(const pyr_block_task *task, pyr_error *error);

double pyr_slices_effort(const pyr_block_task *task);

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
