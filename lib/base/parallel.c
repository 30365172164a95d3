#include "base/parallel.h"

#include <sched.h>
#include <stdbool.h>
#include <time.h>

#include "base/memory.h"

enum {
    YIELDS_BEFORE_SLEEP = 200
};

typedef struct team {
    const pyr_tasks *tasks;
    pyr_error *error;
    atomic_size_t workers;
    atomic_size_t finished;
    atomic_size_t started;
    atomic_size_t committed;
    atomic_int status;
} team;

/* After a long wait the other thread has most likely lost its core. Yielding keeps this core busy,
 * and only sleeping lets the system hand it over. */
static void give_way(size_t tries) {
    if (tries < YIELDS_BEFORE_SLEEP)
        (void)sched_yield();
    else
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
}

static bool has_failed(team *crew) {
    return atomic_load(&crew->status) != PYR_OK;
}

static pyr_status commit_in_turn(team *crew, size_t worker, size_t task, pyr_error *error) {
    for (size_t tries = 0; atomic_load(&crew->committed) != task; tries++) {
        if (has_failed(crew))
            return PYR_OK;
        give_way(tries);
    }
    PYR_TRY(crew->tasks->commit(crew->tasks->context, worker, task, error));
    atomic_store(&crew->committed, task + 1);
    return PYR_OK;
}

static void work(team *crew) {
    (void)atomic_load(&crew->workers); /* for ThreadSanitizer: see work_together */
    const size_t worker = atomic_fetch_add(&crew->workers, 1);
    const pyr_tasks *tasks = crew->tasks;
    pyr_error error;
    while (!has_failed(crew)) {
        const size_t task = atomic_fetch_add(&crew->started, 1);
        if (task >= tasks->count)
            break;
        pyr_status status = tasks->work(tasks->context, worker, task, &error);
        if (status == PYR_OK && tasks->commit != NULL)
            status = commit_in_turn(crew, worker, task, &error);
        int clean = PYR_OK;
        if (status != PYR_OK && atomic_compare_exchange_strong(&crew->status, &clean, (int)status))
            *crew->error = error;
    }
    atomic_fetch_add(&crew->finished, 1);
}

/* ThreadSanitizer cannot see into OpenMP, so it is shown the start and the end through atomics. */
__attribute__((no_sanitize("thread"))) static void work_together(team *crew, int size) {
#ifdef _OPENMP
#pragma omp parallel num_threads(size) if (size > 1)
#endif
    work(crew);
    (void)size;
}

pyr_status pyr_parallel(const pyr_tasks *tasks, size_t threads, pyr_error *error) {
    team crew = {.tasks = tasks, .error = error};
    atomic_store(&crew.workers, 0);
    work_together(&crew, (int)PYR_MAX(1, PYR_MIN(threads, tasks->count)));
    (void)atomic_load(&crew.finished);
    return (pyr_status)atomic_load(&crew.status);
}

void pyr_lock_take(pyr_lock *lock) {
    for (size_t tries = 0; atomic_exchange(&lock->held, true); tries++)
        give_way(tries);
}

void pyr_lock_release(pyr_lock *lock) {
    atomic_store(&lock->held, false);
}
