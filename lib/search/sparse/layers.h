/* The finished layers of the sparse engine. They stay in memory while they take at most half of it,
 * and later ones go to scratch files. */
#ifndef PYR_SEARCH_SPARSE_LAYERS_H
#define PYR_SEARCH_SPARSE_LAYERS_H

#include "base/file.h"
#include "search/engine/communicator.h"
#include "search/engine/engine.h"

/* ---- Sharing among ranks ----
 *
 * How the ranks share the sparse engine's keys.
 *
 * The leading bits of a key deal it to a rank in turn, so every range of buckets is spread over all
 * of them. A rank's share of a layer is an ordinary keyset in which the others' segments are empty.
 * No rank ever holds a whole layer. The communicator may be NULL. */

/* The prefix has at least PYR_MIN_SEGMENT_BITS. */
static inline size_t pyr_owner_of(const pyr_communicator *communicator, pyr_prefix prefix) {
    return (prefix.number >> (prefix.bits - PYR_MIN_SEGMENT_BITS)) % pyr_rank_count(communicator);
}

static inline bool pyr_ranks_owns(const pyr_communicator *communicator, pyr_prefix prefix) {
    return communicator == NULL || pyr_owner_of(communicator, prefix) == communicator->rank;
}

/* ---- The layers ---- */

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
