#include "solve/states/workload.h"

static const double KEY_COST = 1;
static const double LOOKUP_COST = 2;
static const double LOOKUPS_PER_PRUNED_CHILD = 1.3;
static const double LAYER_COST = 5; /* of a child that goes into a layer, or is there already */
static const double BYTES_PER_STATE = 150; /* of the widest layer, roughly, for all that is kept */
static const double HOPELESS = 1e100;

static void count_branchings(double *branching, const pyr_pairs *pairs, pyr_worth least) {
    pyr_path_counter counter;
    double paths = 1;
    pyr_path_counter_init(&counter, pairs, least);
    for (size_t i = 0; i < PYR_KNOWN_BRANCHINGS; i++) {
        const double longer = pyr_path_counter_next(&counter);
        branching[i] = paths > 0 ? longer / paths : 0;
        paths = longer;
    }
}

pyr_branching pyr_branching_of(const pyr_pairs *pairs) {
    pyr_branching branching;
    count_branchings(branching.first, pairs, PYR_NEEDED);
    count_branchings(branching.every, pairs, PYR_REPEATED);
    return branching;
}

/* How the states multiply once the repeats are dropped, or as the paths do if that is not known. */
static double growth_at(const pyr_workload *workload, size_t distance, double branching) {
    const pyr_outlook *outlook = workload->outlook;
    if (outlook->count < 2)
        return branching;
    if (distance + 1 >= outlook->count)
        return PYR_MIN(branching, 1);
    return PYR_MIN(branching, outlook->layers[distance + 1] / outlook->layers[distance]);
}

pyr_sweep_size pyr_foresee_sweep(const pyr_workload *workload, size_t table_depth) {
    const double lookups = (double)workload->pruning->lookups;
    pyr_sweep_size size = {0};
    double unpruned = workload->starts;
    double states = unpruned;
    bool is_in_layers = true;
    for (size_t left = workload->length; left > table_depth && states < HOPELESS; left--) {
        const size_t distance = workload->length - left;
        const double branching = workload->branching[PYR_MIN(distance, PYR_KNOWN_BRANCHINGS - 1U)];
        const double growth = growth_at(workload, distance, branching);
        const double children = states * branching;
        size.children += children;
        if (left == table_depth + 1) {
            size.probes = children;
            break;
        }
        is_in_layers =
            is_in_layers && states * BYTES_PER_STATE <= workload->memory &&
            pyr_stays_breadth_first(children, 1 - growth / branching, left - table_depth);
        const double passing = pyr_share_passing(workload->pruning, left - 1);
        const double survivors = unpruned * branching * passing;
        size.cost +=
            children * (KEY_COST + LOOKUP_COST * PYR_MIN(lookups, LOOKUPS_PER_PRUNED_CHILD));
        size.cost += survivors * (LOOKUP_COST * lookups + (is_in_layers ? LAYER_COST : KEY_COST));
        unpruned *= is_in_layers ? growth : branching;
        states = unpruned * passing;
    }
    if (states >= HOPELESS)
        size.probes = HOPELESS;
    return size;
}
