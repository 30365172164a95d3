/* A stored table brought into memory, as far as it fits. One question reads a few chunks, but
 * thousands of questions would read every chunk many times. */
#ifndef PYR_SEARCH_TABLE_RESIDENT_H
#define PYR_SEARCH_TABLE_RESIDENT_H

#include "search/table/table.h"

/* ---- The order of the rows ----
 *
 * Putting the rows of a matrix in another order. A table may have its rows in any order that leaves
 * the target's first, since its map of rows says where each one is. The rows of a matrix of cosets
 * keep the order in which they were found. */

/* Gives each row r the number numbers[r], and uses that array up. */
pyr_status pyr_matrix_renumber(pyr_matrix *matrix, uint32_t *numbers, const pyr_hooks *hooks,
                               pyr_error *error);

/* Finds the number that stored parts give to each row. PYR_DAMAGED if they differ from the matrix's
 * own in any other way. */
pyr_status pyr_matrix_match_stored(uint32_t *numbers, const pyr_matrix *matrix,
                                   const pyr_source *stored, pyr_error *error);

/* ---- Loading ---- */

/* A zeroed one holds nothing. Must not be moved. */
typedef struct pyr_resident {
    pyr_table table; /* reads from the stored one, which must stay open, where it has to */
    uint64_t bytes;
    pyr_matrix matrix;
    pyr_pool pool;
} pyr_resident;

/* Takes at most `memory` bytes. If a whole matrix fits, it gets its tables of moves too, for which
 * `orbit` is that of the problem's action; it may be NULL. Clear it even if this fails. */
pyr_status pyr_resident_load(pyr_resident *resident, const pyr_table *stored,
                             const pyr_problem *problem, const pyr_orbit *orbit, uint64_t memory,
                             const pyr_resources *resources, pyr_error *error);
void pyr_resident_clear(pyr_resident *resident);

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
