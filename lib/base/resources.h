/* What a piece of work may use. */
#ifndef PYR_BASE_RESOURCES_H
#define PYR_BASE_RESOURCES_H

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

/* The memory that input may take, with what is made of it. There is always room for a small file.
 * Here and in the next function, NULL stands for no limit. */
uint64_t pyr_room_for_input(const pyr_resources *resources);

/* PYR_LIMIT if so many bytes are more than that. `what` is for the message. */
pyr_status pyr_check_room(const pyr_resources *resources, uint64_t bytes, const char *what,
                          pyr_error *error);

/* What is left for each thread, when all of them search on their own at once. */
static inline pyr_resources pyr_resources_of_one_thread(const pyr_resources *all) {
    return (pyr_resources){.kernel = all->kernel,
                           .threads = 1,
                           .memory = all->memory / all->threads,
                           .hooks = pyr_hooks_silent(&all->hooks)};
}

#endif
