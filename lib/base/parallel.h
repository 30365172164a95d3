/* Running numbered tasks on several threads. */
#ifndef PYR_BASE_PARALLEL_H
#define PYR_BASE_PARALLEL_H

#include "pyramid.h"

/* `thread` is below the thread count, and no two running tasks share it. The caller's is 0. */
typedef pyr_status pyr_task(void *context, size_t thread, size_t task, pyr_error *error);

typedef struct pyr_tasks {
    size_t count;
    pyr_task *work;
    /* Optional. Follows each task's work, on the same thread, one at a time and in task order. */
    pyr_task *commit;
    void *context;
    const pyr_hooks *hooks; /* optional; is asked before each task whether to stop */
    const char *activity;   /* optional; the share of tasks begun is reported under this name */
} pyr_tasks;

/* Tasks start in order. After a failure no more start, and the first failure is returned. If the
 * system refuses to start a thread, those that did start do all the work. */
pyr_status pyr_parallel(const pyr_tasks *tasks, size_t threads, pyr_error *error);

#endif
