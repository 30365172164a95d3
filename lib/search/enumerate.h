/* Running an enumeration, and handing what it finds to a sink. */
#ifndef PYR_SEARCH_ENUMERATE_H
#define PYR_SEARCH_ENUMERATE_H

#include "search/checkpoint_file.h"
#include "search/plan.h"
#include "search/sample.h"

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
