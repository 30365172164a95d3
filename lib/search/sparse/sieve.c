#include "search/sparse/sieve.h"

#include "search/table/key.h"

/* So that a constant number of words is seen as one. */
#define INLINE static inline __attribute__((always_inline))

enum {
    SLOTS_PER_RECORD = 3,
    LOOKAHEAD = 12
};

static const uint64_t UNWANTED = (uint64_t)1 << 63;
static const uint64_t EMPTY = UINT64_MAX;

double pyr_sieve_bytes(size_t words, double count) {
    return ((double)SLOTS_PER_RECORD + 0.5) * count * (double)(words * sizeof(uint64_t));
}

static void empty_up_to(pyr_sieve *sieve, size_t end) {
    if (end <= sieve->end)
        return;
    memset(pyr_list_at(&sieve->slots, sieve->end * sieve->words), 0xff,
           (end - sieve->end) * sieve->words * sizeof(uint64_t));
    sieve->end = end;
}

pyr_status pyr_sieve_start(pyr_sieve *sieve, size_t count, unsigned shared_bits, pyr_error *error) {
    sieve->shared_bits = shared_bits;
    sieve->homes = PYR_MIN(SLOTS_PER_RECORD * count, UINT32_MAX) + 1;
    sieve->end = 0;
    /* At worst every record starts at the last home. */
    PYR_TRY(pyr_list_reserve(&sieve->slots, (sieve->homes + count + 3) * sieve->words, error));
    empty_up_to(sieve, sieve->homes + 2);
    return PYR_OK;
}

static size_t home_of(const pyr_sieve *sieve, uint64_t word) {
    return (word << sieve->shared_bits >> 32) * sieve->homes >> 32;
}

/* Leaves the smaller in the slot and returns the larger, or EMPTY if they are the same. */
static uint64_t settle(uint64_t *slot, uint64_t word) {
    const uint64_t held = *slot;
    const uint64_t smaller = PYR_MIN(held, word);
    *slot = smaller;
    return (held ^ word ^ smaller) | -(uint64_t)(held == word);
}

/* Two slots settle most records, and are worth taking without a branch. */
static void add_narrow(pyr_sieve *sieve, const uint64_t *records, size_t count) {
    const pyr_sieve self = *sieve;
    uint64_t *slots = self.slots.items;
    for (size_t i = 0; i < count; i++) {
        pyr_prefetch(slots + home_of(&self, records[PYR_MIN(i + LOOKAHEAD, count - 1)]));
        uint64_t *slot = slots + home_of(&self, records[i]);
        uint64_t carried = settle(slot + 1, settle(slot, records[i] & ~UNWANTED));
        if (__builtin_expect(carried != EMPTY, 0)) {
            for (slot += 2; carried != EMPTY; slot++)
                carried = settle(slot, carried);
            empty_up_to(sieve, (size_t)(slot - slots) + 1);
        }
    }
}

/* Compares a slot with a record, whatever their first bits. An empty slot is the greatest. */
INLINE int compare_slot(const uint64_t *slot, const uint64_t *record, size_t words) {
    const uint64_t held = slot[0] & ~UNWANTED;
    const uint64_t given = record[0] & ~UNWANTED;
    if (held != given)
        return held < given ? -1 : 1;
    return slot[0] == EMPTY ? 1 : pyr_record_compare(slot + 1, record + 1, words - 1);
}

/* Gives the first slot that is not below the record, and tells whether it holds that record. */
INLINE bool seek(uint64_t **slot, const pyr_sieve *sieve, const uint64_t *record, size_t words) {
    int order = 0;
    *slot = (uint64_t *)sieve->slots.items + home_of(sieve, record[0]) * words;
    while ((order = compare_slot(*slot, record, words)) < 0)
        *slot += words;
    return order == 0;
}

INLINE void add_wide(pyr_sieve *sieve, const uint64_t *records, size_t count, size_t words) {
    const pyr_sieve self = *sieve;
    uint64_t *slots = self.slots.items;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *record = records + i * words;
        uint64_t *slot = NULL;
        pyr_prefetch(slots +
                     home_of(&self, records[PYR_MIN(i + LOOKAHEAD, count - 1) * words]) * words);
        if (seek(&slot, &self, record, words))
            continue;
        uint64_t *gap = slot;
        while (gap[0] != EMPTY)
            gap += words;
        if (gap >= slots + self.homes * words)
            empty_up_to(sieve, (size_t)(gap - slots) / words + 2);
        for (; gap > slot; gap -= words)
            memcpy(gap, gap - words, words * sizeof *gap);
        memcpy(slot, record, words * sizeof *slot);
        slot[0] &= ~UNWANTED;
    }
}

void pyr_sieve_add(pyr_sieve *sieve, const uint64_t *records, size_t count) {
    if (sieve->words == 1)
        add_narrow(sieve, records, count);
    else if (sieve->words == 2)
        add_wide(sieve, records, count, 2);
    else
        add_wide(sieve, records, count, sieve->words);
}

static void strike_narrow(pyr_sieve self, const uint64_t *records, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t word = records[i] & ~UNWANTED;
        uint64_t *slot = (uint64_t *)self.slots.items + home_of(&self, word);
        slot += (*slot & ~UNWANTED) < word;
        while ((*slot & ~UNWANTED) < word)
            slot++;
        *slot |= (uint64_t)(*slot == word) << 63;
    }
}

void pyr_sieve_strike(pyr_sieve *sieve, const uint64_t *records, size_t count) {
    if (sieve->words == 1) {
        strike_narrow(*sieve, records, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t *slot = NULL;
        if (seek(&slot, sieve, records + i * sieve->words, sieve->words))
            slot[0] |= UNWANTED;
    }
}

INLINE size_t compact(uint64_t *slots, size_t end, uint64_t top_bit, size_t words) {
    size_t count = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < end; i++) {
        const uint64_t first = slots[i * words];
        slots[count * words] = first | top_bit;
        for (size_t word = 1; word < words; word++)
            slots[count * words + word] = slots[i * words + word];
        count += ~first >> 63;
    }
    return count;
}

size_t pyr_sieve_finish(pyr_sieve *sieve, uint64_t top_bit) {
    if (sieve->words == 1)
        return compact(sieve->slots.items, sieve->end, top_bit, 1);
    if (sieve->words == 2)
        return compact(sieve->slots.items, sieve->end, top_bit, 2);
    return compact(sieve->slots.items, sieve->end, top_bit, sieve->words);
}

void pyr_sieve_clear(pyr_sieve *sieve) {
    pyr_list_clear(&sieve->slots);
}
