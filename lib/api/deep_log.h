/* The log of deep positions: those that a search has shown to lie beyond a run's layers. They are
 * stored in batches, so that a stream of answers does not wait for the disk. */
#ifndef PYR_API_DEEP_LOG_H
#define PYR_API_DEEP_LOG_H

#include "api/handle.h"

typedef struct pyr_deep_log {
    pyr_handle *handle;
    const char *command; /* for a run that has to be added */
    pyr_list waiting;    /* of pyr_deep_position */
    double next_flush;
    pyr_pool pool;
} pyr_deep_log;

pyr_deep_log pyr_deep_log_of(pyr_handle *handle, const char *command);

/* Adds the position that the handle solved last, and the run too if there is none. */
pyr_status pyr_deep_log_add(pyr_deep_log *log, const pyr_colour *colouring, size_t depth,
                            pyr_error *error);

/* Stores what is waiting. Both functions wait only a few seconds for a lock. */
pyr_status pyr_deep_log_flush(pyr_deep_log *log, pyr_error *error);

/* Drops what has not been stored. */
void pyr_deep_log_clear(pyr_deep_log *log);

#endif
