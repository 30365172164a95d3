#include "solve/states/goal.h"

#include "search/sparse/sparse.h"

static const double NEIGHBOUR_COST = 2;        /* in building a layer */
static const double STORED_KEY_COST = 2;       /* in reading one into a filter */
static const double STORED_LOOKUP_COST = 2000; /* of a probe with no filter */
static const double SWEEP_COST = 1000;         /* of starting one, however short */
static const double LOOKUP_ALLOWANCE = 1e7;    /* before a stored matrix is given up */
static const double BYTES_PER_GROWN_KEY = 20;  /* roughly, while its layer is built and filtered */

/* A position's way down reads about this much of a stored table. Loading begins once the positions
 * have read as much as the table holds, so it at most doubles their time. */
static const uint64_t BYTES_READ_PER_LOOKUP = 2 * PYR_MIB;
static const size_t FEWEST_LOOKUPS_TO_LOAD = 32;
/* Likewise for each move that is tried in counting. */
static const uint64_t BYTES_READ_PER_MOVE = PYR_MIB / 16;
static const uint64_t FEWEST_MOVES_TO_LOAD = 1000;

static void drop_filter(pyr_goal *goal) {
    pyr_circuit_clear(&goal->circuit);
    pyr_filter_clear(&goal->filter);
}

static pyr_status read_from(pyr_goal *goal, const pyr_table *table, pyr_error *error) {
    goal->table = table;
    goal->readers = goal->resources;
    if (!pyr_table_can_be_shared(table))
        goal->readers.threads = 1;
    pyr_descent_clear(&goal->descent);
    return pyr_descent_init(&goal->descent, &goal->analysis->codec, table, &goal->resources.hooks,
                            error);
}

/* A table in memory is reduced if the stored one is. Its sizes are given to the engine as keys. */
static pyr_engine_setup engine_setup(const pyr_goal *goal) {
    pyr_engine_setup setup = {
        .codec = &goal->analysis->codec, .resources = goal->resources, .total = UINT64_MAX};
    setup.resources.scratch = NULL;
    setup.symmetries = goal->stored != NULL ? goal->stored->descriptor.symmetries : NULL;
    setup.reduced = setup.symmetries != NULL;
    setup.reduced_share = 1;
    return setup;
}

/* Starts a table in memory, from the stored one if that is worth taking over. */
static pyr_status start_engine(pyr_goal *goal, bool take_over, pyr_error *error) {
    const pyr_engine_setup setup = engine_setup(goal);
    drop_filter(goal);
    goal->table = goal->stored;
    pyr_resident_clear(&goal->resident);
    goal->swept = 0;
    PYR_TRY(pyr_engine_open(&goal->engine, &pyr_sparse_engine, &setup, error));
    if (take_over)
        PYR_TRY(pyr_engine_restore(goal->engine, goal->stored, error));
    return read_from(goal, &goal->engine->table, error);
}

pyr_status pyr_goal_init(pyr_goal *goal, pyr_analysis *analysis, const pyr_table *stored,
                         const pyr_resources *resources, pyr_error *error) {
    *goal = (pyr_goal){.analysis = analysis, .resources = *resources, .stored = stored};
    PYR_TRY(pyr_analyse_moves(analysis, error));
    return stored != NULL ? read_from(goal, stored, error) : start_engine(goal, false, error);
}

void pyr_goal_clear(pyr_goal *goal) {
    drop_filter(goal);
    pyr_descent_clear(&goal->descent);
    pyr_engine_close(goal->engine);
    pyr_resident_clear(&goal->resident);
}

pyr_status pyr_goal_restart(pyr_goal *goal, pyr_error *error) {
    const pyr_goal old = {
        .analysis = goal->analysis, .resources = goal->resources, .stored = goal->stored};
    pyr_goal_clear(goal);
    return pyr_goal_init(goal, old.analysis, old.stored, &old.resources, error);
}

static double last_layer(const pyr_goal *goal) {
    return (double)pyr_table_entries(goal->table)[goal->table->depth];
}

static double neighbours(const pyr_goal *goal) {
    return last_layer(goal) * (double)goal->analysis->pairs.moves;
}

static uint64_t table_bytes(const pyr_goal *goal) {
    return goal->engine != NULL ? pyr_table_bytes(goal->table) : goal->resident.bytes;
}

