/* The dense engine, for an orbit that fits in a few bits a state. Its table is a matrix. */
#ifndef PYR_SEARCH_DENSE_DENSE_H
#define PYR_SEARCH_DENSE_DENSE_H

#include "search/engine/engine.h"

extern const pyr_engine_type pyr_dense_engine;

#endif
