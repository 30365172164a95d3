/* Estimating the layers beyond a partial run, by solving samples exactly. */
#ifndef PYR_SOLVE_ESTIMATE_H
#define PYR_SOLVE_ESTIMATE_H

#include "solve/solver.h"

/* In classes, with a confidence interval of 95%. */
typedef struct pyr_estimate {
    size_t depth;
    bool or_deeper;
    enum {
        PYR_BY_POSITIONS, /* uniformly random ones */
        PYR_BY_PATHS,
        PYR_BY_TREND /* no position hit the layer, so they give only its interval */
    } method;
    double classes;
    double low;
    double high;
} pyr_estimate;

static inline const char *pyr_estimate_method(const pyr_estimate *estimate) {
    static const char *const names[] = {
        [PYR_BY_POSITIONS] = "positions", [PYR_BY_PATHS] = "paths", [PYR_BY_TREND] = "trend"};
    return names[estimate->method];
}

typedef struct pyr_sampling {
    size_t samples;
    size_t max_depth; /* no position is solved past this */
    uint64_t seed;
} pyr_sampling;

/* `known` gives the layers that have been counted, and needs no parts. `stored` is a table to solve
 * with, or NULL. `estimates` is an empty list; its last entry will cover all greater depths.
 * PYR_GAVE_UP if the group is too large to draw positions from. */
pyr_status pyr_estimate_layers(pyr_list *estimates, pyr_analysis *analysis, const pyr_table *known,
                               const pyr_table *stored, const pyr_sampling *sampling,
                               const pyr_resources *resources, pyr_error *error);

#endif
