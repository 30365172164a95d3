/* The finished layers of the sparse engine. They stay in memory while they take at most half of it,
 * and later ones go to scratch files. */
#ifndef PYR_SEARCH_SPARSE_LAYERS_H
#define PYR_SEARCH_SPARSE_LAYERS_H

#include "base/spill.h"
#include "search/engine/engine.h"

typedef struct pyr_layer {
    pyr_spill index;
    pyr_spill segments;
    pyr_keyset keys;
} pyr_layer;

typedef struct pyr_layers {
    pyr_engine *engine; /* whose table lists them */
    pyr_list kept;      /* of pointers to layers */
    pyr_list parts;     /* of pyr_source */
    double resident;    /* bytes of those that are in memory */
    pyr_pool pool;
} pyr_layers;

pyr_layers pyr_layers_of(pyr_engine *engine);
void pyr_layers_clear(pyr_layers *layers);

double pyr_room_for_layers(const pyr_engine_setup *setup);

static inline const pyr_layer *pyr_layer_at(const pyr_layers *layers, size_t depth) {
    return *(pyr_layer **)pyr_list_at(&layers->kept, depth);
}

/* Adds an empty layer for at most `most` bytes of segments, of which `likely` are expected. Adds to
 * *held what it is expected to take of memory. */
pyr_status pyr_layers_begin(pyr_layer **fresh, double *held, pyr_layers *layers,
                            uint64_t index_bytes, uint64_t most, double likely, pyr_error *error);

/* Lists a finished layer among the table's parts. NULL stands for one that cannot be read. */
pyr_status pyr_layers_end(pyr_layers *layers, pyr_layer *fresh, pyr_error *error);

void pyr_layers_drop_from(pyr_layers *layers, size_t depth);

/* ---- Every rank calls these ---- */

/* Of the layers from one depth on, on all the ranks. */
uint64_t pyr_layers_bytes(const pyr_layers *layers, size_t first_depth);

/* Sends the leader's sink the two parts of a whole layer. */
pyr_status pyr_layers_send(const pyr_layers *layers, size_t depth, const pyr_part_sink *sink,
                           const pyr_hooks *hooks, pyr_error *error);

/* Adds this rank's share of a stored layer, given as its two parts. */
pyr_status pyr_layers_restore(pyr_layers *layers, const pyr_source *parts, pyr_error *error);

#endif
