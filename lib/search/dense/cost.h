/* Planning a dense search: its split, how it fits into memory, and what it is likely to take. */
#ifndef PYR_SEARCH_DENSE_COST_H
#define PYR_SEARCH_DENSE_COST_H

#include "search/engine/engine.h"

/* ---- The split ----
 *
 * Choosing the split whose matrix should be quickest to search. This is a model of speed, and may
 * be changed freely: a stored table records the split that it was made with. */

/* The orbit is that of the problem's action. The kind is PYR_NO_SPLIT if there is none. */
pyr_status pyr_split_choose(pyr_split *split, const pyr_problem *problem, const pyr_orbit *orbit,
                            pyr_error *error);

/* ---- Memory ----
 *
 * How the dense engine arranges itself within its memory, and what it then takes. */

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
                          double rows, double imports);

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup);

/* ---- Forecasts ---- */

pyr_expectation pyr_dense_expect(const pyr_engine_setup *setup, const pyr_outlook *outlook);

/* ---- The machine's speed ---- */

/* Times the main kernel on all the threads at once, for a fraction of a second. */
pyr_status pyr_dense_pace(double *seconds_per_work, const pyr_resources *resources,
                          pyr_error *error);

#endif
