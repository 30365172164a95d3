/* Running solutions on a suite: the reference, the wrong ones, and samples of their families. */
#ifndef TOOLS_JUDGE_SUITE_TRYOUT_H
#define TOOLS_JUDGE_SUITE_TRYOUT_H

#include "judge/suite/suite.h"

/* Fills in the suite's limits, defeats and shares. */
pyr_status try_out(suite *made, const judge_context *judge, pyr_error *error);

#endif
