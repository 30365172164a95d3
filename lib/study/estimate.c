/* Estimating the layers beyond a partial run, by solving samples exactly. The intervals are
 * Wilson's (1927), and the weighing of random paths is Knuth's (1975).
 *
 * Uniformly random positions show the layers that hold a fair share of the orbit. They would never
 * hit a thin layer, so those are reached by random paths instead.
 *
 * A path of length d that ends at depth d is one of that position's n shortest paths. So the mean
 * of 1 / (n * the path's probability), with 0 for any other path, is the size of layer d. */
#include <math.h>

#include "api/handle.h"
#include "store/findings.h"

enum {
    LEAST_HITS = 10 /* for the mean over paths to be near enough normal */
};

static const double Z = 1.96;

/* A method is known by the address of its name. */
static const char BY_POSITIONS[] = "positions";
static const char BY_PATHS[] = "paths";
static const char BY_TREND[] = "trend";

typedef struct estimator {
    const pyr_analysis *analysis;
    const pyr_table *known;
    pyr_sampling sampling;
    const pyr_hooks *hooks;
    pyr_solver *solver;
} estimator;

static pyr_status report(const estimator *self, const char *activity, size_t depth, size_t done,
                         pyr_error *error) {
    const pyr_progress progress = {.activity = activity,
                                   .depth = depth,
                                   .fraction = (double)done / (double)self->sampling.samples};
    return pyr_hooks_poll(self->hooks, &progress, error);
}

