/* How a caller follows long work, and stops it. */
#ifndef PYR_BASE_HOOKS_H
#define PYR_BASE_HOOKS_H

#include <stdbool.h>

#include "base/error.h"

typedef struct pyr_progress {
    size_t depth;    /* the layer being built, or the length being tried */
    double fraction; /* of that step */
    double done;     /* states generated or probed in that step */
} pyr_progress;

/* Either function may be NULL. They are called by one thread at a time. */
typedef struct pyr_hooks {
    void (*report)(void *context, const pyr_progress *progress);
    bool (*should_stop)(void *context);
    void *context;
} pyr_hooks;

/* Reports progress, if there is any to report, and fails with PYR_CANCELLED if asked to stop. */
pyr_status pyr_hooks_poll(const pyr_hooks *hooks, const pyr_progress *progress, pyr_error *error);

#endif
