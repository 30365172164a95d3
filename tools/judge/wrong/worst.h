/* Searching for the instances that cost each approach most. */
#ifndef TOOLS_JUDGE_WORST_H
#define TOOLS_JUDGE_WORST_H

#include "judge/wrong/wrong.h"

enum {
    DEEPEST_MEASURED = 12
};

/* The worst instance for one approach by one measure. */
typedef struct worst_case {
    uint64_t score; /* 0 if the approach is not measured that way */
    trial made;
    /* Among the random instances. */
    size_t beaten; /* how many cost strictly less */
    uint64_t median;
    uint64_t most;
} worst_case;

typedef struct worst_cases {
    worst_case best[APPROACHES][MEASURES];
    size_t sampled;
    size_t recalled; /* from the database */
} worst_cases;

/* Draws `sample` random instances at the bound, and climbs `steps` steps for each approach. The
 * sample and the stored cases compete too, so a result is never below any of them. */
pyr_status find_worst(worst_cases *found, const judge_context *judge, size_t sample, size_t steps,
                      pyr_error *error);

pyr_status store_worst_cases(const worst_cases *found, const judge_context *judge, size_t steps,
                             pyr_error *error);

pyr_status print_worst_cases(const worst_cases *found, int max_moves, bool json, pyr_error *error);

#endif
