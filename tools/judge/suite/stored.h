/* Tests from the deepest positions of a stored run. */
#ifndef TOOLS_JUDGE_SUITE_STORED_H
#define TOOLS_JUDGE_SUITE_STORED_H

#include "judge/trial.h"

/* Appends the run's `count` deepest positions as unproven trials, the deepest first, and fixes the
 * context's re-paint to the run's. With `bound_given` they are within the context's bound;
 * otherwise the bound becomes their greatest stored depth. */
pyr_status read_stored(pyr_list *trials, judge_context *judge, const char *run, size_t count,
                       bool bound_given, pyr_error *error);

/* Solves them by the contest's rules, which may take fewer moves than the run's did. Unless
 * `bound_given`, the bound becomes their greatest depth. */
pyr_status prove_stored(pyr_list *trials, judge_context *judge, bool bound_given, pyr_error *error);

#endif
