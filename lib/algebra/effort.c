#include "algebra/effort.h"

#include "base/hooks.h"

static const uint64_t USUAL_EFFORT = 20000000000U;
static const uint64_t EFFORT_PER_POLL = 1 << 24;

pyr_effort pyr_effort_usual(const pyr_hooks *hooks) {
    return pyr_effort_of(USUAL_EFFORT, hooks);
}

pyr_status pyr_spend(pyr_effort *effort, uint64_t work, pyr_error *error) {
    const uint64_t before = effort->left;
    if (work > before)
        return PYR_FAIL(error, PYR_GAVE_UP, "the group is too large to analyse in reasonable time");
    effort->left -= work;
    if (before / EFFORT_PER_POLL == effort->left / EFFORT_PER_POLL)
        return PYR_OK;
    const pyr_progress progress = {.activity = "analysing the group",
                                   .fraction = 1 - (double)effort->left / (double)effort->whole};
    return pyr_hooks_poll(effort->hooks, &progress, error);
}
