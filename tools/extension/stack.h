/* The library needs 1 MiB of stack, and the threads of some hosts have less. */
#ifndef TOOLS_EXTENSION_STACK_H
#define TOOLS_EXTENSION_STACK_H

#include "pyramid.h"

typedef pyr_status task(void *context, pyr_error *error);

/* Runs a task on this thread, since SQLite's connection is locked to it. If the thread has too
 * little stack left, the task runs on *spare, which is allocated if it is NULL. The caller frees
 * it. */
pyr_status run_with_enough_stack(void **spare, task *work, void *context, pyr_error *error);

#endif
