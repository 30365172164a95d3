/* A uniformly random choice of a few keys from many. A seeded hash gives each key a ticket, and the
 * keys with the lowest tickets are kept. The order of offering makes no difference, so every engine
 * and every number of threads picks alike. Only a reduced layer has other tickets (sparse/picks.h).
 */
#ifndef PYR_SEARCH_ENGINE_PICKER_H
#define PYR_SEARCH_ENGINE_PICKER_H

#include "search/table/key.h"

typedef struct pyr_picker {
    size_t words;
    size_t limit;
    uint64_t salt;
    pyr_list heap; /* of a ticket followed by a key, the highest ticket first */
} pyr_picker;

pyr_picker pyr_picker_of(const pyr_codec *codec, size_t limit, uint64_t seed);

/* Every key of a layer goes through this, so it is kept to a few instructions. */
static inline uint64_t pyr_ticket(uint64_t salt, uint64_t top, const uint64_t *record,
                                  size_t words) {
    uint64_t ticket = salt * (2 * top + 1);
    for (size_t word = 0; word < words; word++) {
        ticket = (ticket ^ record[word]) * 0xbf58476d1ce4e5b9U;
        ticket ^= ticket >> 32;
    }
    return ticket * 0x94d049bb133111ebU;
}

/* No key with a higher ticket would be kept. The limit must not be 0. */
uint64_t pyr_picker_highest_wanted(const pyr_picker *picker);

pyr_status pyr_picker_offer(pyr_picker *picker, uint64_t top, const uint64_t *record,
                            pyr_error *error);

/* The same for a key that has been given a ticket in another way. */
pyr_status pyr_picker_offer_ticket(pyr_picker *picker, uint64_t ticket, uint64_t top,
                                   const uint64_t *record, pyr_error *error);

/* Offers the keys of another picker's heap, with their tickets. */
pyr_status pyr_picker_offer_all(pyr_picker *picker, const pyr_list *heap, pyr_error *error);

/* The keys are in no particular order. */
static inline const uint64_t *pyr_picker_key(const pyr_picker *picker, size_t index) {
    return (const uint64_t *)pyr_list_at(&picker->heap, index) + 1;
}

/* Forgets the keys and leaves the picker usable. */
void pyr_picker_clear(pyr_picker *picker);

/* Whether `count` states are chosen from a layer of this size by drawing from the whole orbit of
 * `total`, and not by a picker. That is quicker once the layer is a fair share of the orbit. */
bool pyr_is_sampled_by_drawing(double size, uint64_t total, size_t count);

#endif
