/* The table pyramid_states(run [, depth]): a row for every class. */
#ifndef TOOLS_EXTENSION_STATES_H
#define TOOLS_EXTENSION_STATES_H

#include "extension/host.h"
#include "extension/results.h"

/* Returns SQLite's result code. */
int add_states_table(sqlite3 *connection, host *owner);

#endif
