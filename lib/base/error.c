#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void pyr_error_set(pyr_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

PYR_PRINTF(2, 0) static void add_context(pyr_error *error, const char *format, va_list arguments) {
    const pyr_error cause = *error;
    pyr_error context;
    (void)vsnprintf(context.message, sizeof context.message, format, arguments);
    pyr_error_set(error, "%s: %s", context.message, cause.message);
}

void pyr_error_wrap(pyr_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_context(error, format, arguments);
    va_end(arguments);
}

pyr_status pyr_blame(pyr_status status, pyr_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (status != PYR_OK && status != PYR_CANCELLED && status != PYR_NO_MEMORY)
        add_context(error, format, arguments);
    va_end(arguments);
    return status;
}
