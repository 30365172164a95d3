#include "search/enumerate.h"

#include "search/follow.h"

/* ---- Storing on another thread ---- */

enum {
    MESSAGE_BYTES = 1 << 20
};

typedef struct message {
    size_t part;
    size_t size;
    uint8_t *bytes;
} message;

/* The messages are a ring. Those from `passed` up to `posted` belong to the thread, and the one at
 * `posted` is being filled. */
struct pyr_async_sink {
    pyr_part_sink onward;
    message *messages;
    size_t count;
    size_t posted;
    size_t passed;
    bool running;
    pyr_status status;
    pyr_error error;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    pthread_t thread;
    pyr_pool pool;
};

static void *pass_messages_on(void *context) {
    pyr_async_sink *self = context;
    (void)pthread_mutex_lock(&self->mutex);
    while (self->running && self->status == PYR_OK) {
        if (self->passed == self->posted) {
            (void)pthread_cond_wait(&self->changed, &self->mutex);
            continue;
        }
        message *next = &self->messages[self->passed % self->count];
        (void)pthread_mutex_unlock(&self->mutex);
        const pyr_status status = self->onward.append(self->onward.context, next->part, next->bytes,
                                                      next->size, &self->error);
        next->size = 0;
        (void)pthread_mutex_lock(&self->mutex);
        self->status = status;
        self->passed++;
        (void)pthread_cond_broadcast(&self->changed);
    }
    (void)pthread_mutex_unlock(&self->mutex);
    return NULL;
}

/* Posts the message being filled, if it holds anything, and waits until at most `most` are left. */
static pyr_status post(pyr_async_sink *self, size_t most, pyr_error *error) {
    (void)pthread_mutex_lock(&self->mutex);
    if (self->status == PYR_OK && self->messages[self->posted % self->count].size > 0)
        self->posted++;
    (void)pthread_cond_broadcast(&self->changed);
    while (self->posted - self->passed > most && self->status == PYR_OK)
        (void)pthread_cond_wait(&self->changed, &self->mutex);
    const pyr_status status = self->status;
    (void)pthread_mutex_unlock(&self->mutex);
    if (status != PYR_OK)
        *error = self->error;
    return status;
}

static pyr_status append(void *context, size_t part, const void *bytes, size_t size,
                         pyr_error *error) {
    pyr_async_sink *self = context;
    for (size_t done = 0; done < size;) {
        message *open = &self->messages[self->posted % self->count];
        if (open->size == MESSAGE_BYTES || (open->size > 0 && open->part != part)) {
            PYR_TRY(post(self, self->count - 1, error));
            continue;
        }
        const size_t count = PYR_MIN(size - done, MESSAGE_BYTES - open->size);
        memcpy(open->bytes + open->size, (const uint8_t *)bytes + done, count);
        open->part = part;
        open->size += count;
        done += count;
    }
    return PYR_OK;
}

pyr_status pyr_async_sink_open(pyr_async_sink **async_sink, pyr_part_sink onward, uint64_t bytes,
                               pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*async_sink, &pool, 1, error);
    pyr_async_sink *self = *async_sink;
    *self = (pyr_async_sink){.onward = onward,
                             .count = PYR_MAX(1, bytes / MESSAGE_BYTES),
                             .mutex = PTHREAD_MUTEX_INITIALIZER,
                             .changed = PTHREAD_COND_INITIALIZER,
                             .pool = pool};
    uint8_t *buffer = NULL;
    PYR_TAKE(self->messages, &self->pool, self->count, error);
    PYR_TAKE(buffer, &self->pool, self->count * MESSAGE_BYTES, error);
    for (size_t i = 0; i < self->count; i++)
        self->messages[i].bytes = buffer + i * MESSAGE_BYTES;
    self->running = true;
    const int cause = pthread_create(&self->thread, NULL, pass_messages_on, self);
    if (cause == 0)
        return PYR_OK;
    self->running = false;
    return PYR_FAIL(error, PYR_NO_MEMORY, "cannot start a thread: %s", strerror(cause));
}

pyr_part_sink pyr_async_sink_input(pyr_async_sink *async_sink) {
    return (pyr_part_sink){.append = append, .context = async_sink};
}

pyr_status pyr_async_sink_drain(pyr_async_sink *async_sink, pyr_error *error) {
    return async_sink != NULL ? post(async_sink, 0, error) : PYR_OK;
}

