/* What the extension keeps for the connection that has loaded it: a handle on each run that has
 * been asked about, so that a table is read into memory once and not for every statement. */
#ifndef TOOLS_EXTENSION_HOST_H
#define TOOLS_EXTENSION_HOST_H

#include <sqlite3ext.h>

#include "pyramid.h"

SQLITE_EXTENSION_INIT3

typedef struct host host;

/* A handle on a run. It belongs to the host, or to the one function or cursor that has taken it. */
typedef struct open_run {
    char *name; /* as it was asked for */
    pyr_handle *handle;
    size_t depth;  /* of the run's last layer */
    uint64_t seen; /* the state of the database when the run was last read */
    struct open_run *next;
} open_run;

/* A host is freed when its last user lets go. Its first is the caller. NULL if memory runs out. */
host *host_new(sqlite3 *connection);
host *host_share(host *self);
void host_let_go(void *self);

/* Whatever calls the library does so between these two, on the thread that SQLite called it on.
 * After a failure of the first, there is nothing to leave. */
pyr_status host_enter(host *self, pyr_error *error);
void host_leave(host *self);

/* Takes a handle on the run with this name. With `checked`, the running statement has asked for
 * this run before, so the database is not asked whether it has changed. On failure *run is NULL. */
pyr_status host_take(open_run **run, host *self, const char *name, bool checked, pyr_error *error);

/* Accepts NULL. */
void host_give_back(host *self, open_run *run);

/* An argument's text. PYR_BAD_INPUT if part of it would be lost. It must not be NULL. */
pyr_status argument_text(const char **text, sqlite3_value *argument, pyr_error *error);

/* Puts a message in `error`, and returns `status`. */
pyr_status refuse(pyr_status status, const char *message, pyr_error *error);

/* The result code and the message with which SQLite is told of a failure. */
int result_code(pyr_status status);
const char *result_message(pyr_status status, const pyr_error *error);

#endif
