/* Running a solution on every test in a folder. */
#ifndef TOOLS_JUDGE_RUN_STRESS_H
#define TOOLS_JUDGE_RUN_STRESS_H

#include "judge/run/attempt.h"

typedef struct stress_request {
    const char *folder;
    contestant who;   /* a limit of 0 is taken from the folder, or else from the contest */
    size_t random;    /* how many random instances follow the folder's tests */
    bool bound_given; /* otherwise the bound is the folder's */
    bool stop_early;
    bool json;
} stress_request;

/* Prints the table. Fails with PYR_UNSOLVABLE, and explains the first failure, if there is one. */
pyr_status stress(const stress_request *request, const judge_context *judge, pyr_error *error);

#endif
