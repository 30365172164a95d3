/* The dense engine, for an orbit that fits in a few bits a state. */
#ifndef PYR_ENGINE_DENSE_DENSE_H
#define PYR_ENGINE_DENSE_DENSE_H

#include "engine/engine.h"
#include "table/split.h"

/* `depth` is how far the search is expected to go. Close the engine even if this fails. */
pyr_status pyr_dense_open(pyr_engine **engine, const pyr_engine_setup *setup,
                          const pyr_split *split, size_t depth, pyr_error *error);

pyr_encoding pyr_dense_encoding(const pyr_problem *problem);

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup, const pyr_split *split, size_t depth);

#endif
