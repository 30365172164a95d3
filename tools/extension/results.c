#include "extension/results.h"

#include <string.h>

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
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory");
    if (strlen(*text) != (size_t)sqlite3_value_bytes(argument))
        return PYR_FAIL(error, PYR_BAD_INPUT, "an argument holds a NUL character");
    return PYR_OK;
}

pyr_status status_of(int result, sqlite3 *connection, pyr_error *error) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return PYR_OK;
    if (result == SQLITE_INTERRUPT)
        return PYR_FAIL(error, PYR_CANCELLED, "interrupted");
    return PYR_FAIL(error, result == SQLITE_BUSY ? PYR_LOCKED : PYR_IO, "%s",
                    sqlite3_errmsg(connection));
}
