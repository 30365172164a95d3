/* A small layer is sampled by offering all its keys to a picker. The dense engine could
 * not afford to compute the key of every state in a large one, but such a layer is a fair share of
 * the whole orbit: there it is quicker to draw states at random until enough have fallen in it. */
#include "search/sample.h"

#include <stdatomic.h>

#include "base/parallel.h"
#include "puzzle/colouring.h"
#include "search/table/descent.h"

enum {
    PLANNED_SOLUTION = 100 /* moves, for which a plan keeps memory with each instance */
};

enum {
    INSTANCES_PER_TASK = 4
};

void pyr_instances_clear(pyr_instances *instances) {
    pyr_list_clear(&instances->list);
    pyr_pool_clear(&instances->pool);
}

typedef struct drawing {
    pyr_engine *engine;
    const pyr_orbit *orbit;
    pyr_random random;
    pyr_colour *colourings; /* a batch, of which the last was drawn last */
    pyr_map drawn;          /* the keys that have been offered */
} drawing;

static pyr_status draw_batch(pyr_picker *picker, drawing *self, pyr_error *error) {
    const size_t stickers = self->orbit->chain.degree;
    const pyr_colour *previous = self->colourings + (PYR_MAX_LOOKUPS - 1) * stickers;
    uint64_t held[PYR_MAX_LOOKUPS];
    uint64_t key[PYR_MAX_KEY_WORDS];
    for (size_t i = 0; i < PYR_MAX_LOOKUPS; i++) {
        pyr_colour *colouring = self->colourings + i * stickers;
        if (self->orbit->component_count > 1)
            previous = pyr_orbit_random_goal(self->orbit, &self->random);
        pyr_copy(colouring, previous, stickers);
        pyr_chain_apply_random(colouring, &self->orbit->chain, &self->random);
        previous = colouring;
    }
    PYR_TRY(pyr_engine_look_up(held, self->engine, self->colourings, PYR_MAX_LOOKUPS, error));
    for (size_t i = 0; i < PYR_MAX_LOOKUPS && self->drawn.count < picker->limit; i++) {
        if (held[i] &&
            pyr_key_encode(key, self->engine->setup.codec, self->colourings + i * stickers) &&
            pyr_map_get(&self->drawn, key) == 0) {
            PYR_TRY(pyr_map_put(&self->drawn, key, 1, error));
            PYR_TRY(pyr_picker_offer(picker, key[0], key + 1, 1, 1, error));
        }
    }
    return PYR_OK;
}

static pyr_status draw(pyr_picker *picker, pyr_engine *engine, const pyr_orbit *orbit,
                       const pyr_hooks *hooks, pyr_error *error) {
    const pyr_codec *codec = engine->setup.codec;
    drawing self = {.engine = engine,
                    .orbit = orbit,
                    .random = pyr_random_stream(engine->setup.seed, 1 + engine->table.depth),
                    .drawn = pyr_map_of(codec->words + 1)};
    PYR_SCOPED(pyr_pool) pool = {0};
    pyr_status status = PYR_OK;
    PYR_TAKE(self.colourings, &pool, PYR_MAX_LOOKUPS * codec->problem->stickers, error);
    pyr_copy(self.colourings + (PYR_MAX_LOOKUPS - 1) * codec->problem->stickers,
             codec->problem->action.colouring, codec->problem->stickers);
    while (status == PYR_OK && self.drawn.count < picker->limit) {
        status = pyr_hooks_poll(hooks, NULL, error);
        if (status == PYR_OK)
            status = draw_batch(picker, &self, error);
    }
    pyr_map_clear(&self.drawn);
    return status;
}

pyr_status pyr_instances_add(pyr_instances *instances, const pyr_picker *picker,
                             const pyr_codec *codec, size_t depth, bool hardest, pyr_error *error) {
    const pyr_problem *problem = codec->problem;
    pyr_colour *colouring = NULL;
    PYR_TAKE(colouring, &instances->pool, picker->heap.count * problem->stickers, error);

    for (size_t i = 0; i < picker->heap.count; i++, colouring += problem->stickers) {
        pyr_instance instance = {
            .depth = depth, .role = hardest ? PYR_HARDEST : PYR_SAMPLE, .colouring = colouring};
        pyr_text text = {0};
        pyr_key_decode(colouring, codec, pyr_picked_key(&picker->heap, i));
        pyr_colouring_write(&text, &problem->puzzle, colouring);
        PYR_TRY(pyr_text_keep(&instance.state, &instances->pool, &text, error));
        PYR_TRY(pyr_list_append(&instances->list, &instance, 1, error));
    }
    return PYR_OK;
}

pyr_status pyr_sample_layer(pyr_instances *instances, pyr_engine *engine, const pyr_orbit *orbit,
                            size_t count, bool hardest, const pyr_hooks *hooks, pyr_error *error) {
    const pyr_engine_setup *setup = &engine->setup;
    if (count == 0)
        return PYR_OK;
    pyr_picker picker = pyr_picker_of(setup->codec, count, setup->seed);
    const double size = (double)engine->table.layers[engine->table.depth];
    pyr_status status = pyr_is_sampled_by_drawing(size, setup->total, count)
                            ? draw(&picker, engine, orbit, hooks, error)
                            : pyr_engine_pick(engine, &picker, hooks, error);
    if (status == PYR_OK)
        status = pyr_instances_add(instances, &picker, setup->codec, engine->table.depth, hardest,
                                   error);
    pyr_list_clear(&picker.heap);
    return status;
}

