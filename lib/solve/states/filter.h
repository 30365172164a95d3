/* A blocked Bloom filter (Putze, Sanders and Singler, 2007) over one layer of keys. A key's leading
 * bits choose a cache line, and it sets one bit in each of the line's eight words, so a probe costs
 * one read from memory. */
#ifndef PYR_SOLVE_STATES_FILTER_H
#define PYR_SOLVE_STATES_FILTER_H

#include <stdatomic.h>

#include "base/resources.h"
#include "search/table/keyset.h"

/* A zeroed filter is absent. */
typedef struct pyr_filter {
    uint64_t *lines;
    unsigned shift; /* from a key's head to its line */
    pyr_pool pool;
} pyr_filter;

/* The least memory worth giving a filter of `count` keys. */
double pyr_filter_least_bytes(double count);

/* Takes up to `bytes`. Clear the filter even if this fails. */
pyr_status pyr_filter_init(pyr_filter *filter, const pyr_keyset *keys, uint64_t count, double bytes,
                           const pyr_resources *resources, pyr_error *error);
void pyr_filter_clear(pyr_filter *filter);
double pyr_filter_bytes(const pyr_filter *filter);

static inline uint64_t *pyr_filter_line(const pyr_filter *filter, uint64_t head) {
    return filter->lines + 8 * (head >> filter->shift);
}

/* Which bit of its line's `word` a key sets. */
static inline unsigned pyr_filter_bit(uint64_t head, unsigned word) {
    return head * 0x9e3779b97f4a7c15U >> (58 - 6 * word) & 63;
}

static inline bool pyr_filter_passes(const pyr_filter *filter, uint64_t head) {
    const uint64_t *line = pyr_filter_line(filter, head);
    /* Four bits reject nearly everything, with a branch that is nearly always predicted. */
    uint64_t all = line[0] >> pyr_filter_bit(head, 0) & line[1] >> pyr_filter_bit(head, 1) &
                   line[2] >> pyr_filter_bit(head, 2) & line[3] >> pyr_filter_bit(head, 3) & 1;
    for (unsigned word = 4; all != 0 && word < 8; word++)
        all &= line[word] >> pyr_filter_bit(head, word);
    return all != 0;
}

/* ---- The filter of the next layer ----
 *
 * A Bloom filter over everything that is one move from a layer. It lets a sweep stop a move short,
 * for about two bytes a key, where the next layer itself would not fit in memory. Its keys arrive
 * in no order, so each keeps to a single word, which threads can set atomically. */

/* A zeroed fringe is absent. */
typedef struct pyr_fringe {
    _Atomic uint64_t *words;
    uint64_t count; /* of words, below 2^32 */
    pyr_pool pool;
} pyr_fringe;

/* The least memory worth giving a fringe, for a layer with this many neighbours. */
double pyr_fringe_least_bytes(double neighbours, const pyr_resources *resources);

/* Takes up to `bytes`, which are at least those. Unless the circuit is absent, the layer and the
 * fringe hold representatives. Clear the fringe even if this fails. */
pyr_status pyr_fringe_init(pyr_fringe *fringe, const pyr_codec *codec, const pyr_circuit *circuit,
                           const pyr_keyset *layer, double neighbours, double bytes,
                           const pyr_resources *resources, pyr_error *error);
void pyr_fringe_clear(pyr_fringe *fringe);

static inline _Atomic uint64_t *pyr_fringe_word(const pyr_fringe *fringe, uint64_t head) {
    return fringe->words + ((head >> 32) * fringe->count >> 32);
}

static inline uint64_t pyr_fringe_bits(uint64_t head) {
    const uint64_t one = 1;
    return one << pyr_filter_bit(head, 0) | one << pyr_filter_bit(head, 1) |
           one << pyr_filter_bit(head, 2) | one << pyr_filter_bit(head, 3) |
           one << pyr_filter_bit(head, 4) | one << pyr_filter_bit(head, 5);
}

static inline bool pyr_fringe_passes(const pyr_fringe *fringe, uint64_t head) {
    const uint64_t word = atomic_load_explicit(pyr_fringe_word(fringe, head), memory_order_relaxed);
    return (pyr_fringe_bits(head) & ~word) == 0;
}

#endif
