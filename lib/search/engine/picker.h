/* Choosing classes from a layer, uniformly at random: bottom-k sampling (Cohen and Kaplan, 2007).
 *
 * A seeded hash gives each key a ticket, and the keys with the lowest tickets are kept. The order
 * of offering makes no difference, so every engine and every number of threads picks alike.
 *
 * In a reduced layer a representative holds a ticket for each class that it stands for, so every
 * class is as likely as any other. Those tickets are times: each class arrives after an exponential
 * wait, and the first to arrive are picked. Only the first arrival of a representative has to be
 * looked at, unless it is early enough. Which images the arrivals are is left to the end. */
#ifndef PYR_SEARCH_ENGINE_PICKER_H
#define PYR_SEARCH_ENGINE_PICKER_H

#include <pthread.h>

#include "search/table/key.h"

/* One that is in use must not be moved. */
typedef struct pyr_picker {
    const pyr_codec *codec;
    const pyr_symmetries *symmetries; /* set it if the keys are representatives */
    size_t limit;
    uint64_t salt;
    pthread_mutex_t lock;
    pyr_list heap;                   /* of a ticket followed by a key, the highest ticket first */
    _Atomic uint64_t highest_ticket; /* that would be kept */
} pyr_picker;

pyr_picker pyr_picker_of(const pyr_codec *codec, size_t limit, uint64_t seed);

/* Offers keys that share their first byte, and that each stand for `weight` classes. Any thread may
 * call this. */
pyr_status pyr_picker_offer(pyr_picker *picker, uint64_t top, const uint64_t *records, size_t count,
                            size_t weight, pyr_error *error);

/* Offers the class of one colouring. */
pyr_status pyr_picker_offer_colouring(pyr_picker *picker, const pyr_colour *colouring,
                                      pyr_error *error);

/* Offers the keys of another picker's heap, with their tickets. */
pyr_status pyr_picker_merge(pyr_picker *picker, const pyr_list *heap, pyr_error *error);

/* Replaces any representatives by the classes that are picked. */
pyr_status pyr_picker_finish(pyr_picker *picker, pyr_error *error);

/* The keys of a heap are in no particular order. */
static inline const uint64_t *pyr_picked_key(const pyr_list *heap, size_t index) {
    return (const uint64_t *)pyr_list_at(heap, index) + 1;
}

/* Whether `count` states are chosen from a layer of this size by drawing from the whole orbit of
 * `total`, and not by a picker. That is quicker once the layer is a fair share of the orbit. */
bool pyr_is_sampled_by_drawing(double size, uint64_t total, size_t count);

#endif
