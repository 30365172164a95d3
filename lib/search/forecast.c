/* What a planned run is likely to take. A plan has bounds, which are quick to find and safe to
 * refuse by, but can be many times too large. A forecast rehearses the start of the run, which
 * shows how the layers grow and how fast this machine is. */
#include "search/plan.h"

#include "search/sparse/sparse.h"

/* A rehearsal stops before the layer that would pass its budget of work. */
static const double REHEARSED_SHARE = 0.15;
static const double LEAST_BUDGET = 1e8;
static const double MOST_BUDGET = 5e9;
/* Less work than this says too little about the machine. */
static const double LEAST_TIMED_WORK = 1e7;
/* A shorter run is not worth measuring the machine for. */
static const double LEAST_PACED_WORK = 5e8;

static const double STARTING_SECONDS = 0.03;
static const double SECONDS_PER_STORED_BYTE = 3e-9;
static const double WORK_PER_SOLVED_MOVE = 3e4;
/* Where a table has depths mod 3, a one-way move has to be followed down to see where it leads. */
static const double ONE_WAY_SLOWING = 5;

typedef struct rehearsal {
    const pyr_plan *plan;
    pyr_engine_setup setup;
    pyr_engine *engine;
    pyr_outlook outlook; /* of the layers that have been found */
    double seconds_per_work;
} rehearsal;

static pyr_engine_setup rehearsal_setup(const pyr_plan *plan) {
    pyr_engine_setup setup = {
        .codec = plan->setup.codec, .resources = plan->setup.resources, .total = plan->setup.total};
    if (plan->engine == &pyr_sparse_engine) {
        setup.symmetries = plan->setup.symmetries;
        setup.reduced = plan->setup.reduced;
        setup.reduced_share = plan->setup.reduced_share;
    }
    setup.resources.communicator = NULL;
    setup.resources.scratch = NULL;
    setup.resources.hooks = pyr_hooks_silent(&plan->resources.hooks);
    return setup;
}

static bool can_go_on(const rehearsal *self, double budget) {
    const pyr_table *table = &self->engine->table;
    if (table->complete || table->depth >= self->plan->job.max_depth ||
        self->outlook.count + 1 >= PYR_OUTLOOK_LAYERS)
        return false;
    pyr_outlook next = self->outlook;
    pyr_outlook_extend(&next, next.count, pyr_plan_most_classes(self->plan));
    const pyr_expectation expected = pyr_sparse_engine.expect(&self->setup, &next);
    return expected.work <= budget && expected.cost.memory <= (double)self->setup.resources.memory;
}

static void time_last_layer(rehearsal *self, double seconds) {
    pyr_outlook last = self->outlook;
    last.done = last.count - 2;
    const double work = pyr_sparse_engine.expect(&self->setup, &last).work;
    if (work >= LEAST_TIMED_WORK)
        self->seconds_per_work = seconds / work;
}

static pyr_status rehearse(rehearsal *self, pyr_error *error) {
    const double budget =
        PYR_MAX(LEAST_BUDGET, PYR_MIN(REHEARSED_SHARE * self->plan->work, MOST_BUDGET));
    PYR_TRY(pyr_engine_open(&self->engine, &pyr_sparse_engine, &self->setup, error));
    const pyr_table *table = &self->engine->table;
    while (can_go_on(self, budget)) {
        const double start = pyr_machine_seconds();
        PYR_TRY(pyr_engine_grow(self->engine, true, error));
        self->outlook.layers[table->depth] = (double)table->layers[table->depth];
        self->outlook.count = table->depth + 1;
        time_last_layer(self, pyr_machine_seconds() - start);
    }
    const pyr_engine_type *engine = self->plan->engine;
    if (engine->pace == NULL || self->plan->work < LEAST_PACED_WORK)
        return PYR_OK;
    return engine->pace(&self->seconds_per_work, &self->plan->resources, error);
}

/* A table's positions are solved at its end, and at each checkpoint before that. */
static double solving_work(const pyr_plan *plan, const pyr_outlook *outlook) {
    const size_t depth = outlook->count - 1;
    double positions = PYR_MIN((double)plan->job.hardest, outlook->layers[depth]);
    positions += (double)plan->job.samples * (double)depth / 2;
    if (plan->engine != &pyr_sparse_engine &&
        pyr_problem_one_way_moves(plan->analysis->problem) == 1)
        positions *= ONE_WAY_SLOWING;
    return WORK_PER_SOLVED_MOVE * positions * (double)depth / (double)plan->resources.threads;
}

static pyr_forecast conclude(const rehearsal *self) {
    const pyr_plan *plan = self->plan;
    pyr_outlook outlook = self->outlook;
    pyr_plan_complete_outlook(&outlook, plan);
    pyr_expectation expected = plan->engine->expect(&plan->setup, &outlook);
    if (plan->job.with_table)
        expected.work += solving_work(plan, &outlook);
    pyr_forecast forecast = {.cost = expected.cost,
                             .checkpoint = plan->job.with_table ? 0 : expected.checkpoint,
                             .seconds = STARTING_SECONDS + self->seconds_per_work * expected.work +
                                        SECONDS_PER_STORED_BYTE * expected.cost.table};
    forecast.cost.memory =
        PYR_MIN(plan->cost.memory, forecast.cost.memory + (double)plan->async_bytes);
    return forecast;
}

pyr_status pyr_forecast_make(pyr_forecast *forecast, const pyr_plan *plan, pyr_error *error) {
    rehearsal self = {.plan = plan,
                      .setup = rehearsal_setup(plan),
                      .outlook = {.layers = {(double)plan->analysis->pairs.goals},
                                  .count = 1,
                                  .keeps_last = true},
                      .seconds_per_work = PYR_SECONDS_PER_WORK};
    const pyr_status status = rehearse(&self, error);
    pyr_engine_close(self.engine);
    PYR_TRY(status);
    *forecast = conclude(&self);
    return PYR_OK;
}
