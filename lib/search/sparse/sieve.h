/* Sorts one bucket of records, drops its duplicates and strikes out known states, in the cache.
 *
 * It is an ordered hash table (Amble and Knuth, 1974). The records go in at the slot given by their
 * leading bits. A collision is settled by letting the larger record move on, so the table is always
 * in order and reading it out is the sort. The bucket implies each record's top bit, which is free
 * to mark a slot as not wanted. */
#ifndef PYR_SEARCH_SPARSE_SIEVE_H
#define PYR_SEARCH_SPARSE_SIEVE_H

#include "base/memory.h"

typedef struct pyr_sieve {
    size_t words;
    unsigned shared_bits; /* leading bits of a record that are the same for the whole bucket */
    size_t homes;         /* slots that a record can start at */
    size_t end;           /* slots that have been emptied; the last of them is never filled */
    pyr_list slots;       /* of words */
} pyr_sieve;

static inline pyr_sieve pyr_sieve_of(size_t words) {
    return (pyr_sieve){.words = words, .slots = pyr_list_of(sizeof(uint64_t))};
}

/* The bytes that a bucket of `count` records touches. */
double pyr_sieve_bytes(size_t words, double count);

/* Begins a bucket of `count` records. At least one bit must be shared. */
pyr_status pyr_sieve_start(pyr_sieve *sieve, size_t count, unsigned shared_bits, pyr_error *error);

void pyr_sieve_add(pyr_sieve *sieve, const uint64_t *records, size_t count);

/* Only after all have been added. */
void pyr_sieve_strike(pyr_sieve *sieve, const uint64_t *records, size_t count);

/* Leaves what remains at the start of `slots`, sorted, with `top_bit` put back. */
size_t pyr_sieve_finish(pyr_sieve *sieve, uint64_t top_bit);

void pyr_sieve_clear(pyr_sieve *sieve);

#endif
