#include "extension/host.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MILLISECONDS_PER_CHECK = 10, /* for an interrupt */
    IDLE_SHARE = 4 /* the handles that are not in use hold at most this part of the memory */
};

struct host {
    sqlite3 *connection;
    size_t users;
    open_run *idle; /* the latest to be given back comes first */

    /* Of the call that is under way. */
    bool entered;
    pthread_t caller;
    int64_t next_check;
    atomic_bool interrupted;
};

pyr_status refuse(pyr_status status, const char *message, pyr_error *error) {
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

/* Codes such as SQLITE_NOMEM and SQLITE_IOERR would roll the user's transaction back. */
int result_code(pyr_status status) {
    if (status == PYR_CANCELLED)
        return SQLITE_INTERRUPT;
    return status == PYR_LOCKED ? SQLITE_BUSY : SQLITE_ERROR;
}

const char *result_message(pyr_status status, const pyr_error *error) {
    return status == PYR_CANCELLED ? "interrupted" : error->message;
}

pyr_status argument_text(const char **text, sqlite3_value *argument, pyr_error *error) {
    *text = (const char *)sqlite3_value_text(argument);
    if (*text == NULL)
        return refuse(PYR_NO_MEMORY, "out of memory", error);
    if (strlen(*text) != (size_t)sqlite3_value_bytes(argument))
        return refuse(PYR_BAD_INPUT, "an argument holds a NUL character", error);
    return PYR_OK;
}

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
        free(run);
        run = next;
    }
}

void host_let_go(void *self) {
    host *shared = self;
    if (--shared->users > 0)
        return;
    close_runs(shared->idle);
    free(shared);
}

/* ---- Calls and interrupts ---- */

pyr_status host_enter(host *self, pyr_error *error) {
    if (self->entered)
        return refuse(PYR_INCOMPATIBLE, "reading the database leads back to this extension", error);
    self->entered = true;
    self->caller = pthread_self();
    atomic_store_explicit(&self->interrupted, false, memory_order_relaxed);
    return PYR_OK;
}

void host_leave(host *self) {
    self->entered = false;
}

static int64_t milliseconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Before version 3.41, the only way to learn of an interrupt is to run a statement and see it fail.
 * Only the caller's thread may do that, and it leaves word for the others. */
static bool is_interrupted(void *context) {
    host *self = context;
    if (pthread_equal(pthread_self(), self->caller) && milliseconds() >= self->next_check) {
        self->next_check = milliseconds() + MILLISECONDS_PER_CHECK;
        if (sqlite3_exec(self->connection, "SELECT 1", NULL, NULL, NULL) == SQLITE_INTERRUPT)
            self->interrupted = true;
    }
    return self->interrupted;
}

/* ---- Handles ---- */

/* A number that changes whenever any connection writes, or 0 if that cannot be told. The pragma has
 * SQLite look at the file, and the count of changes covers what is not yet committed. */
static uint64_t state_of(sqlite3 *connection) {
    unsigned version = 0;
    if (sqlite3_exec(connection, "PRAGMA main.data_version", NULL, NULL, NULL) != SQLITE_OK ||
        sqlite3_file_control(connection, "main", SQLITE_FCNTL_DATA_VERSION, &version) != SQLITE_OK)
        return 0;
    return (uint64_t)version << 32 | (uint32_t)sqlite3_total_changes(connection);
}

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
    const uint64_t state = state_of(self->connection);
    if (state != 0 && state == run->seen)
        return PYR_OK;
    pyr_run_info info = {0};
    pyr_status status = run->handle == NULL
                            ? pyr_open(&run->handle, NULL, &options, error)
                            : pyr_handle_set_rules(run->handle, NULL, run->name, error);
    if (status == PYR_OK)
        status = pyr_handle_run(&info, run->handle, error);
    if (status == PYR_OK && info.name == NULL)
        return refuse(PYR_BUSY, "another process has just removed the run", error);
    run->depth = info.depth;
    run->seen = state;
    return status;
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

pyr_status host_take(open_run **run, host *self, const char *name, bool checked, pyr_error *error) {
    const open_run *latest = self->idle;
    *run = take_idle(self, name);
    if (*run != latest)
        close_longest_idle(self);
    if (*run != NULL && checked)
        return PYR_OK;
    if (*run == NULL)
        *run = new_run(name);
    if (*run == NULL)
        return refuse(PYR_NO_MEMORY, "out of memory", error);
    const pyr_status status = bring_up_to_date(*run, self, error);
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
