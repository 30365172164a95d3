/* Uniformly random positions show the layers that hold a fair share of the orbit, with Wilson's
 * intervals. They would never hit a thin layer, so those are reached by random paths instead.
 *
 * A path of length d that ends at depth d is one of that position's n shortest paths. So the mean
 * of 1 / (n * the path's probability), with 0 for any other path, is the size of layer d. */
#include "solve/estimate.h"

#include <math.h>

enum {
    LEAST_HITS = 10 /* for the mean over paths to be near enough normal */
};

static const double Z = 1.96;

static void announce(const pyr_estimate_plan *plan, size_t depth, size_t done) {
    if (plan->announce != NULL)
        plan->announce(plan->context, depth, done);
}

/* Returns the inverse of the path's probability, or 0 if it came to a dead end. */
static double walk_away(pyr_colour *position, const pyr_analysis *analysis, size_t length,
                        pyr_random *random) {
    const pyr_problem *problem = analysis->problem;
    const pyr_pairs *pairs = &analysis->pairs;
    double weight = 1;
    pyr_copy(position, problem->action.colouring, problem->stickers);
    for (size_t step = 0, later = 0; step < length; step++) {
        size_t choices[PYR_MAX_MOVES];
        uint32_t count = 0;
        for (size_t move = 0; move < pairs->moves; move++)
            if (step == 0 || pyr_pair_worth(pairs, move, later) != PYR_WASTED)
                choices[count++] = move;
        if (count == 0)
            return 0;
        later = choices[pyr_random_below(random, count)];
        pyr_apply(position, problem->moves[later].away, problem->stickers);
        weight *= count;
    }
    return weight;
}

static pyr_status weigh_path(double *weight, const pyr_estimate_plan *plan, size_t depth,
                             pyr_random *random, pyr_error *error) {
    pyr_colour position[PYR_MAX_POINTS];
    pyr_answer answer = {0};
    *weight = walk_away(position, plan->analysis, depth, random);
    PYR_TRY(pyr_solver_solve(&answer, plan->solver, position, error));
    *weight = answer.length == depth ? *weight : 0;
    if (*weight == 0)
        return PYR_OK;
    mpz_t paths;
    mpz_init(paths);
    const pyr_status status = pyr_solver_count(paths, plan->solver, error);
    *weight /= mpz_get_d(paths);
    mpz_clear(paths);
    return status;
}

/* Leaves `by_paths` false if too few of the paths were shortest. */
static pyr_status sample_paths(pyr_estimate *layer, const pyr_estimate_plan *plan,
                               pyr_error *error) {
    pyr_random random = pyr_random_stream(plan->seed, layer->depth);
    const double samples = (double)plan->samples;
    double sum = 0;
    double squares = 0;
    size_t hits = 0;
    pyr_solver_adjust(plan->solver, layer->depth, true);
    for (size_t i = 0; i < plan->samples; i++) {
        double weight = 0;
        PYR_TRY(weigh_path(&weight, plan, layer->depth, &random, error));
        sum += weight;
        squares += weight * weight;
        hits += weight > 0;
        announce(plan, layer->depth, i + 1);
    }
    const double mean = sum / samples;
    const double spread = sqrt(PYR_MAX(0, squares / samples - mean * mean) / (samples - 1));
    /* The weights are skewed, so the interval is taken on a log scale. It is widened a little for
     * kinds of path too rare to have been drawn. */
    const double factor = exp(Z * spread / PYR_MAX(mean, 1) + 1 / samples);
    *layer = (pyr_estimate){.depth = layer->depth,
                            .or_deeper = false,
                            .by_paths = hits >= LEAST_HITS,
                            .classes = mean,
                            .low = mean / factor,
                            .high = mean * factor};
    return PYR_OK;
}

static pyr_estimate from_share(size_t depth, size_t hits, size_t samples, double total) {
    const double n = (double)samples;
    const double centre = ((double)hits + Z * Z / 2) / (n + Z * Z);
    const double reach = Z * sqrt((double)hits * (n - (double)hits) / n + Z * Z / 4) / (n + Z * Z);
    return (pyr_estimate){.depth = depth,
                          .classes = total * (double)hits / n,
                          .low = hits > 0 ? total * (centre - reach) : 0,
                          .high = total * (centre + reach)};
}

/* Counts the positions at each depth. One past `max_depth` stands for all that are deeper. */
static pyr_status sample_positions(pyr_list *hits, const pyr_estimate_plan *plan,
                                   pyr_error *error) {
    const pyr_analysis *analysis = plan->analysis;
    pyr_random random = pyr_random_stream(plan->seed, 0);
    pyr_solver_adjust(plan->solver, plan->max_depth, false);
    for (size_t i = 0; i < plan->samples; i++) {
        pyr_colour position[PYR_MAX_POINTS];
        pyr_answer answer;
        pyr_problem_random_state(position, analysis->problem, &analysis->orbit.chain, &random);
        const pyr_status status = pyr_solver_solve(&answer, plan->solver, position, error);
        if (status != PYR_OK && (status != PYR_LIMIT || answer.length <= plan->max_depth))
            return status;
        const size_t depth = status == PYR_OK ? answer.length : plan->max_depth + 1;
        while (hits->count <=
               PYR_MAX(PYR_MAX(depth, plan->depth) + (status == PYR_OK), plan->depth + 1))
            PYR_TRY(pyr_list_append(hits, &(size_t){0}, 1, error));
        ++*(size_t *)pyr_list_at(hits, depth);
        announce(plan, 0, i + 1);
    }
    return PYR_OK;
}

static pyr_status combine(pyr_list *estimates, const pyr_list *hits, const pyr_estimate_plan *plan,
                          pyr_error *error) {
    const pyr_analysis *analysis = plan->analysis;
    const double total = mpz_get_d(analysis->orbit.counts.classes);
    double before = (double)plan->layers[plan->depth];
    bool thin = true;
    for (size_t depth = plan->depth + 1; depth < hits->count; depth++) {
        pyr_estimate best =
            from_share(depth, *(size_t *)pyr_list_at(hits, depth), plan->samples, total);
        pyr_estimate walked = {.depth = depth};
        best.or_deeper = depth + 1 == hits->count;
        thin = thin && !best.or_deeper && best.classes < total / 4;
        if (thin)
            PYR_TRY(sample_paths(&walked, plan, error));
        thin = walked.by_paths;
        if (walked.by_paths && walked.high - walked.low < best.high - best.low)
            best = walked;
        if (!best.or_deeper)
            best.high =
                PYR_MAX(best.classes, PYR_MIN(best.high, before * (double)analysis->pairs.moves));
        before = best.high;
        PYR_TRY(pyr_list_append(estimates, &best, 1, error));
    }
    return PYR_OK;
}

pyr_status pyr_estimate_layers(pyr_list *estimates, const pyr_estimate_plan *plan,
                               pyr_error *error) {
    pyr_list hits = pyr_list_of(sizeof(size_t));
    pyr_status status = sample_positions(&hits, plan, error);
    if (status == PYR_OK)
        status = combine(estimates, &hits, plan, error);
    pyr_list_clear(&hits);
    return status;
}
