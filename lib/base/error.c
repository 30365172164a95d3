#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void pyr_error_set(pyr_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void pyr_error_wrap(pyr_error *error, const char *format, ...) {
    const pyr_error cause = *error;
    pyr_error context;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context.message, sizeof context.message, format, arguments);
    va_end(arguments);
    pyr_error_set(error, "%s: %s", context.message, cause.message);
}
