/* What a planned run is likely to take. A plan has bounds, which are quick to find and safe to
 * refuse by, but can be many times too large. A forecast rehearses the start of the run, which
 * shows how the layers grow and how fast this machine is. */
#ifndef PYR_SEARCH_FORECAST_H
#define PYR_SEARCH_FORECAST_H

#include "search/plan.h"

/* Takes a small part of the time that it foretells, or else a moment. It uses no disk, and no other
 * rank. The plan must fit. */
pyr_status pyr_forecast_make(pyr_forecast *forecast, const pyr_plan *plan, pyr_error *error);

#endif
