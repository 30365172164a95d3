/* Passing values and failures between SQLite and the library. */
#ifndef TOOLS_EXTENSION_RESULTS_H
#define TOOLS_EXTENSION_RESULTS_H

#include <sqlite3ext.h>

#include "base/error.h"
#include "base/memory.h"

SQLITE_EXTENSION_INIT3

/* An argument's text. PYR_BAD_INPUT if part of it would be lost. It must not be NULL. */
pyr_status argument_text(const char **text, sqlite3_value *argument, pyr_error *error);

/* The result code and the message with which SQLite is told of a failure. */
int result_code(pyr_status status);
const char *result_message(pyr_status status, const pyr_error *error);

/* The other way: the status for the result of a statement. */
pyr_status status_of(int result, sqlite3 *connection, pyr_error *error);

#endif
