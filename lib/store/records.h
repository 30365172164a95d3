/* Reading what is proven of a run's greatest depth, and where its hunts have got. findings.h writes
 * it. A run is given by its definition. */
#ifndef PYR_STORE_RECORDS_H
#define PYR_STORE_RECORDS_H

#include "engine/analysis.h"
#include "store/run.h"

/* The column `diameter_at_least` of the view `runs`; 0 if there is no such run. */
pyr_status pyr_store_least_diameter(size_t *depth, pyr_store *store, const char *definition,
                                    pyr_error *error);

typedef struct pyr_records {
    size_t depth;        /* that some stored position is known to need, or else of the last layer */
    pyr_list states;     /* of strings: some positions that need it */
    const char *open;    /* one of them whose own depth is not known, or NULL */
    uint64_t candidates; /* that hunts with the seed have tried */
    pyr_pool pool;
} pyr_records;

/* Clear the records even if this fails. */
pyr_status pyr_records_read(pyr_records *records, pyr_store *store, const char *definition,
                            uint64_t seed, pyr_error *error);
void pyr_records_clear(pyr_records *records);

/* Works the counting bound out again, and holds the bounds to each other and to a short search.
 * PYR_DAMAGED if one is wrong. The analysis is a full one. */
pyr_status pyr_check_stored_bounds(pyr_store *store, const pyr_run *run, pyr_analysis *analysis,
                                   const pyr_resources *resources, pyr_error *error);

#endif
