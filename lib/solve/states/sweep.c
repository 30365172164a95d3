/* Bit-sliced depth-first search: the position's side of a meeting in the middle.
 *
 * The first few moves of a path are its stem. A task takes up to 256 stems that end in the same
 * move, puts their states in the lanes of a batch, and runs through all the remaining moves depth
 * first, for every lane at once. Each batch of probes is fetched while the one before is tested.
 * With a fringe the batches stop one move short, and the few that pass it go on alone. */
#include "solve/states/sweep.h"

#include <pthread.h>

#include "base/parallel.h"
#include "search/table/batch.h"

enum {
    BATCHES_PER_POLL = 1 << 12
};

static const double ENOUGH_STEMS = 100000;
static const double PATHS_PER_THREAD = 1 << 18;

typedef struct bundle {
    size_t count;
    uint32_t stems[PYR_LANES]; /* in order */
} bundle;

/* The heads of one batch's keys, and the moves after the stem that made them. */
typedef struct probes {
    uint64_t *heads;
    pyr_step *tail;
} probes;

typedef struct worker_state {
    _Alignas(64) struct sweeper *shared;
    bool reports;
    const bundle *task;
    uint8_t slots[PYR_LANES]; /* of the words that belong to the task's lanes */
    pyr_batch batch;
    pyr_expander expander;
    pyr_slice *states; /* one batch after each move of the tail */
    pyr_step *path;    /* only its tail is kept up to date */
    pyr_step *candidate;
    probes queue[2];
    size_t queued;
} worker_state;

typedef struct sweeper {
    const pyr_sweep *given;
    const pyr_codec *codec;
    pyr_worth least;
    size_t stem_length;
    size_t reach; /* the length of the paths that are probed in batches */
    double paths;
    pyr_list stems;
    pyr_list bundles; /* in the order of their first stems */
    size_t *open;     /* by last move: 1 + the bundle being filled, or 0 */
    worker_state *workers;
    pyr_list *hits;
    pthread_mutex_t lock;      /* of the reader and the hits */
    atomic_size_t last_wanted; /* no later stem can give the first hit */
    atomic_uint_fast64_t tried;
    pyr_pool pool;
} sweeper;

static bool may_follow(const sweeper *self, const pyr_step *path, size_t length, size_t move) {
    const pyr_pairs *pairs = self->given->pairs;
    return pyr_pair_worth(pairs, length > 0 ? path[length - 1] : pairs->moves, move) >= self->least;
}

static pyr_status add_stem(sweeper *self, const pyr_step *path, pyr_error *error) {
    size_t *open = &self->open[self->stem_length > 0 ? path[self->stem_length - 1] : 0];
    if (*open == 0) {
        PYR_TRY(pyr_list_append(&self->bundles, &(bundle){0}, 1, error));
        *open = self->bundles.count;
    }
    bundle *task = pyr_list_at(&self->bundles, *open - 1);
    task->stems[task->count++] = (uint32_t)self->stems.count;
    if (task->count == PYR_LANES)
        *open = 0;
    return pyr_list_append(&self->stems, path, 1, error);
}

static pyr_status list_stems(sweeper *self, pyr_step *path, size_t length, pyr_error *error) {
    if (length == self->stem_length)
        return add_stem(self, path, error);
    for (size_t move = 0; move < self->given->pairs->moves; move++) {
        path[length] = (pyr_step)move;
        if (may_follow(self, path, length, move))
            PYR_TRY(list_stems(self, path, length + 1, error));
    }
    return PYR_OK;
}

static bool comes_before(const pyr_step *a, const pyr_step *b, size_t length) {
    size_t i = 0;
    while (i + 1 < length && a[i] == b[i])
        i++;
    return a[i] < b[i];
}

/* Hits arrive nearly in order, so each is put in its place from the end. */
static pyr_status add_hit(sweeper *self, const pyr_step *path, size_t stem, pyr_error *error) {
    pyr_list *hits = self->hits;
    PYR_TRY(pyr_list_reserve(hits, 1, error));
    size_t place = hits->count;
    while (place > 0 && comes_before(path, pyr_list_at(hits, place - 1), self->given->length))
        place--;
    memmove(pyr_list_at(hits, place + 1), pyr_list_at(hits, place),
            (hits->count - place) * hits->size);
    memcpy(pyr_list_at(hits, place), path, hits->size);
    if (self->given->every || hits->count == 0)
        hits->count++;
    if (!self->given->every && place == 0)
        atomic_store(&self->last_wanted, stem);
    return PYR_OK;
}

static pyr_status confirm(worker_state *worker, const pyr_colour *state, size_t stem,
                          pyr_error *error) {
    sweeper *self = worker->shared;
    pyr_reader *reader = self->given->reader;
    pyr_node node;
    bool there = false;
    PYR_TRY(pyr_hooks_poll(&self->given->resources->hooks, NULL, error));
    (void)pthread_mutex_lock(&self->lock);
    pyr_status status = pyr_reader_enter(&node, reader, state, error);
    if (status == PYR_OK)
        status = pyr_reader_is_at(&there, reader, &node, reader->table->depth, true, error);
    if (status == PYR_OK && there)
        status = add_hit(self, worker->candidate, stem, error);
    (void)pthread_mutex_unlock(&self->lock);
    return status;
}

