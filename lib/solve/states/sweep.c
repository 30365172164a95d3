#include "solve/states/sweep.h"

#include "solve/states/tails.h"

/* ---- The sweep ----
 *
 * Every path of one length is tried, except those that the guide rules out: iterative deepening A*
 * (Korf, 1985). It goes breadth first until there is work for all the threads, and for as long as
 * states repeat and the layers fit (Zhou and Hansen, 2006). From there it goes depth first. */

/* Depth first can stop at the first solution. Where one is known to exist, that halves its work. */
static bool should_grow(const pyr_frontier *frontier) {
    const pyr_sweep *sweep = frontier->sweep;
    const size_t children = frontier->visits.count * sweep->goal->analysis->pairs.moves;
    const size_t moves = pyr_moves_left(frontier) - sweep->goal->table->depth;
    const bool will_stop = !sweep->every && sweep->best_length == sweep->length;
    return children > 0 && moves > 1 &&
           pyr_stays_breadth_first((double)children / (double)sweep->goal->resources.threads,
                                   frontier->repeats / (will_stop ? 2 : 1), moves);
}

pyr_status pyr_sweep_run(bool *found, pyr_routes *routes, pyr_sweep *sweep,
                         const pyr_colour *position, const pyr_list *openings, pyr_error *error) {
    PYR_SCOPED(pyr_frontier) frontier = {0};
    PYR_TRY(pyr_frontier_init(&frontier, routes, sweep, position, openings, error));
    for (bool fits = true; fits && should_grow(&frontier);)
        PYR_TRY(pyr_frontier_grow(&fits, &frontier, error));
    const size_t moves = pyr_moves_left(&frontier) - sweep->goal->table->depth;
    PYR_TRY(pyr_find_tails(found, &frontier, moves, error));
    return *found ? pyr_routes_trim(routes, error) : PYR_OK;
}

/* ---- The beam ----
 *
 * A breadth-first search that keeps only the states of each layer whose bounds have the least sum.
 * It never comes back to a state that it has kept. */

enum {
    SUMS = PYR_MAX_GUIDE_LOOKUPS * PYR_MAX_BOUND + 1,
    BYTES_PER_KEPT_STATE = 100 /* at most, in the routes and the hash tables */
};

static size_t sum_of_bounds(const pyr_frontier *frontier, size_t index) {
    const pyr_image *images =
        pyr_images_of(pyr_list_at(&frontier->visits, index), pyr_key_words(frontier->sweep));
    size_t sum = 0;
    for (size_t i = 0; i < frontier->sweep->guide->count; i++)
        sum += images[i].bound;
    return sum;
}

static pyr_status narrow(pyr_frontier *frontier, pyr_map *seen, size_t width, pyr_error *error) {
    const pyr_list *visits = &frontier->visits;
    PYR_SCOPED(pyr_pool) pool = {0};
    size_t *wanted = NULL; /* by sum: how many more are to be kept */
    bool *kept = NULL;
    PYR_TAKE(wanted, &pool, SUMS, error);
    PYR_TAKE(kept, &pool, visits->count, error);
    for (size_t i = 0; i < visits->count; i++)
        wanted[sum_of_bounds(frontier, i)]++;
    for (size_t sum = 0; sum < SUMS; sum++) {
        wanted[sum] = PYR_MIN(wanted[sum], width);
        width -= wanted[sum];
    }
    for (size_t i = 0; i < visits->count; i++) {
        const size_t sum = sum_of_bounds(frontier, i);
        const uint64_t hash = pyr_visit_hash(pyr_list_at(visits, i));
        kept[i] = wanted[sum] > 0 && pyr_map_get(seen, &hash) == 0;
        wanted[sum] -= kept[i];
        if (kept[i])
            PYR_TRY(pyr_map_put(seen, &hash, 1, error));
    }
    pyr_frontier_thin(frontier, kept);
    return PYR_OK;
}

pyr_status pyr_beam_run(bool *found, pyr_routes *routes, pyr_sweep *sweep,
                        const pyr_colour *position, size_t width, pyr_error *error) {
    PYR_SCOPED(pyr_frontier) frontier = {0};
    PYR_SCOPED(pyr_map) seen = pyr_map_of(1);
    const size_t children = sweep->goal->analysis->pairs.moves + 1;
    const size_t each = BYTES_PER_KEPT_STATE * sweep->length +
                        children * (pyr_visit_bytes(sweep) + BYTES_PER_KEPT_STATE);
    width = PYR_MIN(width, sweep->memory / each);
    PYR_TRY(pyr_frontier_init(&frontier, routes, sweep, position, NULL, error));
    *found = false;
    for (bool fits = true; fits && frontier.visits.count > 0 &&
                           pyr_moves_left(&frontier) > sweep->goal->table->depth;) {
        PYR_TRY(pyr_find_tails(found, &frontier, 1, error));
        if (*found)
            return pyr_routes_trim(routes, error);
        PYR_TRY(pyr_frontier_grow(&fits, &frontier, error));
        if (fits)
            PYR_TRY(narrow(&frontier, &seen, width, error));
    }
    return PYR_OK;
}
