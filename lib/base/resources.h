/* What a piece of work may use, and how its caller follows it. */
#ifndef PYR_BASE_RESOURCES_H
#define PYR_BASE_RESOURCES_H

#include "base/error.h"
#include "base/memory.h"

/* ---- Hooks ----
 *
 * Calling a caller's hooks, which pyramid.h defines. Every function here accepts NULL for them. */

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

/* ---- Room for input ---- */

/* The memory of the program, SQLite's cache and the like, which no search may count on. */
#define PYR_RESERVED_MEMORY (10 * PYR_MIB)

typedef struct pyr_resources {
    const struct pyr_kernel *kernel;
    size_t threads;
    uint64_t memory;     /* for the whole process */
    const char *scratch; /* a folder for what does not fit in memory; NULL for none */
    pyr_hooks hooks;
    pyr_communicator *communicator; /* NULL for a process that works alone */
} pyr_resources;

/* The memory that input may take, with what is made of it. There is always room for a small file.
 * Here and in the next function, NULL stands for no limit. */
uint64_t pyr_room_for_input(const pyr_resources *resources);

/* PYR_LIMIT if so many bytes are more than that. `what` is for the message. */
pyr_status pyr_check_room(const pyr_resources *resources, uint64_t bytes, const char *what,
                          pyr_error *error);

#endif