static pyr_status try_last_moves(worker_state *worker, const pyr_colour *state, size_t stem,
                                 pyr_error *error) {
    const sweeper *self = worker->shared;
    const pyr_problem *problem = self->codec->problem;
    for (size_t move = 0; move < problem->move_count; move++) {
        pyr_colour next[PYR_MAX_POINTS];
        uint64_t key[PYR_MAX_KEY_WORDS];
        if (!may_follow(self, worker->candidate, self->reach, move))
            continue;
        worker->candidate[self->reach] = (pyr_step)move;
        pyr_pull(next, state, problem->moves[move].toward, problem->stickers);
        if (pyr_key_of_representative(key, self->codec, self->given->circuit->symmetries, next) &&
            pyr_filter_passes(self->given->filter, pyr_key_head(key[0], key[1])))
            PYR_TRY(confirm(worker, next, stem, error));
    }
    return PYR_OK;
}

/* Follows the path of one probe that has passed. */
static pyr_status follow_probe(worker_state *worker, const probes *batch, size_t slot,
                               pyr_error *error) {
    const sweeper *self = worker->shared;
    const size_t stem = worker->task->stems[pyr_word_lane(slot)];
    if (stem > atomic_load(&self->last_wanted))
        return PYR_OK;
    pyr_colour state[PYR_MAX_POINTS];
    pyr_copy(worker->candidate, batch->tail, self->reach);
    pyr_copy(worker->candidate, pyr_list_at(&self->stems, stem), self->stem_length);
    pyr_problem_follow(state, self->codec->problem, self->given->start, worker->candidate,
                       self->reach);
    return self->reach < self->given->length ? try_last_moves(worker, state, stem, error)
                                             : confirm(worker, state, stem, error);
}

/* Tests the older batch of the queue, while fetching the memory for `newer`. */
static pyr_status test(worker_state *worker, const probes *older, const probes *newer,
                       pyr_error *error) {
    const pyr_sweep *given = worker->shared->given;
    const pyr_filter filter = *given->filter;
    const pyr_fringe fringe = *given->fringe;
    const bool stops_short = worker->shared->reach < given->length;
    for (size_t i = 0, count = worker->task->count; i < count; i++) {
        const size_t slot = worker->slots[i];
        bool passes = true;
        if (stops_short) {
            pyr_prefetch_far((const void *)pyr_fringe_word(&fringe, newer->heads[slot]));
            passes = pyr_fringe_passes(&fringe, older->heads[slot]);
        } else if (filter.lines != NULL) {
            pyr_prefetch_far(pyr_filter_line(&filter, newer->heads[slot]));
            passes = pyr_filter_passes(&filter, older->heads[slot]);
        }
        if (passes)
            PYR_TRY(follow_probe(worker, older, slot, error));
    }
    return PYR_OK;
}

static pyr_status poll(const worker_state *worker, pyr_error *error) {
    const sweeper *self = worker->shared;
    const double tried = (double)atomic_load(&self->tried);
    const pyr_progress progress = {.activity = "trying length",
                                   .depth = self->given->reader->table->depth + self->given->length,
                                   .fraction = tried / self->paths,
                                   .done = tried,
                                   .best_length = self->given->best_length};
    return pyr_hooks_poll(&self->given->resources->hooks, worker->reports ? &progress : NULL,
                          error);
}

/* Makes a last move from the expander's states. */
static pyr_status probe(worker_state *worker, size_t move, pyr_error *error) {
    const pyr_shape *shape = &worker->shared->codec->shape;
    const probes *newer = &worker->queue[worker->queued % 2];
    pyr_expander_keys(worker->batch.keys, &worker->expander, worker->shared->codec->toward, move);
    worker->batch.kernel->to_words(newer->heads, worker->batch.keys + shape->end - 64);
    pyr_copy(newer->tail, worker->path, worker->shared->reach);
    if (++worker->queued % BATCHES_PER_POLL == 0)
        PYR_TRY(poll(worker, error));
    return worker->queued > 1 ? test(worker, &worker->queue[worker->queued % 2], newer, error)
                              : PYR_OK;
}

static pyr_status extend(worker_state *worker, size_t length, pyr_error *error) {
    const sweeper *self = worker->shared;
    const pyr_shape *shape = &self->codec->shape;
    pyr_slice *states = worker->states + (length - self->stem_length) * shape->end;
    if (length + 1 == self->reach)
        pyr_expander_take(&worker->expander, states);
    for (size_t move = 0; move < self->given->pairs->moves; move++) {
        if (!may_follow(self, worker->path, length, move))
            continue;
        worker->path[length] = (pyr_step)move;
        if (length + 1 == self->reach) {
            PYR_TRY(probe(worker, move, error));
        } else {
            worker->batch.kernel->move(states + shape->end, states,
                                       self->codec->toward + move * shape->end, shape);
            PYR_TRY(extend(worker, length + 1, error));
        }
    }
    return PYR_OK;
}

