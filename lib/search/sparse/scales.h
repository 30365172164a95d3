/* Weighs the keys of a new layer by their self-symmetries, 256 at a time, and passes them on to the
 * picker. For one thread.
 *
 * Of n symmetries, let s keep a class. Its symmetry class then has n / s classes. So a layer of
 * representatives stands for the sum of n / s, and a whole layer has the sum of s / n symmetry
 * classes. */
#ifndef PYR_SEARCH_SPARSE_SCALES_H
#define PYR_SEARCH_SPARSE_SCALES_H

#include "search/engine/picker.h"
#include "search/table/batch.h"

/* Zeroed scales may be cleared. */
typedef struct pyr_scales {
    const pyr_circuit *circuit;
    pyr_picker *picker; /* which knows whether the layer is reduced */
    pyr_batch batch;
    pyr_slice *wires;
    pyr_slice *image;
    pyr_slice *renamed;
    pyr_list is_symmetric; /* of bool, by key of the bucket in hand */
    uint64_t sum;          /* of n / s in a reduced layer, and otherwise of s */
} pyr_scales;

pyr_status pyr_scales_init(pyr_scales *scales, pyr_pool *pool, const pyr_circuit *circuit,
                           const pyr_kernel *kernel, pyr_picker *picker, pyr_error *error);
void pyr_scales_clear(pyr_scales *scales);

/* Adds sorted keys that share their first byte. Of a reduced layer's, only those that are among the
 * `symmetric` records have to be weighed. The last few wait for more, or for pyr_scales_settle. */
pyr_status pyr_scales_add(pyr_scales *scales, uint64_t top, const uint64_t *records, size_t count,
                          const pyr_list *symmetric, pyr_error *error);
pyr_status pyr_scales_settle(pyr_scales *scales, pyr_error *error);

#endif
