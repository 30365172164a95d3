#include "enumerate/enumerate.h"

#include "enumerate/async_sink.h"

static const double LEAST_INTERVAL = 0.25; /* seconds between checkpoints */
static const double GRACE_SECONDS = 1;
/* For guessing what a checkpoint will cost. */
static const double STORE_BYTES_PER_SECOND = 3e8;
static const double SECONDS_PER_SOLVED_MOVE = 2e-5;
static const double SECONDS_PER_EXAMINED_STATE = 5e-7;

typedef struct runner {
    const pyr_plan *plan;
    const pyr_sink *sink;
    pyr_engine *engine;
    pyr_async_sink *async_sink; /* NULL if parts go straight to the sink */
    pyr_instances instances;
    pyr_grace grace;
    pyr_hooks
        patient; /* for choosing and solving positions, which a checkpoint cannot do without */
    size_t unpublished; /* the least depth that a checkpoint would add */
    double last_checkpoint;
    double checkpoint_seconds;
} runner;

static pyr_status sample(runner *self, size_t count, bool hardest, pyr_error *error) {
    return pyr_sample_layer(&self->instances, self->engine, &self->plan->analysis->orbit.chain,
                            count, hardest, &self->patient, error);
}

static pyr_status checkpoint(runner *self, pyr_error *error) {
    const pyr_job *job = &self->plan->job;
    const pyr_sink *sink = self->sink;
    pyr_engine *engine = self->engine;
    if (sink->publish == NULL || engine->table.depth < self->unpublished || engine->spoiled)
        return PYR_OK;
    const double start = pyr_machine_seconds();
    /* If the grace has run out, the samples of some layer may be missing. */
    PYR_TRY(pyr_hooks_poll(&self->patient, NULL, error));
    PYR_TRY(sample(self, job->hardest, true, error));
    if (job->with_table)
        PYR_TRY(pyr_instances_solve(&self->instances, engine, &self->patient, error));
    PYR_TRY(pyr_async_sink_drain(self->async_sink, error));
    const pyr_checkpoint found = {
        .table = &engine->table, .tabled = job->with_table, .instances = &self->instances};
    PYR_TRY(sink->publish(sink->context, &found, error));
    pyr_instances_clear(&self->instances);
    self->unpublished = engine->table.depth + 1;
    self->last_checkpoint = pyr_machine_seconds();
    self->checkpoint_seconds = self->last_checkpoint - start;
    return PYR_OK;
}

static double guess_checkpoint_seconds(const runner *self) {
    const pyr_job *job = &self->plan->job;
    const pyr_engine *engine = self->engine;
    const double size = (double)engine->table.layers[engine->table.depth];
    const double hardest = PYR_MIN((double)job->hardest, size);
    double seconds = (double)engine->unflushed / STORE_BYTES_PER_SECOND;
    if (pyr_is_sampled_by_drawing(size, engine->setup.total, job->hardest))
        seconds += SECONDS_PER_EXAMINED_STATE * hardest * (double)engine->setup.total / size;
    else if (engine->picked == NULL)
        seconds += SECONDS_PER_EXAMINED_STATE * size;
    if (job->with_table)
        seconds += SECONDS_PER_SOLVED_MOVE * hardest * (double)engine->table.depth /
                   (double)self->plan->resources.threads;
    return seconds;
}

static bool checkpoint_is_due(const runner *self) {
    if (self->plan->resources.communicator != NULL)
        return true;
    const double cost = PYR_MAX(guess_checkpoint_seconds(self), self->checkpoint_seconds);
    return pyr_machine_seconds() - self->last_checkpoint >= PYR_MAX(LEAST_INTERVAL, 10 * cost);
}

static pyr_status take_layer(runner *self, pyr_error *error) {
    const pyr_job *job = &self->plan->job;
    const pyr_table *table = &self->engine->table;
    if (job->on_layer != NULL)
        job->on_layer(job->context, table->depth, table->layers[table->depth]);
    return job->with_table ? sample(self, job->samples, false, error) : PYR_OK;
}

