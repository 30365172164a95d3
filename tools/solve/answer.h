/* How pyramid-solve prints the answer for one position. */
#ifndef TOOLS_SOLVE_ANSWER_H
#define TOOLS_SOLVE_ANSWER_H

#include "pyramid.h"

typedef struct answer_style {
    bool json;
    bool all;
    bool count;
    bool depth;
    bool batch;
    bool fast;
} answer_style;

/* The handle has just solved the position. */
pyr_status print_answer(pyr_handle *handle, const char *state, const pyr_solution *answer,
                        const answer_style *style, pyr_error *error);

/* It has just failed to, with this status and `error`. Adds the re-paint and the proven bound to
 * the message, and returns the status. A batch gets a line, to keep its output in step. */
pyr_status print_refusal(pyr_status status, const pyr_handle *handle, const char *state,
                         const pyr_solution *answer, const answer_style *style, pyr_error *error);

/* Says on standard error where an answer came from. */
void explain_answer(const pyr_solution *answer, double seconds);

#endif
