/* How a dense search arranges itself within its memory, and what it then takes. */
#ifndef PYR_SEARCH_DENSE_COST_H
#define PYR_SEARCH_DENSE_COST_H

#include "search/dense/partitions.h"
#include "search/engine/engine.h"

typedef struct pyr_arrangement {
    size_t partitions;
    bool bundled;
    bool squeezed;    /* rows are packed as tightly as they can be, because they may not all fit */
    bool with_newest; /* every row knows its newest cells */
    size_t page_words;
    size_t frames; /* that a rank has memory for */
    size_t planes_in_memory;
    size_t threads;
} pyr_arrangement;

pyr_arrangement pyr_dense_arrange(const pyr_engine_setup *setup);

/* The most frames that working on one partition takes, if it has so many rows and needs so many of
 * other partitions. That is its rows at two depths, its inbox, and the last page of each pile. */
size_t pyr_working_frames(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                          pyr_bulk own, pyr_bulk imports);

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup);
pyr_expectation pyr_dense_expect(const pyr_engine_setup *setup, const pyr_outlook *outlook);

#endif
