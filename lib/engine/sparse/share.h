/* How the ranks share the sparse engine's keys.
 *
 * The leading bits of a key deal it to a rank in turn, so every range of buckets is spread over all
 * of them. A rank's share of a layer is an ordinary keyset in which the others' segments are empty.
 * Where a table is wanted the leader holds whole layers, and expands only its own part of them. */
#ifndef PYR_ENGINE_SPARSE_SHARE_H
#define PYR_ENGINE_SPARSE_SHARE_H

#include "base/communicator.h"
#include "engine/sparse/buckets.h"

/* The prefix has at least PYR_MIN_SEGMENT_BITS. */
static inline size_t pyr_owner_of(const pyr_communicator *communicator, pyr_prefix prefix) {
    return (prefix.number >> (prefix.bits - PYR_MIN_SEGMENT_BITS)) % communicator->size;
}

/* Accepts NULL, for a process that owns everything. */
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
    uint64_t *sizes;          /* of the segments; a receiver's are filled in */
    const pyr_source *source; /* a sender's segments */
    pyr_status (*take)(void *context, const void *bytes, size_t size, pyr_error *error);
    void *context;
} pyr_transfer;

/* Inward, the leader takes every segment in order, its own included. */
pyr_status pyr_share_layer(const pyr_communicator *communicator, const pyr_transfer *transfer,
                           pyr_error *error);

/* Offers the leader's picker the keys of all the others. */
pyr_status pyr_share_picks(const pyr_communicator *communicator, pyr_picker *picker,
                           pyr_error *error);

#endif
