/* Searching for an instance that someone's solution fails on. */
#ifndef TOOLS_JUDGE_RUN_HACK_H
#define TOOLS_JUDGE_RUN_HACK_H

#include "judge/run/attempt.h"

typedef struct hack_request {
    const char *folder; /* for what is found */
    contestant who;
    double seconds;    /* for the whole search */
    bool keep_dearest; /* if nothing fails, write the instances that took most time and memory */
    bool json;
} hack_request;

/* Prints what it finds. Fails with PYR_UNSOLVABLE if that is an instance that the program fails. */
pyr_status hack(const hack_request *request, const judge_context *judge, pyr_error *error);

#endif
