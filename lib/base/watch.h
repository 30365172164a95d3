/* How a caller follows long work, and stops it. */
#ifndef PYR_BASE_WATCH_H
#define PYR_BASE_WATCH_H

#include <stdbool.h>

#include "base/error.h"

typedef struct pyr_progress {
    size_t depth;    /* the layer being built, or the length being tried */
    double fraction; /* of that step */
    double done;     /* states generated or probed in that step */
} pyr_progress;

/* Either function may be NULL. They are called by one thread at a time. */
typedef struct pyr_watch {
    void (*report)(void *context, const pyr_progress *progress);
    bool (*wants_stop)(void *context);
    void *context;
} pyr_watch;

/* Reports progress, if there is any to report, and fails with PYR_CANCELLED if asked to stop. */
pyr_status pyr_watch_poll(const pyr_watch *watch, const pyr_progress *progress, pyr_error *error);

#endif
