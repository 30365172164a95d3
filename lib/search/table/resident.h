/* A stored table brought into memory, as far as it fits. One question reads a few chunks, but
 * thousands of questions would read every chunk many times. */
#ifndef PYR_SEARCH_TABLE_RESIDENT_H
#define PYR_SEARCH_TABLE_RESIDENT_H

#include "search/table/table.h"

/* A zeroed one holds nothing. Must not be moved. */
typedef struct pyr_resident {
    pyr_table table; /* reads from the stored one, which must stay open, where it has to */
    uint64_t bytes;
    pyr_matrix matrix;
    pyr_pool pool;
} pyr_resident;

/* Takes at most `memory` bytes. If a whole matrix fits, and is numbered as it would be today, it
 * gets its tables of moves too, for which `orbit` is that of the problem's action; it may be NULL.
 * Clear it even if this fails. */
pyr_status pyr_resident_load(pyr_resident *resident, const pyr_table *stored,
                             const pyr_problem *problem, const pyr_orbit *orbit, uint64_t memory,
                             const pyr_resources *resources, pyr_error *error);
void pyr_resident_clear(pyr_resident *resident);

#endif
