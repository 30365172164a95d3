/* Running someone's solution on one instance, and judging what it does. */
#ifndef TOOLS_JUDGE_RUN_ATTEMPT_H
#define TOOLS_JUDGE_RUN_ATTEMPT_H

#include "base/json.h"
#include "judge/kit/verdict.h"
#include "judge/run/child.h"
#include "judge/trial.h"

typedef struct contestant {
    char **command;
    child_limits allowed;
} contestant;

/* A zeroed attempt may be made many times, and is then cleared. */
typedef struct attempt {
    child_result result;
    const char *code; /* AC, WA, TLE, MLE, OLE or RTE */
    verdict said;
    pyr_text input;
    pyr_text answer; /* the jury's */
} attempt;

/* Fails with PYR_DAMAGED if the jury's answer is not a solution, or is beaten. */
pyr_status make_attempt(attempt *run, const contestant *who, const instance *given,
                        const char *answer, const judge_context *judge, pyr_error *error);

static inline bool has_failed(const attempt *run) {
    return run->said.result != ACCEPTED;
}

/* Appends a line, after a line end, for each of the purpose, the input, the answer and what the
 * program wrote. Those that are empty are left out. */
void describe_attempt(pyr_text *text, const attempt *run, const char *purpose);

/* Adds the verdict, seconds, bytes and message. */
void add_attempt_to_json(json_t **object, const attempt *run);

void clear_attempt(attempt *run);

#endif