static pyr_status add_layer(runner *self, pyr_error *error) {
    const pyr_plan *plan = self->plan;
    const pyr_table *table = &self->engine->table;
    const size_t depth = table->depth;
    const double most = (double)table->layers[depth] * (double)plan->analysis->problem->move_count;
    const bool kept = depth + 1 < plan->job.max_depth || pyr_plan_keeps_last(plan, most);
    PYR_TRY(pyr_hooks_poll(&plan->resources.hooks, NULL, error));
    PYR_TRY(pyr_engine_grow(self->engine, kept, error));
    if (table->depth > depth)
        return take_layer(self, error);
    /* Only a search with no exact count ends with an empty layer, and that end is news. */
    self->unpublished = PYR_MIN(self->unpublished, depth);
    return PYR_OK;
}

static bool is_finished(const runner *self) {
    const pyr_table *table = &self->engine->table;
    return table->complete || table->depth >= self->plan->job.max_depth;
}

/* A checkpoint that is stopped is not tried again. */
static pyr_status grow(runner *self, pyr_error *error) {
    while (!is_finished(self)) {
        const pyr_status status = add_layer(self, error);
        if (status == PYR_CANCELLED)
            PYR_TRY(checkpoint(self, error));
        PYR_TRY(status);
        if (!is_finished(self) && checkpoint_is_due(self))
            PYR_TRY(checkpoint(self, error));
    }
    return checkpoint(self, error);
}

static pyr_status resume(runner *self, pyr_error *error) {
    const pyr_table *stored = self->plan->stored;
    /* The stored table may be read through the connection that the sink writes to. */
    PYR_TRY(pyr_async_sink_drain(self->async_sink, error));
    pyr_hooks_notice(&self->plan->resources.hooks,
                     "carrying on from the stored table, at depth %zu", stored->depth);
    self->unpublished = PYR_MAX(self->unpublished, stored->depth + 1);
    return pyr_engine_restore(self->engine, stored, error);
}

static pyr_status run(runner *self, const pyr_plan *plan, const pyr_sink *sink, pyr_error *error) {
    *self = (runner){.plan = plan,
                     .sink = sink,
                     .instances = pyr_instances_empty(),
                     .grace = {.hooks = &plan->resources.hooks, .seconds = GRACE_SECONDS},
                     .patient = pyr_hooks_with_grace(&self->grace),
                     .unpublished = sink->first_checkpoint,
                     .last_checkpoint = pyr_machine_seconds()};
    pyr_engine_setup setup = plan->setup;
    if (plan->job.with_table)
        setup.sink = sink->parts;
    if (setup.sink.append != NULL && plan->async_bytes > 0) {
        PYR_TRY(pyr_async_sink_open(&self->async_sink, setup.sink, plan->async_bytes, error));
        setup.sink = pyr_async_sink_input(self->async_sink);
    }
    if (plan->cost.scratch > 0 && plan->scratch_disk.in_memory)
        pyr_hooks_notice(&plan->resources.hooks,
                         "%s is kept in memory, so its scratch files take memory beyond the limit",
                         plan->resources.scratch);
    PYR_TRY(plan->engine->open(&self->engine, &setup, error));
    PYR_TRY(plan->resumes ? resume(self, error) : take_layer(self, error));
    return grow(self, error);
}

static void clear(runner *self) {
    pyr_instances_clear(&self->instances);
    pyr_engine_close(self->engine);
    pyr_async_sink_close(self->async_sink);
}

pyr_status pyr_enumerate(const pyr_plan *plan, const pyr_sink *sink, pyr_error *error) {
    runner self;
    const pyr_status status = run(&self, plan, sink, error);
    clear(&self);
    return status;
}

pyr_status pyr_enumerate_and_list(const pyr_plan *plan, const pyr_state_visitor *visitor,
                                  pyr_error *error) {
    const pyr_sink nowhere = {0};
    runner self;
    pyr_status status = run(&self, plan, &nowhere, error);
    if (status == PYR_OK && self.engine->table.depth == plan->job.max_depth)
        status = plan->engine->list(self.engine, visitor, &plan->resources.hooks, error);
    clear(&self);
    return status;
}
