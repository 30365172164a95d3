/* Making an instance by a recipe. A draft is an instance that is built backward from some moves. It
 * becomes a test if the solver finds that no fewer will do, and it meets the recipe's demands. */
#ifndef TOOLS_JUDGE_SUITE_DRAFT_H
#define TOOLS_JUDGE_SUITE_DRAFT_H

#include "judge/suite/coverage.h"
#include "judge/suite/recipe.h"
#include "judge/trial.h"

typedef struct drafting {
    const recipe *kind;
    size_t depth;
    const coverage *covered; /* the draft is chosen to add to this; or NULL */
    const judge_context *judge;
    pyr_random *random;
} drafting;

/* The recipe's own depth, or else `top`. */
size_t depth_wanted(const recipe *kind, size_t top);

/* False if the recipe cannot make a test of that depth. */
bool has_room_for(const recipe *kind, size_t depth);

/* Tries one draft. If it *passes, the trial is proven. */
pyr_status try_draft(bool *passes, trial *made, const drafting *request, pyr_error *error);

/* ---- choice.c ---- */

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
