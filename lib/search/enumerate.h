/* Running an enumeration, and handing what it finds to a sink. */
#ifndef PYR_SEARCH_ENUMERATE_H
#define PYR_SEARCH_ENUMERATE_H

#include "search/checkpoint_file.h"
#include "search/plan.h"
#include "search/sample.h"

/* ---- Storing on another thread ----
 *
 * A sink that passes parts on to another from a thread of its own, so that a search goes on while
 * the disk is busy. */

typedef struct pyr_async_sink pyr_async_sink;

/* The async sink holds up to `bytes` that have not been passed on. Close it even if this fails. */
pyr_status pyr_async_sink_open(pyr_async_sink **async_sink, pyr_part_sink onward, uint64_t bytes,
                               pyr_error *error);

/* For one thread at a time. A failure onward shows in a later call. */
pyr_part_sink pyr_async_sink_input(pyr_async_sink *async_sink);

/* Waits until everything has been passed on. The onward sink is then idle. Accepts NULL. */
pyr_status pyr_async_sink_drain(pyr_async_sink *async_sink, pyr_error *error);

/* Drops what has not been passed on. Accepts NULL. */
void pyr_async_sink_close(pyr_async_sink *async_sink);

/* ---- Spacing checkpoint files ----
 *
 * How long to work between checkpoint files, going by what the last ones cost. */

typedef struct pyr_spacing {
    double overhead; /* seconds, whatever the size */
    double bytes_per_second;
} pyr_spacing;

/* A guess, for before any has been written. */
pyr_spacing pyr_spacing_default(void);

void pyr_spacing_learn(pyr_spacing *spacing, double bytes, double seconds);

/* In seconds, before a file of this size. */
double pyr_spacing_interval(const pyr_spacing *spacing, double bytes);

/* ---- The run ---- */

/* Everything found so far, in whole layers. */
typedef struct pyr_checkpoint {
    /* The layers. If `tabled`, the sink has been sent each part that it did not have. */
    const pyr_table *table;
    bool tabled;
    /* The samples since the last checkpoint, and the hardest positions of the deepest layer
     * unless they could not be had. After a request to stop, some may lack their solutions. */
    const pyr_instances *instances;
} pyr_checkpoint;

/* Any function may be NULL. */
typedef struct pyr_sink {
    pyr_part_sink parts;
    pyr_status (*publish)(void *context, const pyr_checkpoint *checkpoint, pyr_error *error);
    /* Gives a source for each of the first `count` parts that the sink has by now. They last until
     * it publishes. Several ranks need this, since none of them holds the whole table. */
    pyr_status (*read_back)(void *context, const pyr_source **parts, size_t count,
                            pyr_error *error);
    void *context;
    size_t first_checkpoint; /* none is wanted at a lesser depth */
    /* Where a run without a table keeps what it takes to carry on; NULL for nowhere. */
    const pyr_checkpoint_file *file;
} pyr_sink;

/* Carries out a plan that fits. There is a checkpoint at the end and on PYR_CANCELLED. Those in
 * between are spaced so that they take a small share of the run's time, unless the job says how
 * often it wants them. */
pyr_status pyr_enumerate(const pyr_plan *plan, const pyr_sink *sink, pyr_error *error);

#endif
