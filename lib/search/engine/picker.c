#include "search/engine/picker.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* What one random draw costs, in states offered to a picker. The dense engine has to list its layer
 * for that. The sparse one offers its states almost for nothing, as it makes them. */
static const double DRAW_AGAINST_DENSE_OFFER = 4;
static const double DRAW_AGAINST_SPARSE_OFFER = 256;
static const double FEW_DRAWS = 1 << 18; /* about half a second's worth */

/* Tickets count time in this many parts of the mean wait. All of a representative's waits come to
 * less than 2^12 of it. */
static const double TICKS = 0x1p52;

pyr_picker pyr_picker_of(const pyr_codec *codec, size_t limit, uint64_t seed) {
    pyr_random random = pyr_random_stream(seed, 0);
    return (pyr_picker){.codec = codec,
                        .limit = limit,
                        .salt = pyr_random_next(&random),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .heap = pyr_list_of((codec->words + 2) * sizeof(uint64_t)),
                        .highest_ticket = UINT64_MAX};
}

/* ---- The heap ---- */

static uint64_t *entry(const pyr_picker *picker, size_t index) {
    return pyr_list_at(&picker->heap, index);
}

/* Equal tickets are told apart by their keys. */
static bool is_higher(const pyr_picker *picker, const uint64_t *a, const uint64_t *b) {
    return pyr_record_compare(a, b, picker->codec->words + 2) > 0;
}

static void replace_highest(pyr_picker *picker, const uint64_t *item) {
    const size_t count = picker->heap.count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count && is_higher(picker, entry(picker, child + 1), entry(picker, child)))
            child++;
        if (!is_higher(picker, entry(picker, child), item))
            break;
        memcpy(entry(picker, hole), entry(picker, child), picker->heap.size);
        hole = child;
    }
    memcpy(entry(picker, hole), item, picker->heap.size);
}

/* The heap must have room for the item. */
static void insert(pyr_picker *picker, const uint64_t *item) {
    size_t hole = picker->heap.count++;
    while (hole > 0 && is_higher(picker, item, entry(picker, (hole - 1) / 2))) {
        memcpy(entry(picker, hole), entry(picker, (hole - 1) / 2), picker->heap.size);
        hole = (hole - 1) / 2;
    }
    memcpy(entry(picker, hole), item, picker->heap.size);
}

static pyr_status offer_ticket(pyr_picker *picker, uint64_t ticket, uint64_t top,
                               const uint64_t *record, pyr_error *error) {
    uint64_t item[PYR_MAX_KEY_WORDS + 1] = {ticket, top};
    pyr_status status = PYR_OK;
    memcpy(item + 2, record, picker->codec->words * sizeof *record);
    (void)pthread_mutex_lock(&picker->lock);
    if (picker->heap.count < picker->limit) {
        status = pyr_list_reserve(&picker->heap, 1, error);
        if (status == PYR_OK)
            insert(picker, item);
    } else if (is_higher(picker, entry(picker, 0), item)) {
        replace_highest(picker, item);
    }
    if (picker->heap.count == picker->limit)
        atomic_store(&picker->highest_ticket, entry(picker, 0)[0]);
    (void)pthread_mutex_unlock(&picker->lock);
    return status;
}

pyr_status pyr_picker_merge(pyr_picker *picker, const pyr_list *heap, pyr_error *error) {
    for (size_t i = 0; i < heap->count && picker->limit > 0; i++) {
        const uint64_t *item = pyr_list_at(heap, i);
        PYR_TRY(offer_ticket(picker, item[0], item[1], item + 2, error));
    }
    return PYR_OK;
}

/* ---- Tickets ---- */

/* Every key of a layer goes through this, so it is kept to a few instructions. */
static inline uint64_t hash_of(uint64_t salt, uint64_t top, const uint64_t *record, size_t words) {
    uint64_t ticket = salt * (2 * top + 1);
    for (size_t word = 0; word < words; word++) {
        ticket = (ticket ^ record[word]) * 0xbf58476d1ce4e5b9U;
        ticket ^= ticket >> 32;
    }
    return ticket * 0x94d049bb133111ebU;
}

/* Turns a uniform number into the wait for the first of so many classes. That is at least the
 * number, as a share of its range, over theirs. */
static uint64_t wait_for_first(uint64_t uniform, size_t classes) {
    const double share = (double)(uniform >> 11) * 0x1p-53;
    return 1 + (uint64_t)(-log1p(-share) / (double)classes * TICKS);
}

