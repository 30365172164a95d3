#include "puzzle/pairs.h"

#include <xxhash.h>

#include "base/resources.h"

static void multiply(pyr_point *product, const pyr_problem *problem, size_t first, size_t second) {
    pyr_perm_identity(product, problem->stickers);
    if (first < problem->move_count)
        pyr_apply(product, problem->moves[first].toward, problem->stickers);
    if (second < problem->move_count)
        pyr_apply(product, problem->moves[second].toward, problem->stickers);
}

/* Rates a path of up to two moves against those rated before it. `seen` maps a hash of each
 * product to the first path that gave it. */
static pyr_status rate(pyr_worth *worth, pyr_map *seen, const pyr_problem *problem, size_t first,
                       size_t second, pyr_error *error) {
    const size_t none = problem->move_count;
    pyr_point product[PYR_MAX_POINTS];
    pyr_point earlier[PYR_MAX_POINTS];
    multiply(product, problem, first, second);
    const uint64_t hash = XXH3_64bits(product, problem->stickers * sizeof *product);
    const uint64_t path = pyr_map_get(seen, &hash);
    *worth = PYR_NEEDED;
    if (path == 0)
        return pyr_map_put(seen, &hash, 1 + first * (none + 1) + second, error);
    const size_t its_first = (path - 1) / (none + 1);
    const size_t its_second = (path - 1) % (none + 1);
    multiply(earlier, problem, its_first, its_second);
    const bool is_shorter = its_second == none || (its_first == none && first != none);
    if (pyr_equal(product, earlier, problem->stickers))
        *worth = is_shorter ? PYR_WASTED : PYR_REPEATED;
    return PYR_OK;
}

pyr_status pyr_pairs_init(pyr_pairs *pairs, const pyr_problem *problem, const pyr_hooks *hooks,
                          pyr_error *error) {
    *pairs = (pyr_pairs){.moves = problem->move_count, .goals = pyr_goal_classes(&problem->action)};
    PYR_TAKE(pairs->worth, &pairs->pool, (pairs->moves + 1) * pairs->moves, error);
    PYR_SCOPED(pyr_map) seen = pyr_map_of(1);
    const size_t none = pairs->moves;
    pyr_worth worth = PYR_NEEDED;
    PYR_TRY(rate(&worth, &seen, problem, none, none, error));
    for (size_t row = 0; row <= none; row++) {
        const size_t first = row == 0 ? none : row - 1;
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        for (size_t second = 0; second < none; second++) {
            PYR_TRY(rate(&worth, &seen, problem, first, second, error));
            pairs->worth[first * none + second] = (uint8_t)worth;
        }
    }
    return PYR_OK;
}

void pyr_pairs_clear(pyr_pairs *pairs) {
    pyr_pool_clear(&pairs->pool);
}

void pyr_path_counter_init(pyr_path_counter *counter, const pyr_pairs *pairs, pyr_worth least) {
    *counter = (pyr_path_counter){.pairs = pairs, .least = least};
    counter->ending_in[pairs->moves] = 1;
}

double pyr_path_counter_next(pyr_path_counter *counter) {
    const size_t moves = counter->pairs->moves;
    double longer[PYR_MAX_MOVES];
    double total = 0;
    for (size_t second = 0; second < moves; second++) {
        longer[second] = 0;
        for (size_t first = 0; first <= moves; first++)
            if (pyr_pair_worth(counter->pairs, first, second) >= counter->least)
                longer[second] += counter->ending_in[first];
        total += longer[second];
    }
    memcpy(counter->ending_in, longer, moves * sizeof *longer);
    counter->ending_in[moves] = 0;
    return total;
}

double pyr_pairs_paths(const pyr_pairs *pairs, pyr_worth least, size_t length) {
    pyr_path_counter counter;
    pyr_path_counter_init(&counter, pairs, least);
    double paths = 1;
    for (size_t i = 0; i < length; i++)
        paths = pyr_path_counter_next(&counter);
    return paths;
}

size_t pyr_pairs_depth_within(const pyr_pairs *pairs, double paths) {
    static const size_t longest = 1000;
    pyr_path_counter counter;
    pyr_path_counter_init(&counter, pairs, PYR_NEEDED);
    size_t depth = 0;
    while (depth < longest && pyr_path_counter_next(&counter) <= paths)
        depth++;
    return depth;
}