void pyr_async_sink_close(pyr_async_sink *async_sink) {
    if (async_sink == NULL)
        return;
    if (async_sink->running) {
        (void)pthread_mutex_lock(&async_sink->mutex);
        async_sink->running = false;
        (void)pthread_cond_broadcast(&async_sink->changed);
        (void)pthread_mutex_unlock(&async_sink->mutex);
        (void)pthread_join(async_sink->thread, NULL);
    }
    (void)pthread_cond_destroy(&async_sink->changed);
    (void)pthread_mutex_destroy(&async_sink->mutex);
    pyr_pool_clear(&async_sink->pool);
}

/* ---- Spacing checkpoint files ---- */

/* A file is written when this many times its cost has gone by, and more sparingly while little work
 * is at stake. */
static const double USUAL_RATIO = 20;
static const double SPARING_RATIO = 100;
static const double SMALL_STAKE = 60; /* seconds */

/* The time of a smaller file says nothing of the disk's speed. */
static const double LARGE_FILE = 2e8;

pyr_spacing pyr_spacing_default(void) {
    return (pyr_spacing){.overhead = 0.02, .bytes_per_second = 6e8};
}

void pyr_spacing_learn(pyr_spacing *spacing, double bytes, double seconds) {
    if (bytes < LARGE_FILE)
        spacing->overhead = seconds;
    else if (seconds > 0)
        spacing->bytes_per_second = bytes / PYR_MAX(seconds - spacing->overhead, seconds / 2);
}

double pyr_spacing_interval(const pyr_spacing *spacing, double bytes) {
    const double cost = spacing->overhead + bytes / spacing->bytes_per_second;
    return PYR_MAX(USUAL_RATIO * cost, PYR_MIN(SPARING_RATIO * cost, SMALL_STAKE));
}

/* ---- The run ---- */

/* The sink is sent a checkpoint when this many times its cost has gone by. */
static const double PUBLISHING_RATIO = 10;
static const double LEAST_INTERVAL = 0.25; /* seconds */
static const double GRACE_SECONDS = 1;
/* For guessing that cost. */
static const double STORE_BYTES_PER_SECOND = 3e8;
static const double SECONDS_PER_SOLVED_MOVE = 2e-5;
static const double SECONDS_PER_EXAMINED_STATE = 5e-7;

/* Of checkpoints of one kind. */
typedef struct last_checkpoint {
    size_t next_depth; /* the least that another would add */
    double time;       /* when the last was finished */
    double seconds;    /* that it took */
} last_checkpoint;

typedef struct runner {
    const pyr_plan *plan;
    const pyr_sink *sink;
    pyr_engine *engine;
    pyr_async_sink *async_sink; /* NULL if parts go straight to the sink */
    pyr_instances instances;
    pyr_grace grace;
    pyr_hooks patient; /* for work on positions that a checkpoint can do without */
    last_checkpoint published;
    last_checkpoint saved;
    pyr_spacing spacing; /* of those */
} runner;

static void note_checkpoint(last_checkpoint *kind, const runner *self, double start) {
    const double now = pyr_machine_seconds();
    *kind = (last_checkpoint){
        .next_depth = self->engine->table.depth + 1, .time = now, .seconds = now - start};
}

/* ---- Checkpoints in the sink ---- */

static pyr_status sample(runner *self, size_t count, bool hardest, const pyr_hooks *hooks,
                         pyr_error *error) {
    return pyr_sample_layer(&self->instances, self->engine, &self->plan->analysis->orbit, count,
                            hardest, hooks, error);
}

/* Positions can be drawn only now, so that is not stopped. They can be solved at any later time. */
static pyr_status complete_table(runner *self, pyr_error *error) {
    const pyr_plan *plan = self->plan;
    const pyr_sink *sink = self->sink;
    pyr_table table = self->engine->table;
    pyr_solving solving = {.engine = self->engine,
                           .table = &table,
                           .sink = sink->parts.append != NULL ? &sink->parts : NULL,
                           .hooks = &self->patient,
                           .memory = (double)plan->resources.memory - plan->cost.memory +
                                     plan->counting_bytes};
    PYR_TRY(sample(self, plan->job.hardest, true, NULL, error));
    if (plan->resources.communicator != NULL) {
        PYR_TRY(pyr_engine_flush(self->engine, &sink->parts, NULL, error));
        PYR_TRY(sink->read_back(sink->context, &table.parts, table.part_count, error));
        solving.sink = NULL;
    }
    PYR_TRY(pyr_instances_solve(&self->instances, &solving, error));
    return pyr_async_sink_drain(self->async_sink, error);
}

/* The layers of an unfinished run are worth having by themselves, and it draws again as it goes on.
 */
