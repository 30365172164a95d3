/* Running an enumeration, and handing what it finds to a sink. */
#ifndef PYR_ENUMERATE_ENUMERATE_H
#define PYR_ENUMERATE_ENUMERATE_H

#include "enumerate/plan.h"
#include "enumerate/sample.h"

/* Everything found so far, in whole layers. */
typedef struct pyr_checkpoint {
    /* The layers. If `tabled`, the sink has been sent each part that it did not have. */
    const pyr_table *table;
    bool tabled;
    /* The samples since the last checkpoint, and the hardest positions of the deepest layer. */
    const pyr_instances *instances;
} pyr_checkpoint;

/* Any function may be NULL. */
typedef struct pyr_sink {
    pyr_part_sink parts;
    pyr_status (*publish)(void *context, const pyr_checkpoint *checkpoint, pyr_error *error);
    void *context;
} pyr_sink;

typedef struct pyr_enumeration {
    const pyr_analysis *analysis;
    const pyr_job *job;
    const pyr_plan *plan;
    pyr_sink sink;
    const pyr_table *stored; /* to carry on from, or NULL; see pyr_can_resume */
    size_t first_checkpoint; /* none is made at a lesser depth */
    /* Optional. Hears of each layer as it is found, and of the last one that is taken over. */
    void (*announce)(void *context, size_t depth, uint64_t size, bool stored);
    void *context;
} pyr_enumeration;

/* Whether the engine can take over a stored table. */
bool pyr_can_resume(pyr_method method, const pyr_table *stored);

/* Makes a checkpoint at the end, on PYR_CANCELLED, and as often in between as a tenth of the time
 * pays for. A team makes one at every layer, since any of its ranks may fail. */
pyr_status pyr_enumerate(const pyr_enumeration *enumeration, pyr_error *error);

#endif
