/* The sparse engine, for the first layers of anything. Its table has the encoding PYR_KEYS. */
#ifndef PYR_SEARCH_SPARSE_SPARSE_H
#define PYR_SEARCH_SPARSE_SPARSE_H

#include "search/engine/engine.h"

extern const pyr_engine_type pyr_sparse_engine;

#endif
