/* A sink that passes parts on to another from a thread of its own, so that a search goes on while
 * the disk is busy. */
#ifndef PYR_SEARCH_ASYNC_SINK_H
#define PYR_SEARCH_ASYNC_SINK_H

#include "search/table/table.h"

typedef struct pyr_async_sink pyr_async_sink;

/* The async sink holds up to `bytes` that have not been passed on. Close it even if this fails. */
pyr_status pyr_async_sink_open(pyr_async_sink **async_sink, pyr_part_sink onward, uint64_t bytes,
                               pyr_error *error);

/* For one thread at a time. A failure onward shows in a later call. */
pyr_part_sink pyr_async_sink_input(pyr_async_sink *async_sink);

/* Waits until everything has been passed on. The onward sink is then idle. Accepts NULL. */
pyr_status pyr_async_sink_drain(pyr_async_sink *async_sink, pyr_error *error);

/* Drops what has not been passed on. Accepts NULL. */
void pyr_async_sink_close(pyr_async_sink *async_sink);

#endif
