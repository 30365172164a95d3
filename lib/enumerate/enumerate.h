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
    size_t first_checkpoint; /* none is wanted at a lesser depth */
} pyr_sink;

/* Carries out a plan that fits. There is a checkpoint at the end, and one on PYR_CANCELLED if its
 * positions can be found within a second. Those in between are spaced so that they take at most a
 * tenth of the run's time. Several ranks make one at every layer, since any of them may fail. */
pyr_status pyr_enumerate(const pyr_plan *plan, const pyr_sink *sink, pyr_error *error);

/* Carries out a plan that has `lists_last_layer`, and lists the layer at the job's depth. */
pyr_status pyr_enumerate_and_list(const pyr_plan *plan, const pyr_state_visitor *visitor,
                                  pyr_error *error);

#endif
