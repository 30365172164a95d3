/* What the sparse engine takes. */
#ifndef PYR_ENGINE_SPARSE_COST_H
#define PYR_ENGINE_SPARSE_COST_H

#include "engine/engine.h"

/* The memory of a step apart from its buckets: the index, and each thread's sieve and buffers. */
double pyr_sparse_working_memory(const pyr_engine_setup *setup, double neighbours);

/* Whether the leader of several ranks needs all of a layer that has this many neighbours. */
bool pyr_sparse_gathers(const pyr_engine_setup *setup, double neighbours);

pyr_cost pyr_sparse_cost(const pyr_engine_setup *setup);

#endif
