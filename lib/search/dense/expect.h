/* What the dense engine is likely to take, given the sizes of its layers. */
#ifndef PYR_SEARCH_DENSE_EXPECT_H
#define PYR_SEARCH_DENSE_EXPECT_H

#include "search/engine/engine.h"

pyr_expectation pyr_dense_expect(const pyr_engine_setup *setup, const pyr_outlook *outlook);

#endif