/* Returns the inverse of the path's probability, or 0 if it came to a dead end. */
static double walk_away(pyr_colour *position, const pyr_analysis *analysis, size_t length,
                        pyr_random *random) {
    const pyr_problem *problem = analysis->problem;
    const pyr_pairs *pairs = &analysis->pairs;
    const uint32_t goals = (uint32_t)pyr_goal_classes(&problem->action);
    const size_t goal = goals > 1 ? pyr_random_below(random, goals) : 0;
    double weight = goals;
    pyr_copy(position, pyr_action_goal(&problem->action, goal), problem->stickers);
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

static pyr_status weigh_path(double *weight, const estimator *self, size_t depth,
                             pyr_random *random, pyr_error *error) {
    pyr_colour position[PYR_MAX_POINTS];
    pyr_answer answer = {0};
    *weight = walk_away(position, self->analysis, depth, random);
    const pyr_query query = {.max_depth = depth, .every = true};
    PYR_TRY(pyr_solver_solve(&answer, self->solver, position, &query, error));
    if (answer.length != depth)
        *weight = 0;
    if (*weight == 0)
        return PYR_OK;
    PYR_INTEGER(paths);
    const pyr_status status = pyr_solver_count(paths, self->solver, error);
    *weight /= mpz_get_d(paths);
    return status;
}

/* The method is BY_PATHS only if enough of the paths were shortest. */
static pyr_status sample_paths(pyr_estimate *layer, const estimator *self, pyr_error *error) {
    pyr_random random = pyr_random_stream(self->sampling.seed, layer->depth);
    const double samples = (double)self->sampling.samples;
    double sum = 0;
    double squares = 0;
    size_t hits = 0;

    for (size_t i = 0; i < self->sampling.samples; i++) {
        double weight = 0;
        PYR_TRY(weigh_path(&weight, self, layer->depth, &random, error));
        sum += weight;
        squares += weight * weight;
        if (weight > 0)
            hits++;
        PYR_TRY(report(self, "solving paths of length", layer->depth, i + 1, error));
    }
    const double mean = sum / samples;
    const double spread = sqrt(PYR_MAX(0, squares / samples - mean * mean) / (samples - 1));
    /* The weights are skewed, so the interval is taken on a log scale. It is widened a little for
     * kinds of path too rare to have been drawn. */
    const double factor = exp(Z * spread / PYR_MAX(mean, 1) + 1 / samples);
    *layer = (pyr_estimate){.depth = layer->depth,
                            .or_deeper = false,
                            .method = hits >= LEAST_HITS ? BY_PATHS : BY_POSITIONS,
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
                          .method = BY_POSITIONS,
                          .classes = total * (double)hits / n,
                          .low = hits > 0 ? total * (centre - reach) : 0,
                          .high = total * (centre + reach)};
}

/* Counts the positions at each depth. One past `max_depth` stands for all that are deeper. */
static pyr_status sample_positions(pyr_list *hits, const estimator *self, pyr_error *error) {
    const pyr_analysis *analysis = self->analysis;
    pyr_random random = pyr_random_stream(self->sampling.seed, 0);
    const pyr_query query = {.max_depth = self->sampling.max_depth, .length_only = true};
    for (size_t i = 0; i < self->sampling.samples; i++) {
        pyr_colour position[PYR_MAX_POINTS];
        pyr_answer answer;
        pyr_problem_random_state(position, analysis->problem, &analysis->orbit, &random);
        const pyr_status status = pyr_solver_solve(&answer, self->solver, position, &query, error);
        if (status != PYR_OK && status != PYR_TOO_DEEP)
            return status;
        const size_t depth = status == PYR_OK ? answer.length : query.max_depth + 1;
        /* The last entry is for whatever is deeper than all that were solved. */
        size_t last = PYR_MAX(depth, self->known->depth);
        if (status == PYR_OK)
            last++;
        while (hits->count <= last)
            PYR_TRY(pyr_list_append(hits, &(size_t){0}, 1, error));
        ++*(size_t *)pyr_list_at(hits, depth);
        PYR_TRY(report(self, "solving random positions", 0, i + 1, error));
    }
    return PYR_OK;
}

static bool is_empty(const pyr_estimate *layer) {
    return layer->classes == 0 && layer->method != BY_TREND;
}

/* A layer holds at least a share of the next one, since each state there has a move into it. So a
 * layer that no sample hit is not empty if any deeper one was hit, and it has a lower bound. */
static void bound_missed_layers(pyr_list *estimates, double moves) {
    for (size_t i = estimates->count; i-- > 1;) {
        const pyr_estimate *next = pyr_list_at(estimates, i);
        pyr_estimate *layer = pyr_list_at(estimates, i - 1);
        if (!is_empty(layer) || is_empty(next))
            continue;
        const double least = next->or_deeper ? 1 : PYR_MAX(1, next->low / moves);
        layer->method = BY_TREND;
        layer->low = PYR_MIN(least, layer->high);
    }
}

/* Gives each missed layer the size that steady growth would, within its interval. That growth leads
 * to the next layer that was hit. If there is none, it is the growth of the two layers before. */
static void follow_trend(pyr_list *estimates, const pyr_table *known) {
    pyr_estimate *layers = estimates->items;
    double before = (double)known->layers[known->depth];
    double growth = known->depth > 0 ? before / (double)known->layers[known->depth - 1] : 1;
    for (size_t i = 0; i < estimates->count && !is_empty(&layers[i]); i++) {
        size_t hit = i;
        while (layers[hit].method == BY_TREND)
            hit++;
        if (hit > i) {
            if (!layers[hit].or_deeper)
                growth = pow(layers[hit].classes / before, 1 / (double)(hit - i + 1));
            layers[i].classes = PYR_MIN(PYR_MAX(before * growth, layers[i].low), layers[i].high);
        }
        growth = layers[i].classes / before;
        before = layers[i].classes;
    }
}

static pyr_status combine(pyr_list *estimates, const pyr_list *hits, const estimator *self,
                          pyr_error *error) {
    const pyr_analysis *analysis = self->analysis;
    const double total = mpz_get_d(analysis->orbit.counts.classes);
    double before = (double)self->known->layers[self->known->depth];
    bool thin = true;
    for (size_t depth = self->known->depth + 1; depth < hits->count; depth++) {
        pyr_estimate best =
            from_share(depth, *(size_t *)pyr_list_at(hits, depth), self->sampling.samples, total);
        pyr_estimate walked = {.depth = depth};
        best.or_deeper = depth + 1 == hits->count;
        thin = thin && !best.or_deeper && best.classes < total / 4;
        if (thin)
            PYR_TRY(sample_paths(&walked, self, error));
        thin = walked.method == BY_PATHS;
        if (thin && walked.high - walked.low < best.high - best.low)
            best = walked;
        if (!best.or_deeper)
            best.high =
                PYR_MAX(best.classes, PYR_MIN(best.high, before * (double)analysis->pairs.moves));
        before = best.high;
        PYR_TRY(pyr_list_append(estimates, &best, 1, error));
    }
    bound_missed_layers(estimates, (double)analysis->pairs.moves);
    follow_trend(estimates, self->known);
    return PYR_OK;
}

pyr_status pyr_handle_estimate(pyr_estimates **estimates, pyr_handle *handle,
                               const pyr_sampling *sampling, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    *estimates = NULL;
    const pyr_run *run = &handle->run;
    if (sampling->samples < 2)
        return PYR_FAIL(error, PYR_BAD_INPUT, "an estimate needs at least 2 samples");
    PYR_TRY(pyr_handle_require_run(handle, error));
    if (run->complete)
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s is complete, so there is nothing to estimate",
                        run->name);
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    pyr_handle_drop_tables(handle);

    const pyr_table known = pyr_run_layers(run);
    estimator self = {.analysis = &handle->analysis,
                      .known = &known,
                      .sampling = *sampling,
                      .hooks = &handle->resources.hooks};
    self.sampling.max_depth = PYR_MAX(sampling->max_depth, known.depth);
    pyr_resources for_solver = handle->resources;
    for_solver.hooks = pyr_hooks_silent(self.hooks);
    PYR_SCOPED(pyr_list) hits = pyr_list_of(sizeof(size_t));
    PYR_SCOPED(pyr_list) layers = pyr_list_of(sizeof(pyr_estimate));
    PYR_SCOPED(pyr_pool) pool = {0};
    const pyr_shelf shelf = pyr_handle_shelf(handle);
    PYR_OWNED(pyr_solver) *solver = NULL;
    PYR_TRY(pyr_solver_open(&solver, &handle->analysis, pyr_run_table(run), &shelf, &for_solver,
                            error));
    self.solver = solver;
    PYR_TRY(sample_positions(&hits, &self, error));
    PYR_TRY(combine(&layers, &hits, &self, error));
    pyr_estimates made = {.count = layers.count};
    PYR_KEEP(made.layers, &pool, &layers, error);
    PYR_TRY(
        pyr_store_estimates(handle->store, handle->description.definition, &made, sampling, error));
    return pyr_hand_over(estimates, &made, sizeof made, &pool, error);
}