uint64_t pyr_goal_bytes(const pyr_goal *goal) {
    const double filter = goal->filter.lines != NULL ? pyr_filter_bytes(&goal->filter) : 0;
    return table_bytes(goal) + (uint64_t)filter;
}

/* What is left for the filter. */
static double free_memory(const pyr_goal *goal) {
    const pyr_symmetries *symmetries = goal->table->descriptor.symmetries;
    const double circuit =
        pyr_circuit_bytes(&goal->analysis->codec, symmetries, goal->resources.threads);
    return (double)goal->resources.memory - PYR_RESERVED_MEMORY - (double)table_bytes(goal) -
           circuit;
}

/* A table that may yet be searched for leaves room for the filter that it has, or will need. */
static double memory_for_loading(const pyr_goal *goal) {
    double memory = free_memory(goal);
    if (goal->filter.lines != NULL)
        return memory - pyr_filter_bytes(&goal->filter);
    const double filter = pyr_filter_least_bytes(last_layer(goal));
    if (!goal->table->complete && pyr_table_has_keys(goal->table) && filter <= memory)
        memory -= filter;
    return memory;
}

static pyr_status load_stored_table(pyr_goal *goal, pyr_error *error) {
    goal->tried_loading = true;
    const double memory = PYR_MIN(memory_for_loading(goal), 0x1p63);
    if (memory <= 0)
        return PYR_OK;
    if (!pyr_table_has_keys(goal->stored))
        PYR_TRY(pyr_analyse_group(goal->analysis, error));
    PYR_TRY(pyr_resident_load(&goal->resident, goal->stored, goal->analysis->problem,
                              pyr_analysis_orbit(goal->analysis), (uint64_t)memory,
                              &goal->resources, error));
    return read_from(goal, &goal->resident.table, error);
}

pyr_status pyr_goal_expect_lookup(pyr_goal *goal, pyr_error *error) {
    if (goal->engine != NULL || goal->tried_loading)
        return PYR_OK;
    goal->lookups++;
    if (goal->lookups < FEWEST_LOOKUPS_TO_LOAD ||
        goal->lookups < pyr_table_bytes(goal->stored) / BYTES_READ_PER_LOOKUP)
        return PYR_OK;
    return load_stored_table(goal, error);
}

static pyr_status count_paths(mpz_t total, pyr_goal *goal, const pyr_colour *state, size_t depth,
                              pyr_error *error) {
    const double memory =
        (double)goal->resources.memory - PYR_RESERVED_MEMORY - (double)pyr_goal_bytes(goal);
    return pyr_descent_count(total, &goal->descent, state, depth, memory, error);
}

pyr_status pyr_goal_count_paths(mpz_t total, pyr_goal *goal, const pyr_colour *state, size_t depth,
                                pyr_error *error) {
    if (goal->engine != NULL || goal->tried_loading)
        return count_paths(total, goal, state, depth, error);
    goal->descent.most_moves =
        PYR_MAX(FEWEST_MOVES_TO_LOAD, pyr_table_bytes(goal->stored) / BYTES_READ_PER_MOVE);
    const pyr_status status = count_paths(total, goal, state, depth, error);
    goal->descent.most_moves = UINT64_MAX;
    if (status != PYR_GAVE_UP)
        return status;
    PYR_TRY(load_stored_table(goal, error));
    return count_paths(total, goal, state, depth, error);
}

static bool can_have_filter(const pyr_goal *goal) {
    return goal->engine != NULL || goal->filter.lines != NULL ||
           (pyr_table_has_keys(goal->table) &&
            pyr_filter_least_bytes(last_layer(goal)) <= free_memory(goal));
}

pyr_status pyr_goal_leave_slow_table(pyr_goal *goal, double paths, pyr_error *error) {
    if (can_have_filter(goal) || goal->swept + paths * STORED_LOOKUP_COST <= LOOKUP_ALLOWANCE)
        return PYR_OK;
    return start_engine(goal, false, error);
}

static bool has_room_to_grow(const pyr_goal *goal) {
    const pyr_pairs *pairs = &goal->analysis->pairs;
    const double paths =
        (double)pairs->goals * pyr_pairs_paths(pairs, PYR_NEEDED, goal->table->depth + 1);
    const double next = PYR_MIN(paths, neighbours(goal));
    pyr_engine_setup setup = engine_setup(goal);
    setup.extent = (pyr_extent){.widest = last_layer(goal), .kept = next, .all = next};
    setup.resources.memory = 0; /* which asks for the least */
    const double needed = (double)pyr_table_bytes(goal->table) + pyr_filter_least_bytes(next) +
                          pyr_sparse_engine.cost(&setup).memory;
    return needed <= (double)goal->resources.memory;
}

