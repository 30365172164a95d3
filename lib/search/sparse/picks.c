#include "search/sparse/picks.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Tickets count time in this many parts of the mean wait. All of a representative's waits come to
 * less than 2^12 of it. */
static const double TICKS = 0x1p52;

void pyr_picks_init(pyr_picks *picks, const pyr_engine_setup *setup) {
    *picks = (pyr_picks){.codec = setup->codec,
                         .symmetries = pyr_reducing_symmetries(setup),
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .picker = pyr_picker_of(setup->codec, setup->picks, setup->seed),
                         .highest_ticket = UINT64_MAX};
}

static pyr_status offer(pyr_picks *self, uint64_t ticket, uint64_t top, const uint64_t *record,
                        pyr_error *error) {
    (void)pthread_mutex_lock(&self->lock);
    const pyr_status status = pyr_picker_offer_ticket(&self->picker, ticket, top, record, error);
    atomic_store(&self->highest_ticket, pyr_picker_highest_wanted(&self->picker));
    (void)pthread_mutex_unlock(&self->lock);
    return status;
}

/* Turns a uniform number into the wait for the first of so many classes. That is at least the
 * number, as a share of its range, over theirs. */
static uint64_t wait_for_first(uint64_t uniform, size_t classes) {
    const double share = (double)(uniform >> 11) * 0x1p-53;
    return 1 + (uint64_t)(-log1p(-share) / (double)classes * TICKS);
}

static pyr_status offer_arrivals(pyr_picks *self, uint64_t hash, uint64_t top,
                                 const uint64_t *record, size_t weight, pyr_error *error) {
    pyr_random random = {.state = hash};
    uint64_t time = wait_for_first(hash, weight);
    while (time <= atomic_load(&self->highest_ticket)) {
        PYR_TRY(offer(self, time, top, record, error));
        if (--weight == 0)
            break;
        time += wait_for_first(pyr_random_next(&random), weight);
    }
    return PYR_OK;
}

/* No key with a higher hash has a ticket that is wanted. */
static uint64_t highest_hash(const pyr_picks *self, size_t weight) {
    const uint64_t ticket = atomic_load(&self->highest_ticket);
    if (self->symmetries == NULL)
        return ticket;
    const double share = ((double)ticket + 1) * (double)weight / TICKS;
    return share < 1 ? (uint64_t)(share * 0x1p64) : UINT64_MAX;
}

/* The place of the first record from `first` on whose hash is no higher, or `count`. Every key of a
 * layer passes through this loop, so it is compiled apart for keys of one word. */
static inline __attribute__((always_inline)) size_t
find_low_hash(uint64_t highest, uint64_t salt, uint64_t top, const uint64_t *records, size_t first,
              size_t count, size_t words) {
    _Pragma("GCC unroll 8") for (; first < count; first++) {
        if (pyr_ticket(salt, top, records + first * words, words) <= highest)
            break;
    }
    return first;
}

/* Few keys have a ticket low enough to be worth taking the lock for. */
pyr_status pyr_picks_offer(pyr_picks *picks, uint64_t top, const uint64_t *records, size_t count,
                           size_t weight, pyr_error *error) {
    const size_t words = picks->codec->words;
    const uint64_t salt = picks->picker.salt;
    for (size_t i = 0; picks->picker.limit > 0; i++) {
        const uint64_t highest = highest_hash(picks, weight);
        i = words == 1 ? find_low_hash(highest, salt, top, records, i, count, 1)
                       : find_low_hash(highest, salt, top, records, i, count, words);
        if (i == count)
            break;
        const uint64_t *record = records + i * words;
        const uint64_t hash = pyr_ticket(salt, top, record, words);
        if (picks->symmetries != NULL)
            PYR_TRY(offer_arrivals(picks, hash, top, record, weight, error));
        else
            PYR_TRY(offer(picks, hash, top, record, error));
    }
    return PYR_OK;
}

static int compare_tickets(const void *first, const void *second) {
    return pyr_record_compare(first, second, 1);
}

/* The images that have arrived, and where each representative's random numbers have got to. */
typedef struct arrivals {
    pyr_map images;
    pyr_map draws;
} arrivals;

/* Takes a random image of the representative that has not arrived before. */
static pyr_status add_arrival(pyr_picks *self, arrivals *so_far, uint64_t ticket,
                              const uint64_t *key, pyr_error *error) {
    const pyr_codec *codec = self->codec;
    const uint64_t hash = pyr_ticket(self->picker.salt, key[0], key + 1, codec->words);
    uint64_t draws = pyr_map_get(&so_far->draws, key);
    pyr_colour representative[PYR_MAX_POINTS];
    pyr_colour image[PYR_MAX_POINTS];
    uint64_t chosen[PYR_MAX_KEY_WORDS];
    pyr_key_decode(representative, codec, key);
    do {
        pyr_random random = pyr_random_stream(hash, draws++);
        const size_t member = pyr_random_below(&random, (uint32_t)self->symmetries->count);
        pyr_relabel(image, &self->symmetries->members[member], representative);
        (void)pyr_key_encode(chosen, codec, image);
    } while (pyr_map_get(&so_far->images, chosen) != 0);
    PYR_TRY(pyr_map_put(&so_far->draws, key, draws, error));
    PYR_TRY(pyr_map_put(&so_far->images, chosen, 1, error));
    return pyr_picker_offer_ticket(&self->picker, ticket, chosen[0], chosen + 1, error);
}

/* They are taken in the order of time, so that none depends on how many are picked after it. */
pyr_status pyr_picks_finish(pyr_picks *picks, pyr_error *error) {
    pyr_list tickets = picks->picker.heap;
    if (picks->symmetries == NULL || tickets.count == 0)
        return PYR_OK;
    const size_t words = 1 + picks->codec->words;
    arrivals so_far = {.images = pyr_map_of(words), .draws = pyr_map_of(words)};
    pyr_status status = PYR_OK;
    picks->picker.heap = pyr_list_of(tickets.size);
    qsort(tickets.items, tickets.count, tickets.size, compare_tickets);
    for (size_t i = 0; i < tickets.count && status == PYR_OK; i++) {
        const uint64_t *ticket = pyr_list_at(&tickets, i);
        status = add_arrival(picks, &so_far, ticket[0], ticket + 1, error);
    }
    pyr_map_clear(&so_far.images);
    pyr_map_clear(&so_far.draws);
    pyr_list_clear(&tickets);
    return status;
}
