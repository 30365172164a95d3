/* The keys of the neighbours of 256 states, or of their representatives. For one thread.
 *
 * An image of a neighbour is a neighbour of an image. So the costly images are made once, of the
 * states themselves, and each neighbour's are had from those by moving them. */
#ifndef PYR_SEARCH_TABLE_EXPANDER_H
#define PYR_SEARCH_TABLE_EXPANDER_H

#include "search/table/circuit.h"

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
