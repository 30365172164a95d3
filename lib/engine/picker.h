/* Keeps the first few keys of all that it is offered, counting cyclically from a seeded point.
 * The order of offering makes no difference, so every engine and thread count picks alike. */
#ifndef PYR_ENGINE_PICKER_H
#define PYR_ENGINE_PICKER_H

#include "table/keyset.h"

typedef struct pyr_picker {
    size_t words;
    size_t limit;
    uint64_t pivot;
    pyr_list heap; /* of a distance from the pivot followed by a key, the furthest first */
} pyr_picker;

pyr_picker pyr_picker_of(const pyr_codec *codec, size_t limit, uint64_t seed);

/* False if no key with that prefix could be kept. */
bool pyr_picker_wants(const pyr_picker *picker, pyr_prefix prefix);

pyr_status pyr_picker_offer(pyr_picker *picker, uint64_t top, const uint64_t *record,
                            pyr_error *error);

/* Puts the keys in order, after which no more may be offered. */
void pyr_picker_sort(pyr_picker *picker);

static inline const uint64_t *pyr_picker_key(const pyr_picker *picker, size_t index) {
    return (const uint64_t *)pyr_list_at(&picker->heap, index) + 1;
}

/* Forgets the keys and leaves the picker usable. */
void pyr_picker_clear(pyr_picker *picker);

#endif
