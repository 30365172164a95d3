/* Describing failures and passing them up. */
#ifndef PYR_BASE_ERROR_H
#define PYR_BASE_ERROR_H

#include "pyramid.h"

#define PYR_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Writes the message into `error`, and has the value `status`. */
#define PYR_FAIL(error, status, ...) (pyr_error_set((error), __VA_ARGS__), (status))

/* Returns from the calling function unless `call` succeeds. */
#define PYR_TRY(call)                                                                              \
    do {                                                                                           \
        const pyr_status tried = (call);                                                           \
        if (tried != PYR_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

void pyr_error_set(pyr_error *error, const char *format, ...) PYR_PRINTF(2, 3);

/* Puts "context: " before the message. */
void pyr_error_wrap(pyr_error *error, const char *format, ...) PYR_PRINTF(2, 3);

/* Returns the status of a call. If that failed, the message then begins with the option or the file
 * that is to blame, unless the call was stopped or ran out of memory. */
pyr_status pyr_blame(pyr_status status, pyr_error *error, const char *format, ...) PYR_PRINTF(3, 4);

#endif
