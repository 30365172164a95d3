#ifdef __APPLE__
#define _XOPEN_SOURCE 700 /* for ucontext.h */
#define _DARWIN_C_SOURCE
#endif

#include "extension/host.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "base/machine.h"

/* ---- A stack of our own ----
 *
 * The library needs 1 MiB of stack, and the threads of some hosts have less. */

enum {
    NEEDED_BYTES = 3 << 19, /* for the library, and for SQLite beneath it */
    SPARE_BYTES = 8 << 20
};

typedef struct extent {
    uintptr_t lowest;
    size_t size; /* 0 if it is not known */
} extent;

static extent stack_of_this_thread(void) {
#ifdef __APPLE__
    const size_t size = pthread_get_stacksize_np(pthread_self());
    return (extent){(uintptr_t)pthread_get_stackaddr_np(pthread_self()) - size, size};
#else
    pthread_attr_t attributes;
    void *lowest = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        (void)pthread_attr_getstack(&attributes, &lowest, &size);
        (void)pthread_attr_destroy(&attributes);
    }
    return (extent){(uintptr_t)lowest, size};
#endif
}

/* A host's coroutine lies outside its thread's stack, and may have any room. */
static bool has_room(void) {
    static _Thread_local extent stack;
    if (stack.size == 0)
        stack = stack_of_this_thread();
    const uintptr_t room = (uintptr_t)__builtin_frame_address(0) - stack.lowest;
    return room >= NEEDED_BYTES && room <= stack.size;
}

/* makecontext cannot pass a pointer, so the task is handed over here. */
static _Thread_local struct handover {
    task *work;
    void *context;
    pyr_error *error;
    pyr_status status;
} handover;

static void run_handed_task(void) {
    handover.status = handover.work(handover.context, handover.error);
}

/* Runs a task on this thread, since SQLite's connection is locked to it. If the thread has too
 * little stack left, the task runs on *spare, which is allocated if it is NULL. The caller frees
 * it. */
static pyr_status run_with_enough_stack(void **spare, task *work, void *context, pyr_error *error) {
    if (has_room())
        return work(context, error);
    if (*spare == NULL)
        *spare = malloc(SPARE_BYTES);
    if (*spare == NULL)
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory");
    ucontext_t caller;
    ucontext_t callee;
    if (getcontext(&callee) != 0)
        return PYR_FAIL(error, PYR_LIMIT, "this thread has too little stack");
    callee.uc_stack = (stack_t){.ss_sp = *spare, .ss_size = SPARE_BYTES};
    callee.uc_link = &caller;
    makecontext(&callee, run_handed_task, 0);
    handover = (struct handover){.work = work, .context = context, .error = error};
    if (swapcontext(&caller, &callee) != 0)
        return PYR_FAIL(error, PYR_LIMIT, "this thread has too little stack");
    return handover.status;
}

/* ---- The connection ---- */

static const double SECONDS_PER_CHECK = 0.01; /* for an interrupt */

enum {
    IDLE_SHARE = 4 /* the handles that are not in use hold at most this part of the memory */
};

struct host {
    sqlite3 *connection;
    size_t users;
    open_run *idle; /* the latest to be given back comes first */
    void *spare_stack;

    /* Of the call that is under way. */
    bool entered;
    pthread_t caller;
    double next_check;
    sqlite3_stmt *probe; /* NULL until it is needed */
    atomic_bool interrupted;
};

/* ---- The host's life ---- */

host *host_new(sqlite3 *connection) {
    host *self = calloc(1, sizeof *self);
    if (self != NULL)
        *self = (host){.connection = connection, .users = 1};
    return self;
}

host *host_share(host *self) {
    self->users++;
    return self;
}

/* Closes a run and all that follow it. */
static void close_runs(open_run *run) {
    while (run != NULL) {
        open_run *next = run->next;
        pyr_close(run->handle);
        free(run->name);
        free(run->stored_name);
        free(run);
        run = next;
    }
}

void host_let_go(void *self) {
    host *shared = self;
    if (--shared->users > 0)
        return;
    close_runs(shared->idle);
    free(shared->spare_stack);
    free(shared);
}

/* ---- Calls and interrupts ---- */

pyr_status host_call(host *self, task *work, void *context, pyr_error *error) {
    if (self->entered)
        return PYR_FAIL(error, PYR_INCOMPATIBLE,
                        "reading the database leads back to this extension");
    self->entered = true;
    self->caller = pthread_self();
    atomic_store_explicit(&self->interrupted, false, memory_order_relaxed);
    const pyr_status status = run_with_enough_stack(&self->spare_stack, work, context, error);
    if (self->probe != NULL) /* it would prevent the connection's owner from closing it */
        (void)sqlite3_finalize(self->probe);
    self->probe = NULL;
    self->entered = false;
    return status;
}