double pyr_goal_growth_cost(const pyr_goal *goal) {
    return NEIGHBOUR_COST * neighbours(goal);
}

pyr_status pyr_goal_grow(pyr_goal *goal, pyr_error *error) {
    if (goal->engine == NULL)
        PYR_TRY(start_engine(goal, true, error));
    drop_filter(goal);
    goal->swept = 0;
    PYR_TRY(pyr_engine_grow(goal->engine, true, error));
    return read_from(goal, &goal->engine->table, error);
}

static bool wants_filter(const pyr_goal *goal, double paths) {
    if (goal->filter.lines != NULL || !can_have_filter(goal))
        return false;
    return goal->engine != NULL ||
           goal->swept + paths * STORED_LOOKUP_COST > STORED_KEY_COST * last_layer(goal);
}

double pyr_goal_sweep_cost(const pyr_goal *goal, pyr_sweep_size size) {
    const double cost = SWEEP_COST + size.cost;
    if (wants_filter(goal, size.probes))
        return cost + size.probes + last_layer(goal);
    return cost + size.probes * (goal->filter.lines != NULL ? 1 : STORED_LOOKUP_COST);
}

pyr_goal_plan pyr_goal_forecast(const pyr_goal *goal, const pyr_workload *workload) {
    const double moves = (double)goal->analysis->pairs.moves;
    const size_t depth = goal->table->depth;
    if (depth >= workload->length || goal->table->complete)
        return (pyr_goal_plan){0};
    const pyr_sweep_size at_once = pyr_foresee_sweep(workload, depth);
    pyr_goal_plan best = {.cost = pyr_goal_sweep_cost(goal, at_once)};
    double layer = last_layer(goal);
    const double ratio =
        depth > 0 ? layer / (double)pyr_table_entries(goal->table)[depth - 1] : moves;
    double growing = -goal->swept;
    if (!can_have_filter(goal) || growing + pyr_goal_growth_cost(goal) >= best.cost ||
        !has_room_to_grow(goal))
        return best;
    /* A stored table is not worth copying just to save its reading. */
    double to_beat = goal->engine != NULL ? best.cost : at_once.cost + at_once.probes;
    for (size_t deeper = depth + 1; deeper <= workload->length && growing < to_beat; deeper++) {
        growing += NEIGHBOUR_COST * layer * moves;
        layer *= ratio;
        if (deeper > depth + 1 && BYTES_PER_GROWN_KEY * layer > free_memory(goal))
            break;
        const pyr_sweep_size size = pyr_foresee_sweep(workload, deeper);
        const double cost = PYR_MAX(growing, 0) + size.cost + size.probes;
        if (cost < to_beat) {
            to_beat = cost;
            best = (pyr_goal_plan){.cost = cost, .grows = true};
        }
    }
    return best;
}

/* A filter reads most of the table anyway, and in memory every thread can read it. */
static pyr_status add_filter(pyr_goal *goal, pyr_error *error) {
    if (!goal->tried_loading && !pyr_table_can_be_shared(goal->table))
        PYR_TRY(load_stored_table(goal, error));
    const double bytes = PYR_MAX(free_memory(goal), pyr_filter_least_bytes(last_layer(goal)));
    pyr_keyset keys;
    goal->swept = 0;
    PYR_TRY(pyr_table_layer(&keys, &goal->analysis->codec, goal->table, goal->table->depth, error));
    if (goal->table->descriptor.symmetries != NULL)
        PYR_TRY(pyr_circuit_init(&goal->circuit, &goal->analysis->codec,
                                 goal->table->descriptor.symmetries, error));
    return pyr_filter_init(&goal->filter, &keys, (uint64_t)last_layer(goal), bytes, &goal->readers,
                           error);
}

pyr_status pyr_goal_prepare_sweep(pyr_goal *goal, double paths, pyr_error *error) {
    if (wants_filter(goal, paths))
        PYR_TRY(add_filter(goal, error));
    goal->swept += goal->filter.lines != NULL ? paths : paths * STORED_LOOKUP_COST;
    return PYR_OK;
}