static pyr_status try_for_hardest(runner *self, bool is_last, pyr_error *error) {
    if (self->engine->newest_layer_unknown)
        return PYR_OK;
    const pyr_status status =
        sample(self, self->plan->job.hardest, true, is_last ? NULL : &self->patient, error);
    return status == PYR_CANCELLED ? PYR_OK : status;
}

static bool is_finished(const runner *self) {
    const pyr_table *table = &self->engine->table;
    return table->complete || table->depth >= self->plan->job.max_depth;
}

static pyr_status publish(runner *self, pyr_error *error) {
    const pyr_sink *sink = self->sink;
    const pyr_engine *engine = self->engine;
    const bool tabled = self->plan->job.with_table;
    if (sink->publish == NULL || engine->table.depth < self->published.next_depth)
        return PYR_OK;
    const double start = pyr_machine_seconds();
    PYR_TRY(tabled ? complete_table(self, error) : try_for_hardest(self, is_finished(self), error));
    const pyr_checkpoint found = {
        .table = &engine->table, .tabled = tabled, .instances = &self->instances};
    PYR_TRY(sink->publish(sink->context, &found, error));
    pyr_instances_clear(&self->instances);
    note_checkpoint(&self->published, self, start);
    return PYR_OK;
}

static double guess_publishing_seconds(const runner *self) {
    const pyr_job *job = &self->plan->job;
    const pyr_engine *engine = self->engine;
    const double size = (double)engine->table.layers[engine->table.depth];
    const double hardest = engine->newest_layer_unknown ? 0 : PYR_MIN((double)job->hardest, size);
    double seconds = 0;
    if (pyr_is_sampled_by_drawing(size, engine->setup.total, job->hardest))
        seconds += SECONDS_PER_EXAMINED_STATE * hardest * (double)engine->setup.total / size;
    else if (engine->picked == NULL && hardest > 0)
        seconds += SECONDS_PER_EXAMINED_STATE * size;
    if (job->with_table)
        seconds += (double)engine->unflushed / STORE_BYTES_PER_SECOND +
                   SECONDS_PER_SOLVED_MOVE * hardest * (double)engine->table.depth /
                       (double)self->plan->resources.threads;
    return PYR_MAX(seconds, self->published.seconds);
}

/* ---- Checkpoint files ---- */

/* Scratch files may yet grow, unless the run is stopping. */
static pyr_status save(runner *self, bool is_stopping, pyr_error *error) {
    pyr_engine *engine = self->engine;
    if (self->sink->file == NULL || engine->table.depth < self->saved.next_depth)
        return PYR_OK;
    const double start = pyr_machine_seconds();
    bool written = false;
    const double growth = PYR_MAX(0, self->plan->cost.scratch - (double)engine->in_scratch);
    PYR_TRY(pyr_checkpoint_file_write(&written, self->sink->file, engine, is_stopping ? 0 : growth,
                                      error));
    if (!written)
        return PYR_OK;
    note_checkpoint(&self->saved, self, start);
    pyr_spacing_learn(&self->spacing, (double)engine->unflushed, self->saved.seconds);
    return PYR_OK;
}

/* ---- Growing ---- */

static bool is_due(const runner *self, const last_checkpoint *kind, double usual_interval) {
    const double wanted = self->plan->job.checkpoint_seconds;
    const double interval = wanted > 0 ? wanted : PYR_MAX(LEAST_INTERVAL, usual_interval);
    return pyr_machine_seconds() - kind->time >= interval;
}

/* The file comes second, so that it is never ahead of the stored layers. */
static pyr_status checkpoint_if_due(runner *self, pyr_error *error) {
    const double interval = pyr_spacing_interval(&self->spacing, (double)self->engine->unflushed);
    const bool saves = self->sink->file != NULL && is_due(self, &self->saved, interval);
    if (saves || is_due(self, &self->published, PUBLISHING_RATIO * guess_publishing_seconds(self)))
        PYR_TRY(publish(self, error));
    return saves ? save(self, false, error) : PYR_OK;
}

/* If a rank was stopped in the middle of a command, the others cannot be given another. */
static pyr_status checkpoint_and_stop(runner *self, pyr_error *error) {
    const pyr_communicator *communicator = self->plan->resources.communicator;
    if (!self->engine->spoiled && (communicator == NULL || !communicator->engaged)) {
        PYR_TRY(publish(self, error));
        PYR_TRY(save(self, true, error));
    }
    return pyr_stopped(error);
}

