/* A sink that passes parts on to another from a thread of its own, so that a search goes on while
 * the disk is busy. */
#ifndef PYR_SEARCH_RELAY_H
#define PYR_SEARCH_RELAY_H

#include "search/table/table.h"

typedef struct pyr_relay pyr_relay;

/* The relay holds up to `bytes` that have not been passed on. Close it even if this fails. */
pyr_status pyr_relay_open(pyr_relay **relay, pyr_part_sink onward, uint64_t bytes,
                          pyr_error *error);

/* For one thread at a time. A failure onward shows in a later call. */
pyr_part_sink pyr_relay_sink(pyr_relay *relay);

/* Waits until everything has been passed on. The onward sink is then idle. Accepts NULL. */
pyr_status pyr_relay_drain(pyr_relay *relay, pyr_error *error);

/* Drops what has not been passed on. Accepts NULL. */
void pyr_relay_close(pyr_relay *relay);

#endif