/* The only way to learn of an interrupt, or of a time limit in the host's progress handler, is to
 * run a statement and see it fail. SQLite calls that handler after so many steps of one statement,
 * so this one takes some thousands, and is used again. */
static bool probe_is_stopped(host *self) {
    static const char sql[] = "WITH n(i) AS (VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9))"
                              " SELECT 1 FROM n a, n b, n c WHERE a.i + b.i + c.i = 0";
    int result = SQLITE_OK;
    if (self->probe == NULL)
        result = sqlite3_prepare_v2(self->connection, sql, -1, &self->probe, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_step(self->probe);
    (void)sqlite3_reset(self->probe);
    return result == SQLITE_INTERRUPT;
}

/* Only the caller's thread may run a statement, and it leaves word for the others. */
static bool is_interrupted(void *context) {
    host *self = context;
    if (pthread_equal(pthread_self(), self->caller) && pyr_machine_seconds() >= self->next_check) {
        self->next_check = pyr_machine_seconds() + SECONDS_PER_CHECK;
        if (probe_is_stopped(self))
            self->interrupted = true;
    }
    return self->interrupted;
}

/* ---- Handles ---- */

/* NULL if no idle handle has this name. */
static open_run *take_idle(host *self, const char *name) {
    for (open_run **link = &self->idle; *link != NULL; link = &(*link)->next) {
        open_run *run = *link;
        if (strcmp(run->name, name) == 0) {
            *link = run->next;
            run->next = NULL;
            return run;
        }
    }
    return NULL;
}

static void close_longest_idle(host *self) {
    uint64_t held = 0;
    for (open_run **link = &self->idle; *link != NULL; link = &(*link)->next) {
        const pyr_memory_use use = pyr_handle_memory((*link)->handle);
        held += use.held;
        if (held > use.allowed / IDLE_SHARE) {
            close_runs(*link);
            *link = NULL;
            return;
        }
    }
}

static pyr_status bring_up_to_date(open_run *run, host *self, pyr_error *error) {
    const pyr_options options = {.connection = self->connection,
                                 .run = run->name,
                                 .hooks = {.should_stop = is_interrupted, .context = self}};
    /* Opening comes first, since it checks that the tables are pyramid's. */
    if (run->handle == NULL)
        PYR_TRY(pyr_open(&run->handle, NULL, &options, error));
    const sqlite3_int64 checksum = checksum_of_run(self->connection, run->name);
    if (checksum != 0 && checksum == run->checksum)
        return PYR_OK;
    pyr_run_info info;
    PYR_TRY(pyr_handle_set_rules(run->handle, NULL, run->name, error));
    PYR_TRY(pyr_handle_run(&info, run->handle, error));
    if (info.name == NULL)
        return PYR_FAIL(error, PYR_BUSY, "another process has just removed the run");
    run->depth = info.depth;
    run->complete = info.complete;
    run->checksum = checksum;
    free(run->stored_name);
    run->stored_name = strdup(info.name);
    return run->stored_name != NULL ? PYR_OK : PYR_FAIL(error, PYR_NO_MEMORY, "out of memory");
}

static open_run *new_run(const char *name) {
    open_run *run = calloc(1, sizeof *run);
    if (run == NULL)
        return NULL;
    run->name = strdup(name);
    if (run->name != NULL)
        return run;
    free(run);
    return NULL;
}

pyr_status host_take(open_run **run, host *self, const char *name, reliance relies, bool checked,
                     pyr_error *error) {
    const open_run *latest = self->idle;
    *run = take_idle(self, name);
    if (*run != latest)
        close_longest_idle(self);
    if (*run != NULL && checked)
        return PYR_OK;
    if (*run == NULL)
        *run = new_run(name);
    if (*run == NULL)
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory");
    pyr_status status = bring_up_to_date(*run, self, error);
    if (status == PYR_OK)
        status = require_one_meaning(self->connection, name, (*run)->stored_name, relies, error);
    if (status != PYR_OK) {
        close_runs(*run);
        *run = NULL;
    }
    return status;
}

void host_give_back(host *self, open_run *run) {
    if (run == NULL)
        return;
    pyr_handle_end_listing(run->handle);
    run->next = self->idle;
    self->idle = run;
}
