/* Running numbered tasks on several threads. The only code that knows OpenMP. */
#ifndef PYR_BASE_PARALLEL_H
#define PYR_BASE_PARALLEL_H

#include <stdatomic.h>

#include "base/error.h"

/* `worker` is below the thread count, and no two running tasks share it. */
typedef pyr_status pyr_task(void *context, size_t worker, size_t task, pyr_error *error);

typedef struct pyr_tasks {
    size_t count;
    pyr_task *work;
    /* Optional. Follows each task's work, on the same worker, one at a time and in task order. */
    pyr_task *commit;
    void *context;
} pyr_tasks;

/* Tasks start in order. After a failure no more start, and the first failure is returned. */
pyr_status pyr_parallel(const pyr_tasks *tasks, size_t threads, pyr_error *error);

/* For short and rare exclusion between tasks. A zeroed lock is open. */
typedef struct pyr_lock {
    atomic_bool held;
} pyr_lock;

void pyr_lock_take(pyr_lock *lock);
void pyr_lock_release(pyr_lock *lock);

#endif
