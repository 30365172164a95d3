/* The threads are started here rather than by OpenMP, which ends the process when it cannot start
 * one. */
#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

#include "base/machine.h"
#include "base/resources.h"

enum {
    NANOSECONDS_PER_POLL = 10000000,
    YIELDS_BEFORE_SLEEP = 200,
    STACK_BYTES = 8 << 20 /* as much as a main thread usually has */
};

/* What the threads of one call share. */
typedef struct queue {
    const pyr_tasks *tasks;
    pyr_error *error;
    atomic_size_t helpers; /* threads that have taken a number, besides the caller's */
    atomic_size_t started;
    atomic_size_t committed;
    atomic_int status;
    pthread_mutex_t lock;
    pthread_cond_t helper_ended;
    size_t ended; /* helpers */
} queue;

/* A turn usually comes within microseconds, too soon to be worth blocking for. After a long wait
 * the other thread has most likely lost its core, and only sleeping lets it have this one. */
static void give_way(size_t tries) {
    if (tries < YIELDS_BEFORE_SLEEP)
        (void)sched_yield();
    else
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
}

static bool has_failed(queue *self) {
    return atomic_load(&self->status) != PYR_OK;
}

static pyr_status commit_in_turn(queue *self, size_t thread, size_t task, pyr_error *error) {
    for (size_t tries = 0; atomic_load(&self->committed) != task; tries++) {
        if (has_failed(self))
            return PYR_OK;
        give_way(tries);
    }
    PYR_TRY(self->tasks->commit(self->tasks->context, thread, task, error));
    atomic_store(&self->committed, task + 1);
    return PYR_OK;
}

static pyr_status run_task(queue *self, size_t thread, size_t task, pyr_error *error) {
    const pyr_tasks *tasks = self->tasks;
    const pyr_progress progress = {.activity = tasks->activity,
                                   .fraction = (double)task / (double)tasks->count};
    const bool reports = thread == 0 && tasks->activity != NULL;
    PYR_TRY(pyr_hooks_poll(tasks->hooks, reports ? &progress : NULL, error));
    PYR_TRY(tasks->work(tasks->context, thread, task, error));
    return tasks->commit != NULL ? commit_in_turn(self, thread, task, error) : PYR_OK;
}

static void work(queue *self, size_t thread) {
    pyr_error error;
    while (!has_failed(self)) {
        const size_t task = atomic_fetch_add(&self->started, 1);
        if (task >= self->tasks->count)
            return;
        const pyr_status status = run_task(self, thread, task, &error);
        int clean = PYR_OK;
        if (status != PYR_OK && atomic_compare_exchange_strong(&self->status, &clean, (int)status))
            *self->error = error;
    }
}

static void *help(void *context) {
    queue *self = context;
    work(self, 1 + atomic_fetch_add(&self->helpers, 1));
    (void)pthread_mutex_lock(&self->lock);
    self->ended++;
    (void)pthread_cond_signal(&self->helper_ended);
    (void)pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* Waits a moment at most, and tells whether so many helpers have ended. */
static bool have_ended(queue *self, size_t count) {
    struct timespec deadline = {0};
    (void)clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += NANOSECONDS_PER_POLL;
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    (void)pthread_mutex_lock(&self->lock);
    if (self->ended < count)
        (void)pthread_cond_timedwait(&self->helper_ended, &self->lock, &deadline);
    const bool ended = self->ended == count;
    (void)pthread_mutex_unlock(&self->lock);
    return ended;
}

/* Some hooks can learn of a request to stop only on the caller's thread, so it goes on asking them
 * for the helpers' sake. */
static void await_helpers(queue *self, const pthread_t *helpers, size_t count) {
    while (count > 0 && !have_ended(self, count))
        (void)pyr_hooks_should_stop(self->tasks->hooks);
    for (size_t i = 0; i < count; i++)
        (void)pthread_join(helpers[i], NULL);
}

/* Returns how many were started. */
static size_t start_helpers(pthread_t *helpers, size_t wanted, queue *self) {
    pthread_attr_t attributes;
    size_t count = 0;
    if (wanted == 0 || pthread_attr_init(&attributes) != 0)
        return 0;
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (count < wanted && pthread_create(&helpers[count], &attributes, help, self) == 0)
        count++;
    (void)pthread_attr_destroy(&attributes);
    return count;
}

pyr_status pyr_parallel(const pyr_tasks *tasks, size_t threads, pyr_error *error) {
    queue self = {.tasks = tasks,
                  .error = error,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .helper_ended = PTHREAD_COND_INITIALIZER};
    pthread_t helpers[PYR_MAX_THREADS];
    threads = PYR_MIN(threads, tasks->count);
    threads = PYR_MIN(threads, PYR_MAX_THREADS);
    const size_t count = start_helpers(helpers, threads > 0 ? threads - 1 : 0, &self);
    work(&self, 0);
    await_helpers(&self, helpers, count);
    return (pyr_status)atomic_load(&self.status);
}
