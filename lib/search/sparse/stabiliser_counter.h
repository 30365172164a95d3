/* Counts the symmetries that keep each key of a new layer, 256 keys at a time, and passes the keys
 * on to the picker. For one thread.
 *
 * By the orbit-stabiliser theorem, if s of the n symmetries keep a class, then its symmetry class
 * has n / s classes. So a layer of representatives stands for the sum of n / s, and a whole layer
 * has the sum of s / n symmetry classes. */
#ifndef PYR_SEARCH_SPARSE_STABILISER_COUNTER_H
#define PYR_SEARCH_SPARSE_STABILISER_COUNTER_H

#include "search/engine/picker.h"
#include "search/table/batch.h"

/* A zeroed counter may be cleared. */
typedef struct pyr_stabiliser_counter {
    const pyr_circuit *circuit;
    pyr_picker *picker; /* which knows whether the layer is reduced */
    pyr_batch batch;
    pyr_slice *wires;
    pyr_slice *image;
    pyr_slice *renamed;
    pyr_list is_symmetric; /* of bool, by key of the bucket in hand */
    uint64_t sum;          /* of n / s in a reduced layer, and otherwise of s */
} pyr_stabiliser_counter;

pyr_status pyr_stabiliser_counter_init(pyr_stabiliser_counter *counter, pyr_pool *pool,
                                       const pyr_circuit *circuit, const pyr_kernel *kernel,
                                       pyr_picker *picker, pyr_error *error);
void pyr_stabiliser_counter_clear(pyr_stabiliser_counter *counter);

/* Adds sorted keys that share their first byte. Of a reduced layer's, only those that are among the
 * `symmetric` records need counting. The last few wait for more, or for
 * pyr_stabiliser_counter_flush. */
pyr_status pyr_stabiliser_counter_add(pyr_stabiliser_counter *counter, uint64_t top,
                                      const uint64_t *records, size_t count,
                                      const pyr_list *symmetric, pyr_error *error);
pyr_status pyr_stabiliser_counter_flush(pyr_stabiliser_counter *counter, pyr_error *error);

#endif
