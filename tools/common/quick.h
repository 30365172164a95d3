/* Shortest sequences, where they can be found in a moment. */
#ifndef TOOLS_COMMON_QUICK_H
#define TOOLS_COMMON_QUICK_H

#include "api/handle.h"

typedef struct cli_shortest {
    bool found;
    size_t length;     /* or a lower bound on it, if none was found */
    const char *moves; /* NULL if none was found; lasts until the next call on the handle */
} cli_shortest;

/* It is no failure if there is no solution within `max_depth`, or no memory to find one. */
pyr_status cli_seek_shortest(cli_shortest *shortest, pyr_handle *handle, const pyr_colour *position,
                             size_t max_depth, pyr_error *error);

#endif