static pyr_status sweep_bundle(void *context, size_t thread, size_t index, pyr_error *error) {
    sweeper *self = context;
    worker_state *worker = &self->workers[thread];
    worker->task = pyr_list_at(&self->bundles, index);
    if (worker->task->stems[0] > atomic_load(&self->last_wanted))
        return PYR_OK;
    for (size_t lane = 0; lane < worker->task->count; lane++) {
        pyr_colour state[PYR_MAX_POINTS];
        uint64_t key[PYR_MAX_KEY_WORDS];
        pyr_copy(worker->path, pyr_list_at(&self->stems, worker->task->stems[lane]),
                 self->stem_length);
        pyr_problem_follow(state, self->codec->problem, self->given->start, worker->path,
                           self->stem_length);
        if (!pyr_key_encode(key, self->codec, state))
            return PYR_OK; /* no move can mend such a colouring */
        (void)pyr_batch_add(&worker->batch, key[0], key + 1, 1);
    }
    for (size_t slot = 0, used = 0; slot < PYR_LANES; slot++)
        if (pyr_word_lane(slot) < worker->task->count)
            worker->slots[used++] = (uint8_t)slot;
    pyr_slice filled;
    pyr_batch_to_states(worker->states, &filled, &worker->batch);
    worker->queued = 0;
    PYR_TRY(extend(worker, self->stem_length, error));
    const probes *last = &worker->queue[(worker->queued + 1) % 2];
    if (worker->queued > 0)
        PYR_TRY(test(worker, last, last, error));
    atomic_fetch_add(&self->tried, worker->queued * worker->task->count);
    return poll(worker, error);
}

static pyr_status init_worker(worker_state *worker, sweeper *self, pyr_error *error) {
    const size_t length = self->given->length;
    *worker = (worker_state){.shared = self, .reports = worker == self->workers};
    PYR_TRY(pyr_batch_init(&worker->batch, &self->pool, self->codec, self->given->resources->kernel,
                           error));
    PYR_TRY(pyr_expander_init(&worker->expander, &self->pool, self->codec, self->given->circuit,
                              self->given->resources->kernel, error));
    PYR_TAKE(worker->states, &self->pool, (length - self->stem_length) * self->codec->shape.end,
             error);
    PYR_TAKE(worker->path, &self->pool, 4 * length, error);
    worker->candidate = worker->path + length;
    for (size_t i = 0; i < PYR_COUNT(worker->queue); i++) {
        worker->queue[i].tail = worker->path + (2 + i) * length;
        PYR_TAKE(worker->queue[i].heads, &self->pool, PYR_LANES, error);
    }
    return PYR_OK;
}

static pyr_status run(sweeper *self, pyr_error *error) {
    const pyr_sweep *given = self->given;
    const size_t threads =
        (size_t)PYR_MIN((double)given->resources->threads, 1 + self->paths / PATHS_PER_THREAD);
    while (self->stem_length + 2 < self->reach &&
           pyr_pairs_paths(given->pairs, self->least, self->stem_length) < ENOUGH_STEMS)
        self->stem_length++;
    self->stems = pyr_list_of((self->stem_length + 1) * sizeof(pyr_step));
    PYR_TAKE(self->open, &self->pool, given->pairs->moves, error);
    PYR_TAKE(self->workers, &self->pool, threads, error);
    for (size_t i = 0; i < threads; i++)
        PYR_TRY(init_worker(&self->workers[i], self, error));
    PYR_TRY(list_stems(self, self->workers->path, 0, error));
    const pyr_tasks tasks = {.count = self->bundles.count,
                             .work = sweep_bundle,
                             .context = self,
                             .hooks = &given->resources->hooks};
    return pyr_parallel(&tasks, threads, error);
}

pyr_status pyr_sweep_run(pyr_list *hits, uint64_t *probes_tried, const pyr_sweep *sweep,
                         pyr_error *error) {
    sweeper self = {.given = sweep,
                    .codec = sweep->reader->codec,
                    .least = sweep->every ? PYR_REPEATED : PYR_NEEDED,
                    .reach = sweep->length,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .bundles = pyr_list_of(sizeof(bundle)),
                    .hits = hits,
                    .last_wanted = SIZE_MAX};
    if (sweep->fringe->words != NULL && sweep->length > 1)
        self.reach--;
    self.paths = pyr_pairs_paths(sweep->pairs, self.least, self.reach);
    const pyr_status status = run(&self, error);
    *probes_tried += atomic_load(&self.tried);
    pyr_list_clear(&self.stems);
    pyr_list_clear(&self.bundles);
    pyr_pool_clear(&self.pool);
    return status;
}