static pyr_status take_layer(runner *self, pyr_error *error) {
    const pyr_job *job = &self->plan->job;
    const pyr_table *table = &self->engine->table;
    if (job->on_layer != NULL)
        job->on_layer(job->context, table->depth, table->layers[table->depth]);
    return job->with_table ? sample(self, job->samples, false, NULL, error) : PYR_OK;
}

static pyr_status add_layer(runner *self, pyr_error *error) {
    const pyr_plan *plan = self->plan;
    const pyr_table *table = &self->engine->table;
    const size_t depth = table->depth;
    const double most = (double)table->layers[depth] * (double)plan->analysis->problem->move_count;
    const bool kept = depth + 1 < plan->job.max_depth || pyr_plan_keeps_last(plan, most);
    PYR_TRY(pyr_engine_poll(self->engine, error));
    PYR_TRY(pyr_engine_grow(self->engine, kept, error));
    if (table->depth > depth)
        return take_layer(self, error);
    /* Only a search with no exact count ends with an empty layer, and that end is news. */
    self->published.next_depth = PYR_MIN(self->published.next_depth, depth);
    return PYR_OK;
}

static pyr_status grow(runner *self, pyr_error *error) {
    while (!is_finished(self)) {
        const pyr_status status = add_layer(self, error);
        if (status == PYR_CANCELLED)
            return checkpoint_and_stop(self, error);
        PYR_TRY(status);
        if (!is_finished(self))
            PYR_TRY(checkpoint_if_due(self, error));
    }
    return publish(self, error);
}

static pyr_status resume(runner *self, pyr_error *error) {
    const pyr_table *stored = self->plan->stored;
    const pyr_checkpoint_file *file = self->sink->file;
    /* The stored table may be read through the connection that the sink writes to. */
    PYR_TRY(pyr_async_sink_drain(self->async_sink, error));
    pyr_hooks_notice(&self->plan->resources.hooks, "carrying on from %s, at depth %zu",
                     file != NULL ? file->path : "the stored table", stored->depth);
    self->published.next_depth = PYR_MAX(self->published.next_depth, stored->depth + 1);
    const pyr_status status = pyr_engine_restore(self->engine, stored, error);
    self->published.time = self->saved.time = pyr_machine_seconds();
    return file != NULL ? pyr_checkpoint_file_blame(file, status, error) : status;
}

static pyr_status open_engine(runner *self, pyr_error *error) {
    const pyr_plan *plan = self->plan;
    pyr_engine_setup setup = plan->setup;
    if (plan->job.with_table && plan->engine->streams && plan->resources.communicator == NULL)
        setup.sink = self->sink->parts;
    if (setup.sink.append != NULL && plan->async_bytes > 0) {
        PYR_TRY(pyr_async_sink_open(&self->async_sink, setup.sink, plan->async_bytes, error));
        setup.sink = pyr_async_sink_input(self->async_sink);
    }
    if (plan->cost.scratch > 0 && plan->scratch_disk.in_memory)
        pyr_hooks_notice(&plan->resources.hooks,
                         "%s is kept in memory, so its scratch files take memory beyond the limit",
                         plan->resources.scratch);
    if (plan->resources.communicator != NULL)
        PYR_TRY(pyr_summon_followers(plan, error));
    return pyr_engine_open(&self->engine, plan->engine, &setup, error);
}

/* A checkpoint file is only ever replaced by a deeper one. */
static pyr_status run(runner *self, const pyr_plan *plan, const pyr_sink *sink, pyr_error *error) {
    const double now = pyr_machine_seconds();
    const size_t saved_depth = plan->stored != NULL ? plan->stored->depth : 0;
    *self = (runner){.plan = plan,
                     .sink = sink,
                     .instances = pyr_instances_empty(),
                     .grace = {.hooks = &plan->resources.hooks, .seconds = GRACE_SECONDS},
                     .patient = pyr_hooks_with_grace(&self->grace),
                     .published = {.next_depth = sink->first_checkpoint, .time = now},
                     .saved = {.next_depth = saved_depth + 1, .time = now},
                     .spacing = pyr_spacing_default()};
    PYR_TRY(open_engine(self, error));
    PYR_TRY(plan->resumes ? resume(self, error) : take_layer(self, error));
    return grow(self, error);
}

pyr_status pyr_enumerate(const pyr_plan *plan, const pyr_sink *sink, pyr_error *error) {
    runner self;
    const pyr_status status = run(&self, plan, sink, error);
    pyr_instances_clear(&self.instances);
    pyr_engine_close(self.engine);
    pyr_async_sink_close(self.async_sink);
    return status;
}
