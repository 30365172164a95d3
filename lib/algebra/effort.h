/* A budget for work on a group. It counts points pulled, not time, so every machine gives up at the
 * same place. */
#ifndef PYR_ALGEBRA_EFFORT_H
#define PYR_ALGEBRA_EFFORT_H

#include "pyramid.h"

typedef struct pyr_effort {
    uint64_t whole;
    uint64_t left;
    uint64_t most_bytes;    /* that a chain may hold */
    const pyr_hooks *hooks; /* may be NULL */
} pyr_effort;

static inline pyr_effort pyr_effort_of(uint64_t budget, const pyr_hooks *hooks) {
    return (pyr_effort){.whole = budget, .left = budget, .most_bytes = UINT64_MAX, .hooks = hooks};
}

/* Some seconds' worth. */
pyr_effort pyr_effort_usual(const pyr_hooks *hooks);

/* Takes `work` from the budget, and polls the hooks now and then. PYR_GAVE_UP if it runs out. */
pyr_status pyr_spend(pyr_effort *effort, uint64_t work, pyr_error *error);

#endif
