/* The table pyramid_states(run [, depth]): a row for every class. */
#ifndef TOOLS_EXTENSION_STATES_H
#define TOOLS_EXTENSION_STATES_H

#include "extension/host.h"
#include "extension/results.h"

/* ---- Constraints ----
 *
 * The constraints on pyramid_states that cut its work short. SQLite offers them when it plans a
 * statement, and gives their values when it runs it. */

/* The last two are hidden, and take the arguments. */
typedef enum column {
    STATE_COLUMN,
    DEPTH_COLUMN,
    RUN_COLUMN,
    LAYER_COLUMN
} column;

/* ---- The virtual table ---- */

/* Returns SQLite's result code. */
int add_states_table(sqlite3 *connection, host *owner);

#endif
