/* What the dense engine is likely to take, given the sizes of its layers. */
#ifndef PYR_ENGINE_DENSE_EXPECT_H
#define PYR_ENGINE_DENSE_EXPECT_H

#include "engine/engine.h"

pyr_expectation pyr_dense_expect(const pyr_engine_setup *setup, const pyr_outlook *outlook);

#endif
