/* Breadth-first search from a position, without repeats. Only the newest layer is kept, and the
 * routes to it. Its states are in the order of their first paths, whatever the number of threads.
 */
#ifndef PYR_SOLVE_STATES_FRONTIER_H
#define PYR_SOLVE_STATES_FRONTIER_H

#include "solve/states/brood.h"
#include "solve/states/routes.h"

/* A zeroed frontier may be cleared. */
typedef struct pyr_frontier {
    pyr_sweep *sweep;
    pyr_routes *routes;
    pyr_list visits; /* the layer, which lies in the next pool */
    pyr_pool layer_pool;
    double growth;  /* from the layer before */
    double repeats; /* the share of the last children that had been seen already */
    struct pyr_grower *growers;
    pyr_pool pool;
} pyr_frontier;

/* Starts at the ends of some openings, of which there may be none. They are the first levels of the
 * routes, which must be zeroed. The guide's images are those of the position, so with openings it
 * must have no lookups. Clear the frontier even if this fails. */
pyr_status pyr_frontier_init(pyr_frontier *frontier, pyr_routes *routes, pyr_sweep *sweep,
                             const pyr_colour *position, const pyr_list *openings,
                             pyr_error *error);
void pyr_frontier_clear(pyr_frontier *frontier);

/* Goes on to the next layer. If that does not fit in the sweep's memory, nothing changes. */
pyr_status pyr_frontier_grow(bool *fits, pyr_frontier *frontier, pyr_error *error);

/* Keeps just the marked states. The sweep must not want `every` solution. */
void pyr_frontier_thin(pyr_frontier *frontier, const bool *kept);

/* Equal for equal states. */
static inline uint64_t pyr_visit_hash(const pyr_visit *visit) {
    return pyr_scramble(pyr_key_head(visit->top, visit->words[0]));
}

/* The moves from the layer to the goal. */
static inline size_t pyr_moves_left(const pyr_frontier *frontier) {
    return frontier->sweep->length - pyr_routes_length(frontier->routes);
}

#endif
