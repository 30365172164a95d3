/* Running someone's program under limits. This is no sandbox: it guards against accidents. */
#ifndef TOOLS_JUDGE_CHILD_H
#define TOOLS_JUDGE_CHILD_H

#include "base/text.h"
#include "base/watch.h"

typedef struct allowance {
    double seconds; /* of processor time; twice as much may pass on the clock */
    uint64_t bytes; /* resident, in the program and its children together */
    size_t output_bytes;
} allowance;

typedef enum ending {
    EXITED,
    CRASHED, /* by a signal, or with a status other than 0 */
    OUT_OF_TIME,
    OUT_OF_MEMORY,
    FLOODED
} ending;

typedef struct conduct {
    ending end;
    int wait_status;
    double seconds;
    uint64_t bytes;
    pyr_text output;
    pyr_text complaints; /* the start of its standard error */
} conduct;

/* Whatever happens, the program and every process that it started are gone on return. The texts
 * are reset first. */
pyr_status run_child(conduct *seen, char **command, const char *input, const allowance *allowed,
                     const pyr_watch *watch, pyr_error *error);

#endif
