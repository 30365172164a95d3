/* What can be done instead of a plan that does not fit. */
#ifndef PYR_SEARCH_ADVICE_H
#define PYR_SEARCH_ADVICE_H

#include "search/plan.h"

/* The least depth to which the plan's job would not fit. The search ends past the job's own depth,
 * or at 1,000. */
pyr_status pyr_plan_first_misfit(size_t *depth, const pyr_plan *plan, pyr_error *error);

/* Says why the job does not fit, and which depths would. `subject` begins the message. Returns
 * PYR_LIMIT, unless it is stopped or fails itself. */
pyr_status pyr_plan_refuse(const pyr_plan *plan, const char *subject, pyr_error *error);

#endif
