/* Calling a caller's hooks, which pyramid.h defines. Every function here accepts NULL for them. */
#ifndef PYR_BASE_HOOKS_H
#define PYR_BASE_HOOKS_H

#include "base/error.h"

bool pyr_hooks_should_stop(const pyr_hooks *hooks);

/* Describes a stop that was asked for, and returns PYR_CANCELLED. */
pyr_status pyr_stopped(pyr_error *error);

/* Reports progress unless it is NULL, and fails with PYR_CANCELLED if asked to stop. */
pyr_status pyr_hooks_poll(const pyr_hooks *hooks, const pyr_progress *progress, pyr_error *error);

void pyr_hooks_notice(const pyr_hooks *hooks, const char *format, ...) PYR_PRINTF(2, 3);

/* Hooks that only stop, for work that is a small part of what is being reported, or that several
 * threads do at once. */
pyr_hooks pyr_hooks_silent(const pyr_hooks *hooks);

/* Work that is worth finishing is given a little longer after a request to stop. Set the first two
 * members. */
typedef struct pyr_grace {
    const pyr_hooks *hooks;
    double seconds;
    _Atomic double deadline; /* 0 until the request has been seen */
} pyr_grace;

/* Silent hooks that stop only when the grace has run out. */
pyr_hooks pyr_hooks_with_grace(pyr_grace *grace);

#endif
