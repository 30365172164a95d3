/* Seeded random numbers that are the same on every machine (SplitMix64). */
#ifndef PYR_BASE_RANDOM_H
#define PYR_BASE_RANDOM_H

#include "pyramid.h"

typedef struct pyr_random {
    uint64_t state;
} pyr_random;

/* A bijection that spreads every bit over the word. Stored tables depend on it. */
static inline uint64_t pyr_scramble(uint64_t word) {
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31);
}

/* One of many unrelated streams of a seed. */
pyr_random pyr_random_stream(uint64_t seed, uint64_t stream);

uint64_t pyr_random_next(pyr_random *random);

/* Exactly uniform on 0 .. bound - 1. */
uint32_t pyr_random_below(pyr_random *random, uint32_t bound);

/* Puts `values` in a uniformly random order. */
void pyr_shuffle(uint16_t *values, size_t count, pyr_random *random);

/* Gives one of the count! permutations of 0 .. count - 1, by its number. */
void pyr_perm_numbered(uint16_t *result, size_t number, size_t count);

#endif
