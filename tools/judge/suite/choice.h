/* Choosing the tests for one bound on the moves: a subtask's, or a whole problem's. */
#ifndef TOOLS_JUDGE_SUITE_CHOICE_H
#define TOOLS_JUDGE_SUITE_CHOICE_H

#include "judge/trial.h"

typedef struct choice_request {
    size_t count;
    int top; /* the depth of the deepest tests that are drafted */
    size_t subtask;
    uint64_t stream; /* requests with different streams draw different instances */
    bool with_sample;
    bool with_worst;
    const pyr_list *stored; /* of proven trials, to be taken first; or NULL */
} choice_request;

/* Appends tests that the list lacks. There are fewer than asked if the problem has no more. */
pyr_status choose_tests(pyr_list *tests, const choice_request *request, const judge_context *judge,
                        pyr_error *error);

#endif
