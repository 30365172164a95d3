/* Estimating the layers beyond a partial run, by solving samples exactly. */
#ifndef PYR_SOLVE_ESTIMATE_H
#define PYR_SOLVE_ESTIMATE_H

#include "enumerate/plan.h"
#include "solve/solver.h"

/* In classes, with a confidence interval of 95%. */
typedef struct pyr_estimate {
    size_t depth;
    bool or_deeper;
    bool by_paths; /* and otherwise by uniformly random positions */
    double classes;
    double low;
    double high;
} pyr_estimate;

typedef struct pyr_estimate_plan {
    const pyr_analysis *analysis; /* must be counted */
    pyr_solver *solver;
    const uint64_t *layers; /* that are known */
    size_t depth;           /* of the last of those */
    size_t max_depth;       /* no position is solved past this */
    size_t samples;
    uint64_t seed;
    /* Optional. Is told of each sample; `depth` is 0 for the random positions. */
    void (*announce)(void *context, size_t depth, size_t done);
    void *context;
} pyr_estimate_plan;

/* `estimates` is an empty list. The last entry covers all greater depths. */
pyr_status pyr_estimate_layers(pyr_list *estimates, const pyr_estimate_plan *plan,
                               pyr_error *error);

#endif
