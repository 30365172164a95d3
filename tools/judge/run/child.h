/* Running someone's program under limits. This is no sandbox: it guards against accidents. */
#ifndef TOOLS_JUDGE_CHILD_H
#define TOOLS_JUDGE_CHILD_H

#include "base/text.h"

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

#endif
