/* Finding more entries for one turn orbit, from those of its neighbours.
 *
 * Each exit leads by the re-paint to a state of some neighbour. From an entry there, the turnings
 * that reach that state's coset are a coset of the images, whose members are listed by length. Each
 * of them, with the re-paint, makes a new entry here. */
#ifndef PYR_SOLVE_COVERING_GATHER_H
#define PYR_SOLVE_COVERING_GATHER_H

#include "solve/covering/ledger.h"

/* For one thread. Set the first three members of a zeroed one. */
typedef struct pyr_gatherer {
    pyr_ledger *ledger;
    const pyr_crossings *crossings;
    const pyr_hooks *hooks;

    pyr_list entries; /* that were gathered last, in order of depth */
    pyr_list streams;
    uint64_t *seen; /* a bit for each turning */
    pyr_pool pool;
} pyr_gatherer;

void pyr_gatherer_clear(pyr_gatherer *gatherer);

typedef struct pyr_wanted_entries {
    size_t count;
    size_t deepest;
    size_t level;        /* that the lists of shallower neighbours are first brought up to */
    bool drops_needless; /* those that a few turns from one of the best would do for */
} pyr_wanted_entries;

/* Gathers the shallowest entries that are wanted, the orbit's own among them. */
pyr_status pyr_gather(pyr_gatherer *gatherer, const pyr_slot *slot,
                      const pyr_wanted_entries *wanted, pyr_error *error);

/* Gathers an orbit's list at a level. Level 1 fills a block, and each further one is four times as
 * long, and gathered from lists of the level before. */
pyr_status pyr_renew_list(pyr_gatherer *gatherer, pyr_slot *slot, size_t level, pyr_error *error);

#endif
