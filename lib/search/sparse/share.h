/* How the ranks share the sparse engine's keys.
 *
 * The leading bits of a key deal it to a rank in turn, so every range of buckets is spread over all
 * of them. A rank's share of a layer is an ordinary keyset in which the others' segments are empty.
 * No rank ever holds a whole layer. The communicator may be NULL. */
#ifndef PYR_SEARCH_SPARSE_SHARE_H
#define PYR_SEARCH_SPARSE_SHARE_H

#include "search/engine/communicator.h"
#include "search/sparse/buckets.h"

/* The prefix has at least PYR_MIN_SEGMENT_BITS. */
static inline size_t pyr_owner_of(const pyr_communicator *communicator, pyr_prefix prefix) {
    return (prefix.number >> (prefix.bits - PYR_MIN_SEGMENT_BITS)) % pyr_rank_count(communicator);
}

static inline bool pyr_ranks_owns(const pyr_communicator *communicator, pyr_prefix prefix) {
    return communicator == NULL || pyr_owner_of(communicator, prefix) == communicator->rank;
}

/* Sends the records of each filled bucket to its owner. *fits is false if some that came found no
 * room. */
pyr_status pyr_share_buckets(bool *fits, pyr_buckets *buckets, pyr_error *error);

/* A layer on its way between the leader and the owners. */
typedef struct pyr_transfer {
    bool outward; /* from the leader */
    unsigned segment_bits;
    uint64_t *sizes;          /* of the segments; each rank ends with those that it receives */
    const pyr_source *source; /* a sender's segments */
    pyr_consumer *take;
    void *context;
} pyr_transfer;

/* Inward, the leader takes every segment in order, its own included. */
pyr_status pyr_share_layer(const pyr_communicator *communicator, const pyr_transfer *transfer,
                           pyr_error *error);

#endif
