/* 256 keys at a time, on their way into and out of slices. */
#ifndef PYR_SEARCH_TABLE_BATCH_H
#define PYR_SEARCH_TABLE_BATCH_H

#include "search/table/keyset.h"

typedef struct pyr_batch {
    const pyr_codec *codec;
    const pyr_kernel *kernel;
    size_t count;    /* lanes that have been filled */
    uint8_t *tops;   /* each key's first byte, at its lane's pyr_byte_slot */
    uint64_t *words; /* PYR_LANES of each later word, at its lane's pyr_word_slot */
    pyr_slice *keys;
    uint8_t byte_slot[PYR_LANES]; /* those two functions, tabulated */
    uint8_t word_slot[PYR_LANES];
} pyr_batch;

pyr_status pyr_batch_init(pyr_batch *batch, pyr_pool *pool, const pyr_codec *codec,
                          const pyr_kernel *kernel, pyr_error *error);

/* Fills lanes with keys that share their first byte, given as `count` records of the later words.
 * Returns how many there was room for. */
size_t pyr_batch_add(pyr_batch *batch, uint64_t top, const uint64_t *records, size_t count);

/* Gives the key that was last added to a lane. */
void pyr_batch_key(uint64_t *key, const pyr_batch *batch, size_t lane);

/* A visitor of keys that fills a batch, and calls `use` whenever that is full. */
typedef struct pyr_batch_feeder {
    pyr_batch *batch;
    pyr_status (*use)(void *context, pyr_error *error); /* must empty the batch */
    void *context;
} pyr_batch_feeder;

pyr_key_visitor pyr_batch_visitor(pyr_batch_feeder *feeder);

/* Turns the keys that were added into states, marks their lanes, and empties the batch. */
void pyr_batch_to_states(pyr_slice *states, pyr_slice *lanes, pyr_batch *batch);

/* Transposes batch->keys into batch->tops and batch->words. */
void pyr_batch_unslice(pyr_batch *batch);

/* ---- Neighbours ----
 *
 * The keys of the neighbours of 256 states, or of their representatives. For one thread.
 *
 * An image of a neighbour is a neighbour of an image. So the costly images are made once, of the
 * states themselves, and each neighbour's are had from those by moving them. */

typedef struct pyr_expander {
    const pyr_codec *codec;
    const pyr_kernel *kernel;
    const pyr_circuit *circuit;
    const pyr_slice *states;
    pyr_slice
        symmetric; /* the lanes of the last keys that some symmetry besides the identity keeps */
    /* Only if there is a circuit. */
    pyr_slice *wires;
    pyr_slice *images; /* by member, from the second */
    pyr_slice *least;
    pyr_slice *renamed;
} pyr_expander;

/* With a NULL or absent circuit, each neighbour represents itself. */
pyr_status pyr_expander_init(pyr_expander *expander, pyr_pool *pool, const pyr_codec *codec,
                             const pyr_circuit *circuit, const pyr_kernel *kernel,
                             pyr_error *error);

/* The states must stay as they are until their last keys have been made. */
void pyr_expander_take(pyr_expander *expander, const pyr_slice *states);

/* `moves` is the codec's `toward` or its `away`. */
void pyr_expander_keys(pyr_slice *keys, pyr_expander *expander, const pyr_bit *moves, size_t move);

#endif
