/* pyramid_depth and the other SQL functions, each of a run and a state. */
#ifndef TOOLS_EXTENSION_FUNCTIONS_H
#define TOOLS_EXTENSION_FUNCTIONS_H

#include "extension/host.h"

/* Returns SQLite's result code. */
int add_functions(sqlite3 *connection, host *owner);

#endif
