/* pyramid.so, the SQLite extension: a front end on pyramid.h. */
#include "extension/host.h"

SQLITE_EXTENSION_INIT1

enum {
    OLDEST_SQLITE = 3033000 /* the first that knows the name sqlite_schema */
};

/* SQLite finds this function by the name of the file. */
__attribute__((visibility("default"))) int sqlite3_pyramid_init(sqlite3 *connection, char **message,
                                                                const sqlite3_api_routines *api);

int sqlite3_pyramid_init(sqlite3 *connection, char **message, const sqlite3_api_routines *api) {
    SQLITE_EXTENSION_INIT2(api)
    if (sqlite3_libversion_number() < OLDEST_SQLITE) {
        *message = sqlite3_mprintf("pyramid needs SQLite 3.33 or later, and this is %s",
                                   sqlite3_libversion());
        return SQLITE_ERROR;
    }
    host *owner = host_new(connection);
    if (owner == NULL)
        return SQLITE_NOMEM;
    int result = add_functions(connection, owner);
    if (result == SQLITE_OK)
        result = add_states_table(connection, owner);
    host_let_go(owner);
    return result;
}
