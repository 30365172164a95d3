/* Choosing classes from a layer while several threads make it.
 *
 * In a reduced layer a representative holds a ticket for each class that it stands for, so every
 * class is as likely as any other. Those tickets are times: each class arrives after an exponential
 * wait, and the first to arrive are picked. Only the first arrival of a representative has to be
 * looked at, unless it is early enough. Which images the arrivals are is left to the end. */
#ifndef PYR_SEARCH_SPARSE_PICKS_H
#define PYR_SEARCH_SPARSE_PICKS_H

#include <pthread.h>

#include "search/engine/engine.h"

/* Must not be moved. */
typedef struct pyr_picks {
    const pyr_codec *codec;
    const pyr_symmetries *symmetries; /* NULL unless the layer is reduced */
    pthread_mutex_t lock;
    pyr_picker picker;
    _Atomic uint64_t highest_ticket; /* that the picker wants */
} pyr_picks;

/* The caller clears the picker. */
void pyr_picks_init(pyr_picks *picks, const pyr_engine_setup *setup);

/* Offers keys that share their first byte, and that each stand for `weight` classes. Any thread may
 * call this. */
pyr_status pyr_picks_offer(pyr_picks *picks, uint64_t top, const uint64_t *records, size_t count,
                           size_t weight, pyr_error *error);

/* Leaves in the picker the keys of the classes that are picked. */
pyr_status pyr_picks_finish(pyr_picks *picks, pyr_error *error);

#endif
