/* Deciding, before an enumeration starts, which engine will do it and whether it fits. */
#ifndef PYR_ENUMERATE_PLAN_H
#define PYR_ENUMERATE_PLAN_H

#include "base/machine.h"
#include "engine/engine.h"
#include "puzzle/pairs.h"
#include "table/split.h"

#define PYR_TO_THE_END SIZE_MAX

typedef enum pyr_method {
    PYR_AUTO,
    PYR_DENSE,
    PYR_SPARSE
} pyr_method;

const char *pyr_method_name(pyr_method method);

/* What a user asks of an enumeration. */
typedef struct pyr_job {
    size_t max_depth;
    bool tabled;
    pyr_method method;
    size_t hardest; /* the most positions to keep from the deepest layer */
    size_t samples; /* and from each of the others */
    uint64_t seed;
    pyr_resources resources;
    pyr_disk store_disk;
    pyr_disk scratch_disk;
} pyr_job;

/* All that can be known about a problem without searching. Must not be moved. */
typedef struct pyr_analysis {
    const pyr_problem *problem;
    pyr_orbit orbit;
    bool counted;   /* false if the group was too large to analyse */
    uint64_t total; /* as in pyr_engine_setup */
    pyr_codec codec;
    pyr_pairs pairs;
    pyr_split split;
} pyr_analysis;

/* Clear the analysis even if this fails. */
pyr_status pyr_analysis_init(pyr_analysis *analysis, const pyr_problem *problem, pyr_error *error);
void pyr_analysis_clear(pyr_analysis *analysis);

typedef struct pyr_plan {
    pyr_method method; /* never PYR_AUTO */
    pyr_cost cost;
    size_t depth;         /* that the search is expected to reach */
    uint64_t async_bytes; /* of that memory, for parts on their way to the store (async sink.h) */
    bool fits_memory;
    bool fits_disk;
} pyr_plan;

/* Fails only if the job insists on an engine that cannot take this problem. */
pyr_status pyr_plan_make(pyr_plan *plan, const pyr_analysis *analysis, const pyr_job *job,
                         pyr_error *error);

static inline bool pyr_plan_fits(const pyr_plan *plan) {
    return plan->fits_memory && plan->fits_disk;
}

/* The job as an engine sees it, without a sink. */
pyr_engine_setup pyr_job_setup(const pyr_job *job, const pyr_analysis *analysis);

/* Whether a job's last layer, of at most `size`, has to be kept in order to sample it. */
bool pyr_job_keeps_last(const pyr_job *job, uint64_t total, double size);

#endif
