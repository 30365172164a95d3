/* Which run a name means. That may change between any two statements, in ways that SQLite does not
 * count as changes: a transaction is rolled back, the database is swapped, another is attached. */
#ifndef TOOLS_EXTENSION_IDENTITY_H
#define TOOLS_EXTENSION_IDENTITY_H

#include "extension/results.h"

/* The checksum of the main database's run with just this name. It covers the rules, the layers and
 * the table. 0 if there is no such run, or if it cannot be read. */
sqlite3_int64 checksum_of_run(sqlite3 *connection, const char *name);

/* What of a run an answer depends on. */
typedef enum reliance {
    ON_RULES,
    ON_RULES_AND_DEPTH
} reliance;

/* SQLite does not say which database a call stands in, or is qualified with. So this fails if
 * `given` means the run `name` in the main database, and a different run in an attached one. */
pyr_status require_one_meaning(sqlite3 *connection, const char *given, const char *name,
                               reliance relies, pyr_error *error);

#endif