static pyr_status offer_arrivals(pyr_picker *self, uint64_t hash, uint64_t top,
                                 const uint64_t *record, size_t weight, pyr_error *error) {
    pyr_random random = {.state = hash};
    uint64_t time = wait_for_first(hash, weight);
    while (time <= atomic_load(&self->highest_ticket)) {
        PYR_TRY(offer_ticket(self, time, top, record, error));
        if (--weight == 0)
            break;
        time += wait_for_first(pyr_random_next(&random), weight);
    }
    return PYR_OK;
}

/* No key with a higher hash has a ticket that is wanted. */
static uint64_t highest_hash(const pyr_picker *self, size_t weight) {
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
        if (hash_of(salt, top, records + first * words, words) <= highest)
            break;
    }
    return first;
}

/* Few keys have a ticket low enough to be worth taking the lock for. */
pyr_status pyr_picker_offer(pyr_picker *picker, uint64_t top, const uint64_t *records, size_t count,
                            size_t weight, pyr_error *error) {
    const size_t words = picker->codec->words;
    const uint64_t salt = picker->salt;
    for (size_t i = 0; picker->limit > 0; i++) {
        const uint64_t highest = highest_hash(picker, weight);
        i = words == 1 ? find_low_hash(highest, salt, top, records, i, count, 1)
                       : find_low_hash(highest, salt, top, records, i, count, words);
        if (i == count)
            break;
        const uint64_t *record = records + i * words;
        const uint64_t hash = hash_of(salt, top, record, words);
        if (picker->symmetries != NULL)
            PYR_TRY(offer_arrivals(picker, hash, top, record, weight, error));
        else
            PYR_TRY(offer_ticket(picker, hash, top, record, error));
    }
    return PYR_OK;
}

pyr_status pyr_picker_offer_colouring(pyr_picker *picker, const pyr_colour *colouring,
                                      pyr_error *error) {
    uint64_t key[PYR_MAX_KEY_WORDS];
    (void)pyr_key_encode(key, picker->codec, colouring);
    return pyr_picker_offer(picker, key[0], key + 1, 1, 1, error);
}

/* ---- From representatives to classes ---- */

static int compare_tickets(const void *first, const void *second) {
    return pyr_record_compare(first, second, 1);
}

/* The images that have arrived, and where each representative's random numbers have got to. */
typedef struct arrivals {
    pyr_map images;
    pyr_map draws;
} arrivals;

/* Takes a random image of the representative that has not arrived before. */
static pyr_status add_arrival(pyr_picker *self, arrivals *so_far, uint64_t ticket,
                              const uint64_t *key, pyr_error *error) {
    const pyr_codec *codec = self->codec;
    const uint64_t hash = hash_of(self->salt, key[0], key + 1, codec->words);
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
    return offer_ticket(self, ticket, chosen[0], chosen + 1, error);
}

/* They are taken in the order of time, so that none depends on how many are picked after it. */
pyr_status pyr_picker_finish(pyr_picker *picker, pyr_error *error) {
    if (picker->symmetries == NULL || picker->heap.count == 0)
        return PYR_OK;
    PYR_SCOPED(pyr_list) tickets = picker->heap;
    const size_t words = 1 + picker->codec->words;
    arrivals so_far = {.images = pyr_map_of(words), .draws = pyr_map_of(words)};
    pyr_status status = PYR_OK;
    picker->heap = pyr_list_of(tickets.size);
    qsort(tickets.items, tickets.count, tickets.size, compare_tickets);
    for (size_t i = 0; i < tickets.count && status == PYR_OK; i++) {
        const uint64_t *ticket = pyr_list_at(&tickets, i);
        status = add_arrival(picker, &so_far, ticket[0], ticket + 1, error);
    }
    pyr_map_clear(&so_far.images);
    pyr_map_clear(&so_far.draws);
    return status;
}

/* The engines must choose alike, so the answer cannot depend on which one asks. */
bool pyr_is_sampled_by_drawing(double size, uint64_t total, size_t count) {
    if (total == UINT64_MAX || count == 0 || size <= 0)
        return false;
    const double draws = (double)count * (double)total / size;
    if (draws <= FEW_DRAWS)
        return draws * DRAW_AGAINST_DENSE_OFFER <= size;
    return draws * DRAW_AGAINST_SPARSE_OFFER <= size;
}
