/* The neighbours of a layer, thrown into buckets by the leading bits of their keys.
 *
 * Making a neighbour costs less than touching fresh memory to hold it. So only a range of the
 * buckets is filled at a time, and the neighbours are simply made again for the next range. That
 * also bounds memory without writing any of them to disk.
 *
 * A bucket implies the first bit of its records. In a reduced search that bit is inverted in those
 * that a symmetry keeps, since finding their representatives shows that at no cost. */
#ifndef PYR_SEARCH_SPARSE_BUCKETS_H
#define PYR_SEARCH_SPARSE_BUCKETS_H

#include <stdatomic.h>

#include "search/engine/engine.h"
#include "search/sparse/sieve.h"

typedef struct pyr_buckets {
    const pyr_codec *codec;
    const pyr_kernel *kernel;
    const pyr_circuit *circuit; /* NULL unless it is their representatives that are thrown */
    const pyr_communicator *communicator;
    size_t threads;
    unsigned bits;
    size_t reach; /* how many buckets should fit at once */
    size_t first; /* the range that is filled */
    size_t count;

    /* Each thread appends to its own chain of blocks for each bucket. */
    uint64_t *arena;
    uint32_t *earlier; /* by block: 1 + the block before it in its chain, or 0 */
    size_t block_words;
    size_t block_count;
    atomic_size_t blocks_used;
    struct pyr_filler *fillers;
    pyr_pool pool;
} pyr_buckets;

/* The length of a bucket's prefix when there are this many neighbours. */
unsigned pyr_bucket_bits(double neighbours);

/* The memory in which the buckets work best, if that much is `left`. It is never less than they
 * need to work well enough. */
double pyr_buckets_memory_within(const pyr_engine_setup *setup, double neighbours, size_t threads,
                                 double left);

/* How many ranges of buckets that memory makes. */
double pyr_buckets_passes(const pyr_engine_setup *setup, double neighbours, size_t threads,
                          double memory);

/* The memory that they take in so many passes, which are all of one size. */
double pyr_buckets_memory_for(const pyr_engine_setup *setup, double neighbours, size_t threads,
                              double passes);

/* The circuit is used if the setup is reduced. Clear the buckets even if this fails. */
pyr_status pyr_buckets_init(pyr_buckets *buckets, const pyr_engine_setup *setup,
                            const pyr_circuit *circuit, size_t threads, uint64_t neighbours,
                            double memory, pyr_error *error);

/* Fills the buckets that follow those filled last, as many as fit. With several ranks, every rank
 * fills the same range, and ends with all the records of the buckets that it owns. */
pyr_status pyr_buckets_fill_next(pyr_buckets *buckets, const pyr_keyset *layer,
                                 const pyr_hooks *hooks, pyr_error *error);

/* Starts the sieve on bucket `first + index`, and adds that bucket's records. */
pyr_status pyr_buckets_pour(pyr_sieve *sieve, const pyr_buckets *buckets, size_t index,
                            pyr_error *error);

/* Replaces what a list holds with those of its records that a symmetry keeps. */
pyr_status pyr_buckets_list_symmetric(pyr_list *records, const pyr_buckets *buckets, size_t index,
                                      pyr_error *error);

/* The first bit of the records of a bucket, in its place. */
static inline uint64_t pyr_bucket_first_bit(pyr_prefix bucket) {
    return (bucket.number >> (bucket.bits - PYR_TOP_BITS - 1) & 1) << 63;
}

void pyr_buckets_clear(pyr_buckets *buckets);

#endif
