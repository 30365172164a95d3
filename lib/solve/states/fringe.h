/* A Bloom filter over everything that is one move from a layer. It lets a sweep stop a move short,
 * for about two bytes a key, where the next layer itself would not fit in memory. Its keys arrive
 * in no order, so each keeps to a single word, which threads can set atomically. */
#ifndef PYR_SOLVE_STATES_FRINGE_H
#define PYR_SOLVE_STATES_FRINGE_H

#include <stdatomic.h>

#include "search/table/circuit.h"
#include "solve/states/filter.h"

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
