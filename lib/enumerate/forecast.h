/* What a planned run is likely to take. A plan has bounds, which are quick to find and safe to
 * refuse by, but can be many times too large. A forecast rehearses the start of the run, which
 * shows how the layers grow and how fast this machine is. */
#ifndef PYR_ENUMERATE_FORECAST_H
#define PYR_ENUMERATE_FORECAST_H

#include "base/json.h"
#include "enumerate/plan.h"

typedef struct pyr_forecast {
    pyr_cost cost;     /* on each rank */
    double checkpoint; /* the bytes of the largest checkpoint file; 0 if there will be none */
    double seconds;
} pyr_forecast;

/* Takes a small part of the time that it foretells, or else a moment. It uses no disk, and no other
 * rank. The plan must fit. */
pyr_status pyr_forecast_make(pyr_forecast *forecast, const pyr_plan *plan, pyr_error *error);

/* Such as "about 35 s, 2.1 GiB of memory". */
void pyr_forecast_write(pyr_text *text, const pyr_forecast *forecast);

/* NULL if there is no memory. */
json_t *pyr_forecast_json(const pyr_forecast *forecast);

#endif