typedef struct solving {
    pyr_instances *instances;
    pyr_engine *engine;
    const pyr_part_sink *sink;
    const pyr_hooks *hooks; /* these only stop */
    double memory;          /* for each thread */
    atomic_int_fast64_t room_for_solutions;
    atomic_bool failed;
    pyr_descent *descents; /* by thread */
    pyr_step *paths;
    pthread_mutex_t pool_lock;
} solving;

static pyr_status keep_text(const char **kept, solving *self, pyr_text *text, pyr_error *error) {
    (void)pthread_mutex_lock(&self->pool_lock);
    const pyr_status status = pyr_text_keep(kept, &self->instances->pool, text, error);
    (void)pthread_mutex_unlock(&self->pool_lock);
    return status;
}

static pyr_status solve_one(solving *self, size_t thread, size_t index, pyr_error *error) {
    const pyr_problem *problem = self->engine->setup.codec->problem;
    pyr_instance *instance = pyr_list_at(&self->instances->list, index);
    pyr_descent *descent = &self->descents[thread];
    pyr_step *path = self->paths + thread * self->engine->table.depth;
    PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
    if (self->room_for_solutions <= 0)
        return PYR_OK;
    PYR_TRY(pyr_descent_first(path, descent, instance->colouring, instance->depth, error));
    if (!pyr_problem_is_solved_by(problem, instance->colouring, path, instance->depth))
        return pyr_no_way_down(error);
    pyr_text text = {0};
    pyr_problem_write_path(&text, problem, path, instance->depth);
    if (instance->depth > PLANNED_SOLUTION)
        self->room_for_solutions -= (int_fast64_t)text.bytes.count;
    PYR_TRY(keep_text(&instance->solution, self, &text, error));
    PYR_INTEGER(count);
    PYR_TRY(pyr_descent_count(count, descent, instance->colouring, instance->depth, self->memory,
                              error));
    pyr_text_integer(&text, count);
    return keep_text(&instance->solutions, self, &text, error);
}

static bool has_failed(void *context) {
    return atomic_load(&((solving *)context)->failed);
}

/* A request to stop does not cut this short, since it is what saves the run. */
static pyr_status flush(solving *self, pyr_error *error) {
    if (self->sink == NULL)
        return PYR_OK;
    const pyr_hooks until_failure = {.should_stop = has_failed, .context = self};
    const pyr_status status = pyr_engine_flush(self->engine, self->sink, &until_failure, error);
    return has_failed(self) ? PYR_OK : status; /* the other failure is the one to report */
}

static pyr_status run_task(void *context, size_t thread, size_t task, pyr_error *error) {
    solving *self = context;
    if (task == 0)
        return flush(self, error);
    const pyr_status status = solve_one(self, thread, task - 1, error);
    if (status == PYR_OK || status == PYR_CANCELLED)
        return PYR_OK;
    atomic_store(&self->failed, true);
    return status;
}

static pyr_status solve_all(solving *self, const pyr_solving *how, pyr_pool *pool, size_t threads,
                            pyr_error *error) {
    const pyr_engine *engine = self->engine;
    const pyr_hooks *caller = &engine->setup.resources.hooks;
    const pyr_hooks reporting = {.report = caller->report, .context = caller->context};
    PYR_TAKE(self->paths, pool, threads * engine->table.depth, error);
    PYR_TAKE(self->descents, pool, threads, error);
    for (size_t i = 0; i < threads; i++)
        PYR_TRY(pyr_descent_init(&self->descents[i], engine->setup.codec, how->table, self->hooks,
                                 error));
    const pyr_tasks tasks = {.count = 1 + self->instances->list.count,
                             .work = run_task,
                             .context = self,
                             .hooks = &reporting,
                             .activity = "counting the solutions of positions"};
    return pyr_parallel(&tasks, threads, error);
}

pyr_status pyr_instances_solve(pyr_instances *instances, const pyr_solving *how, pyr_error *error) {
    const size_t threads = PYR_MIN(how->engine->setup.resources.threads,
                                   1 + instances->list.count / INSTANCES_PER_TASK);
    const double half = PYR_MIN(how->memory / 2, 0x1p62);
    solving self = {.instances = instances,
                    .engine = how->engine,
                    .sink = how->sink,
                    .hooks = how->hooks,
                    .memory = half / (double)threads,
                    .room_for_solutions = (int_fast64_t)PYR_MAX(half, 1),
                    .pool_lock = PTHREAD_MUTEX_INITIALIZER};
    PYR_SCOPED(pyr_pool) pool = {0};
    const pyr_status status = solve_all(&self, how, &pool, threads, error);
    for (size_t i = 0; self.descents != NULL && i < threads; i++)
        pyr_descent_clear(&self.descents[i]);
    return status;
}
