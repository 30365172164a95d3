/* The stabiliser of a colouring, and the search for an element that turns another colouring
 * into it. */
#ifndef PYR_ALGEBRA_STABILISER_H
#define PYR_ALGEBRA_STABILISER_H

#include "algebra/chain.h"

typedef struct pyr_stabiliser {
    const pyr_chain *chain;
    size_t colours;
    bool renaming; /* colourings that differ by a renaming count as equal */
    pyr_effort effort;
    pyr_colour *target;
    struct pyr_stage *stages; /* one for each level of the chain that moves its base point */
    size_t stage_count;
    uint64_t *sums; /* scratch, by colour */
    pyr_pool pool;
} pyr_stabiliser;

/* The chain must outlive the stabiliser, and should have had pyr_chain_prefer_small_orbits. */
pyr_status pyr_stabiliser_init(pyr_stabiliser *stabiliser, const pyr_chain *chain,
                               const pyr_colour *target, size_t colours, bool renaming,
                               pyr_error *error);
void pyr_stabiliser_clear(pyr_stabiliser *stabiliser);

/* The number of colourings (or classes, with renaming) that the group reaches from the target.
 * This is the stabiliser's index, so nothing is enumerated. */
void pyr_stabiliser_index(mpz_t index, const pyr_stabiliser *stabiliser);

/* The same number for a colouring whose stabiliser is not wanted. */
pyr_status pyr_count_images(mpz_t count, const pyr_chain *chain, const pyr_colour *colouring,
                            size_t colours, pyr_error *error);

/* Decides whether some element turns `colouring` into the target, and gives one if `element` is
 * not NULL. */
pyr_status pyr_stabiliser_transport(bool *found, pyr_point *element, pyr_stabiliser *stabiliser,
                                    const pyr_colour *colouring, pyr_error *error);

#endif
