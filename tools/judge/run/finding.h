/* Writing and printing what `hack` finds. */
#ifndef TOOLS_JUDGE_RUN_FINDING_H
#define TOOLS_JUDGE_RUN_FINDING_H

#include "judge/run/hack.h"
#include "judge/run/shrink.h"

typedef enum resource {
    TIME,
    MEMORY,
    RESOURCES
} resource;

/* The instance on which the program has used most of a resource. */
typedef struct dearest {
    candidate held;
    double used; /* seconds or bytes */
} dearest;

typedef struct findings {
    size_t runs; /* of the program */
    bool found;
    candidate breaker;
    size_t first_depth; /* of the breaker, before it was shrunk */
    attempt failure;    /* on the breaker */
    dearest most[RESOURCES];
} findings;

/* Refuses a folder that could not take a test. */
pyr_status check_hack_folder(const char *folder, pyr_error *error);

/* A new test takes the first free name, so that nothing is overwritten. */
pyr_status report_findings(const findings *all, const hack_request *request, const contest *rules,
                           pyr_error *error);

#endif
