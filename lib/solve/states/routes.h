/* Paths of one length from a position, as a graph with a level of edges for each move. There may be
 * far more paths than edges. The position is node 0, and each level numbers its own nodes. */
#ifndef PYR_SOLVE_STATES_ROUTES_H
#define PYR_SOLVE_STATES_ROUTES_H

#include "search/table/descent.h"

typedef struct pyr_edge {
    uint32_t from;
    uint32_t to;
    pyr_step move;
} pyr_edge;

/* Zeroed routes hold just the empty path. */
typedef struct pyr_routes {
    pyr_list levels; /* of lists of edges */
} pyr_routes;

void pyr_routes_clear(pyr_routes *routes);

static inline size_t pyr_routes_length(const pyr_routes *routes) {
    return routes->levels.count;
}

static inline const pyr_list *pyr_first_level(const pyr_routes *routes) {
    return pyr_list_at(&routes->levels, 0);
}

static inline pyr_list *pyr_last_level(const pyr_routes *routes) {
    return pyr_list_at(&routes->levels, routes->levels.count - 1);
}

uint64_t pyr_routes_bytes(const pyr_routes *routes);

/* Adds an empty level. */
pyr_status pyr_routes_add_level(pyr_routes *routes, pyr_error *error);

/* Continues the routes by some paths, which are different and in order. Path i starts at the node
 * `starts[i]`, or at 0 if that is NULL, and ends at a new node i. */
pyr_status pyr_routes_add_paths(pyr_routes *routes, const uint32_t *starts, const pyr_list *paths,
                                pyr_error *error);

/* Drops the edges that lead to none of the last level's. The functions below need that. */
pyr_status pyr_routes_trim(pyr_routes *routes, pyr_error *error);

/* Lists the paths in the order of the moves. Each is written at the start of `path`. */
pyr_status pyr_routes_list(const pyr_routes *routes, pyr_step *path,
                           const pyr_path_visitor *visitor, pyr_error *error);

/* Adds to `total` what a path is worth. Paths that end at one node are worth the same. */
typedef pyr_status pyr_path_weigher(void *context, mpz_t total, const pyr_step *path,
                                    pyr_error *error);

/* Adds up the worth of all the paths, and asks for it once at each end. */
pyr_status pyr_routes_weigh(mpz_t total, const pyr_routes *routes, pyr_step *path,
                            pyr_path_weigher *weigh, void *context, pyr_error *error);

#endif
