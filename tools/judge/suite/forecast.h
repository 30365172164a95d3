/* What a deep version of the problem will cost its contestants and its setter. */
#ifndef TOOLS_JUDGE_SUITE_FORECAST_H
#define TOOLS_JUDGE_SUITE_FORECAST_H

#include "judge/trial.h"

/* Warns if no contestant could solve the problem within sensible limits, and says how long a suite
 * with so many tests at the bound will take, if that is long. */
pyr_status give_forecast(const judge_context *judge, size_t deep_tests, pyr_error *error);

#endif
