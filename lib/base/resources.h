/* What a piece of work may use. */
#ifndef PYR_BASE_RESOURCES_H
#define PYR_BASE_RESOURCES_H

#include "base/communicator.h"
#include "base/hooks.h"
#include "base/memory.h"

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

/* What is left for each thread, when all of them search on their own at once. */
static inline pyr_resources pyr_resources_of_one_thread(const pyr_resources *all) {
    return (pyr_resources){.kernel = all->kernel,
                           .threads = 1,
                           .memory = all->memory / all->threads,
                           .hooks = pyr_hooks_silent(&all->hooks)};
}

#endif
