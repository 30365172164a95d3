/* The sparse engine, for the first layers of anything. Its table has the encoding PYR_KEYS. */
#ifndef PYR_ENGINE_SPARSE_SPARSE_H
#define PYR_ENGINE_SPARSE_SPARSE_H

#include "engine/engine.h"

/* Close the engine even if this fails. */
pyr_status pyr_sparse_open(pyr_engine **engine, const pyr_engine_setup *setup, pyr_error *error);

/* What a rank other than the leader does, from PYR_BEGIN until it is dismissed (share.h). */
pyr_status pyr_sparse_follow(const pyr_engine_setup *setup, pyr_error *error);

/* Upper bounds on a search, in keys. */
typedef struct pyr_sparse_load {
    double widest; /* the largest layer that is expanded */
    double kept;   /* all the layers that are kept */
    double all;
} pyr_sparse_load;

/* The memory is within setup->means.memory if any arrangement is. */
pyr_cost pyr_sparse_cost(const pyr_engine_setup *setup, const pyr_sparse_load *load);

#endif
