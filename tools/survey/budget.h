/* What a survey will cost, kind by kind and in all. */
#ifndef TOOLS_SURVEY_BUDGET_H
#define TOOLS_SURVEY_BUDGET_H

#include "api/handle.h"
#include "enumerate/forecast.h"
#include "store/findings.h"

typedef struct budget {
    size_t kinds;
    size_t finished; /* of those: the kinds that will be complete */
    size_t stored;   /* and those that need no work */
    pyr_forecast total;
    pyr_list sources; /* the kinds that would be computed */
    pyr_pool pool;
} budget;

budget empty_budget(void);
void clear_budget(budget *self);

/* Prints the forecast for the job on the handle's rules, and adds it to the budget. */
pyr_status budget_kind(budget *self, pyr_handle *handle, const pyr_job *job,
                       const pyr_surveyed *kind, bool json, pyr_error *error);

pyr_status print_budget(const budget *self, pyr_error *error);

#endif
