/* What pyramid-enumerate prints. */
#ifndef TOOLS_ENUMERATE_SHOW_H
#define TOOLS_ENUMERATE_SHOW_H

#include "enumerate/plan.h"
#include "puzzle/catalogue/description.h"
#include "store/run.h"

typedef struct run_summary {
    const char *name;
    const pyr_analysis *analysis;
    const pyr_description *description;
    const pyr_job *job;
} run_summary;

/* Each appends text, or members of a JSON object that has been opened. */
void show_counts(pyr_text *text, const run_summary *run, bool json);
void show_plan(pyr_text *text, const run_summary *run, const pyr_plan *plan, bool json);
void show_layers(pyr_text *text, const run_summary *run, const pyr_run *stored, bool json);

/* Says why a job does not fit, and which depths would. Fails with PYR_LIMIT. */
pyr_status refuse_job(const run_summary *run, const pyr_plan *plan, pyr_error *error);

void show_repaints(pyr_text *text, bool json);

#endif
