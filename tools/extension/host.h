/* What the extension keeps for the connection that has loaded it: a handle on each run that has
 * been asked about, so that a table is read into memory once and not for every statement. */
#ifndef TOOLS_EXTENSION_HOST_H
#define TOOLS_EXTENSION_HOST_H

#include "extension/identity.h"
#include "extension/results.h"
#include "pyramid.h"

typedef pyr_status task(void *context, pyr_error *error);

typedef struct host host;

/* A handle on a run. It belongs to the host, or to the one function or cursor that has taken it. */
typedef struct open_run {
    char *name; /* as it was asked for */
    pyr_handle *handle;
    size_t depth; /* of the run's last layer */
    bool complete;
    char *stored_name;      /* its earliest */
    sqlite3_int64 checksum; /* when it was last read; 0 if that is not known */
    struct open_run *next;
} open_run;

/* A host is freed when its last user lets go. Its first is the caller. NULL if memory runs out. */
host *host_new(sqlite3 *connection);
host *host_share(host *self);
void host_let_go(void *self);

/* Runs a task that calls the library. */
pyr_status host_call(host *self, task *work, void *context, pyr_error *error);

/* Within a task: takes a handle on the run with this name. With `checked`, the running statement
 * has asked for this run before, so the database is not asked again. On failure *run is NULL. */
pyr_status host_take(open_run **run, host *self, const char *name, reliance relies, bool checked,
                     pyr_error *error);

/* Accepts NULL. */
void host_give_back(host *self, open_run *run);

/* ---- functions.c ---- */

/* Returns SQLite's result code. */
int add_functions(sqlite3 *connection, host *owner);

/* ---- states.c ---- */

/* Returns SQLite's result code. */
int add_states_table(sqlite3 *connection, host *owner);

#endif
