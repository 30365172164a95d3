/* What the dense engine takes, and how many of its planes fit in memory. */
#ifndef PYR_ENGINE_DENSE_COST_H
#define PYR_ENGINE_DENSE_COST_H

#include "engine/engine.h"

enum {
    PYR_MAX_SNAPSHOTS = 3
};

/* How many depths' snapshots a step works on at once. */
size_t pyr_dense_snapshots(const pyr_split *split);

/* Of the snapshots and the planes of codes, in that order. The others go to scratch files. */
size_t pyr_dense_planes_in_memory(const pyr_engine_setup *setup);

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup);

#endif
