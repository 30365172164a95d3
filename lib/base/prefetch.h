/* Asking the processor for memory ahead of its use.
 *
 * GCC takes a function that only prefetches to have no effect, and drops the calls to it. The empty
 * statement in each of these is an effect that it has to keep. */
#ifndef PYR_BASE_PREFETCH_H
#define PYR_BASE_PREFETCH_H

#include "pyramid.h"

static inline void pyr_prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

/* Into the second level of the cache, for what would crowd the first. */
static inline void pyr_prefetch_far(const void *address) {
    __builtin_prefetch(address, 0, 2);
    __asm__ volatile("");
}

#endif
