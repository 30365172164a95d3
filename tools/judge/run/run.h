/* Running other people's programs. */
#ifndef TOOLS_JUDGE_RUN_RUN_H
#define TOOLS_JUDGE_RUN_RUN_H

#include "base/json.h"
#include "base/text.h"
#include "judge/kit/verdict.h"
#include "judge/trial.h"

/* ---- child.c ----
 *
 * Running someone's program under limits. This is no sandbox: it guards against accidents. */

typedef struct child_limits {
    double seconds; /* of processor time; twice as much may pass on the clock */
    uint64_t bytes; /* resident, in the program and its children together */
    size_t output_bytes;
} child_limits;

typedef enum child_ending {
    EXITED,
    CRASHED, /* by a signal, or with a status other than 0 */
    OUT_OF_TIME,
    OUT_OF_MEMORY,
    FLOODED
} child_ending;

typedef struct child_result {
    child_ending end;
    int wait_status;
    double seconds;
    uint64_t bytes;
    pyr_text output;
    pyr_text errors; /* the start of its standard error */
} child_result;

/* `input` is the text of its standard input. Whatever happens, the program and every process that
 * it started are gone on return. The result's texts are reset first. */
pyr_status run_child(child_result *result, char **command, const char *input,
                     const child_limits *allowed, const pyr_hooks *hooks, pyr_error *error);

void clear_child_result(child_result *result);

/* ---- attempt.c ---- */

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

/* ---- stress.c ---- */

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

/* ---- hack.c ----
 *
 * Searching for an instance that someone's solution fails on. */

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
