/* The finished layers of the sparse engine. They stay in memory while they take at most half of it,
 * and later ones go to scratch files. */
#ifndef PYR_ENGINE_SPARSE_LAYERS_H
#define PYR_ENGINE_SPARSE_LAYERS_H

#include "base/spill.h"
#include "engine/engine.h"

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

/* Opens a spill buffer for at most `most` bytes, of which `likely` are expected, and adds those to
 * *held if it is in memory. */
pyr_status pyr_layers_open_spill(pyr_spill *spill, double *held, const pyr_layers *layers,
                                 uint64_t most, double likely, pyr_error *error);

/* Adds an empty layer in the same way. */
pyr_status pyr_layers_begin(pyr_layer **fresh, double *held, pyr_layers *layers,
                            uint64_t index_bytes, uint64_t most, double likely, pyr_error *error);

/* Lists a finished layer among the table's parts. NULL stands for one that cannot be read. */
pyr_status pyr_layers_end(pyr_layers *layers, pyr_layer *fresh, pyr_error *error);

void pyr_layers_drop_from(pyr_layers *layers, size_t depth);

/* Adds a copy of a stored layer, given as its two parts. With several ranks, each rank gets its
 * share. */
pyr_status pyr_layers_restore(pyr_layers *layers, const pyr_source *parts, uint64_t size,
                              pyr_error *error);

/* What the other ranks do meanwhile, once they have heard the command. */
pyr_status pyr_layers_receive(pyr_layers *layers, pyr_command command, pyr_error *error);

#endif
