/* The constraints on pyramid_states that cut its work short. SQLite offers them when it plans a
 * statement, and gives their values when it runs it. */
#ifndef TOOLS_EXTENSION_CONSTRAINTS_H
#define TOOLS_EXTENSION_CONSTRAINTS_H

#include "extension/results.h"

/* The last two are hidden, and take the arguments. */
typedef enum column {
    STATE_COLUMN,
    DEPTH_COLUMN,
    RUN_COLUMN,
    LAYER_COLUMN
} column;

/* The table's xBestIndex. The plan that it makes is a letter for each value. */
int choose_constraints(sqlite3_vtab *table, sqlite3_index_info *offer);

/* The rows that a plan asks for. Its texts last as long as the values do. */
typedef struct wanted_rows {
    bool none;
    const char *run;
    const char *state; /* or NULL for any */
    size_t layer;      /* the second argument, or PYR_ANY_DEPTH */
    size_t first_depth;
    size_t last_depth;
} wanted_rows;

pyr_status read_constraints(wanted_rows *wanted, const char *plan, sqlite3_value **values,
                            pyr_error *error);

/* The greatest depth that the argument or a constraint asks for by its number. */
size_t deepest_named(const wanted_rows *wanted);

#endif
