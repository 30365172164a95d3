#include "enumerate/enumerate.h"

#include "engine/dense/dense.h"
#include "engine/sparse/sparse.h"
#include "enumerate/async_sink.h"

static const double LEAST_INTERVAL = 0.25; /* seconds between checkpoints */
/* For guessing what a checkpoint will cost. */
static const double STORE_BYTES_PER_SECOND = 3e8;
static const double SECONDS_PER_SOLVED_MOVE = 2e-5;
static const double SECONDS_PER_EXAMINED_STATE = 5e-7;

typedef struct runner {
    const pyr_enumeration *given;
    pyr_engine *engine;
    pyr_async_sink *async_sink; /* NULL if parts go straight to the sink */
    pyr_instances instances;
    size_t unpublished; /* the least depth that a checkpoint would add */
    double last_checkpoint;
    double checkpoint_seconds;
} runner;

bool pyr_can_resume(pyr_method method, const pyr_table *stored) {
    return (stored->encoding == PYR_KEYS) == (method == PYR_SPARSE);
}

static pyr_status sample(runner *self, size_t count, bool hardest, pyr_error *error) {
    return pyr_sample_layer(&self->instances, self->engine, &self->given->analysis->orbit.chain,
                            count, hardest, error);
}

static pyr_status checkpoint(runner *self, pyr_error *error) {
    const pyr_job *job = self->given->job;
    const pyr_sink *sink = &self->given->sink;
    pyr_engine *engine = self->engine;
    if (sink->publish == NULL || engine->table.depth < self->unpublished)
        return PYR_OK;
    const double start = pyr_machine_seconds();
    PYR_TRY(sample(self, job->hardest, true, error));
    if (job->tabled)
        PYR_TRY(pyr_instances_solve(&self->instances, engine, sink->parts.append != NULL, error));
    PYR_TRY(pyr_async_sink_drain(self->async_sink, error));
    PYR_TRY(sink->publish(sink->context,
                          &(pyr_checkpoint){.table = &engine->table,
                                            .tabled = job->tabled,
                                            .instances = &self->instances},
                          error));
    pyr_instances_clear(&self->instances);
    self->unpublished = engine->table.depth + 1;
    self->last_checkpoint = pyr_machine_seconds();
    self->checkpoint_seconds = self->last_checkpoint - start;
    return PYR_OK;
}

static bool checkpoint_is_due(const runner *self) {
    const pyr_job *job = self->given->job;
    const pyr_engine *engine = self->engine;
    const double size = (double)engine->table.layers[engine->table.depth];
    const double hardest = PYR_MIN((double)job->hardest, size);
    const double solved = job->tabled ? hardest * (double)engine->table.depth : 0;
    double examined = self->given->plan->method == PYR_DENSE ? size : 0;
    if (pyr_sample_draws(size, engine->setup.total, job->hardest))
        examined = hardest * (double)engine->setup.total / size;
    const double guess = (double)engine->unflushed / STORE_BYTES_PER_SECOND +
                         examined * SECONDS_PER_EXAMINED_STATE +
                         solved * SECONDS_PER_SOLVED_MOVE / (double)job->resources.threads;
    const double cost = PYR_MAX(guess, self->checkpoint_seconds);
    return pyr_machine_seconds() - self->last_checkpoint >= PYR_MAX(LEAST_INTERVAL, 10 * cost);
}

static pyr_status take_layer(runner *self, pyr_error *error) {
    const pyr_enumeration *given = self->given;
    const pyr_table *table = &self->engine->table;
    if (given->announce != NULL)
        given->announce(given->context, table->depth, table->layers[table->depth], false);
    return sample(self, given->job->tabled ? given->job->samples : 0, false, error);
}

static pyr_status grow(runner *self, pyr_error *error) {
    const pyr_job *job = self->given->job;
    const pyr_analysis *analysis = self->given->analysis;
    const pyr_table *table = &self->engine->table;
    for (bool grown = false; !table->complete && table->depth < job->max_depth; grown = true) {
        if (grown && (job->resources.communicator != NULL || checkpoint_is_due(self)))
            PYR_TRY(checkpoint(self, error));
        const size_t depth = table->depth;
        const double most = (double)table->layers[depth] * (double)analysis->problem->move_count;
        const bool kept =
            depth + 1 < job->max_depth || pyr_job_keeps_last(job, analysis->total, most);
        PYR_TRY(pyr_hooks_poll(&job->resources.hooks, NULL, error));
        PYR_TRY(pyr_engine_grow(self->engine, kept, error));
        if (table->depth > depth)
            PYR_TRY(take_layer(self, error));
        else /* only a search with no exact count ends like this, and the end is news */
            self->unpublished = PYR_MIN(self->unpublished, depth);
    }
    return PYR_OK;
}

static pyr_status run(runner *self, pyr_error *error) {
    const pyr_enumeration *given = self->given;
    const pyr_plan *plan = given->plan;
    pyr_engine_setup setup = pyr_job_setup(given->job, given->analysis);
    if (given->job->tabled)
        setup.sink = given->sink.parts;
    if (setup.sink.append != NULL && plan->async_bytes > 0) {
        PYR_TRY(pyr_async_sink_open(&self->async_sink, setup.sink, plan->async_bytes, error));
        setup.sink = pyr_async_sink_input(self->async_sink);
        setup.resources.memory -= plan->async_bytes;
    }
    PYR_TRY(plan->method == PYR_DENSE
                ? pyr_dense_open(&self->engine, &setup, &given->analysis->split, plan->depth, error)
                : pyr_sparse_open(&self->engine, &setup, error));
    if (given->stored != NULL) {
        PYR_TRY(pyr_async_sink_drain(self->async_sink,
                                     error)); /* the source may share its connection */
        if (given->announce != NULL)
            given->announce(given->context, given->stored->depth,
                            given->stored->layers[given->stored->depth], true);
        PYR_TRY(pyr_engine_restore(self->engine, given->stored, error));
        self->unpublished = PYR_MAX(self->unpublished, given->stored->depth + 1);
    } else {
        PYR_TRY(take_layer(self, error));
    }
    const pyr_status status = grow(self, error);
    if (status == PYR_OK || status == PYR_CANCELLED)
        PYR_TRY(checkpoint(self, error));
    return status;
}

pyr_status pyr_enumerate(const pyr_enumeration *enumeration, pyr_error *error) {
    runner self = {.given = enumeration,
                   .instances = pyr_instances_empty(),
                   .unpublished = enumeration->first_checkpoint,
                   .last_checkpoint = pyr_machine_seconds()};
    const pyr_status status = run(&self, error);
    pyr_instances_clear(&self.instances);
    pyr_engine_close(self.engine);
    pyr_async_sink_close(self.async_sink);
    return status;
}
