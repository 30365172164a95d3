/* A task starts from 256 states. It goes down with 256 children at a time, so each level of the
 * recursion is a brood, and a path is read back through the children's parents. */
#include "solve/states/tails.h"

#include <math.h>
#include <pthread.h>

#include "base/number.h"
#include "base/parallel.h"

enum {
    BROODS_PER_POLL = 1 << 6
};

static const double PATHS_PER_THREAD = 1 << 18;

typedef struct level {
    pyr_brood brood;
    pyr_list children; /* that wait for more of their like. They lie in the pool */
} level;

typedef struct worker {
    _Alignas(64) struct tail_search *shared;
    size_t thread;
    size_t first; /* of the task's states */
    size_t broods;
    level *levels;
    pyr_step *path;
} worker;

typedef struct tail_search {
    pyr_frontier *frontier;
    size_t length;
    worker *workers;
    pthread_mutex_t lock; /* of the goal's reader, and of the two lists */
    pyr_list starts;      /* of uint32_t: where in the frontier each tail starts */
    pyr_list tails;
    atomic_size_t last_wanted; /* no later state can give the first solution */
    pyr_pool pool;
} tail_search;

static void tail_search_clear(tail_search *self) {
    pyr_list_clear(&self->starts);
    pyr_list_clear(&self->tails);
    pyr_pool_clear(&self->pool);
}

/* ---- Arriving ---- */

static bool comes_before(const tail_search *self, uint32_t start, const pyr_step *tail,
                         size_t place) {
    const uint32_t its_start = ((const uint32_t *)self->starts.items)[place];
    const pyr_step *its_tail = pyr_list_at(&self->tails, place);
    size_t i = 0;
    while (i + 1 < self->length && tail[i] == its_tail[i])
        i++;
    return start != its_start ? start < its_start : tail[i] < its_tail[i];
}

/* Tails arrive nearly in order, so each is put in its place from the end. */
static pyr_status add_tail(tail_search *self, uint32_t start, const pyr_step *tail,
                           pyr_error *error) {
    size_t place = self->tails.count;
    while (place > 0 && comes_before(self, start, tail, place - 1))
        place--;
    PYR_TRY(pyr_list_insert(&self->starts, place, &start, error));
    PYR_TRY(pyr_list_insert(&self->tails, place, tail, error));
    if (self->frontier->sweep->every)
        return PYR_OK;
    self->starts.count = 1;
    self->tails.count = 1;
    if (place == 0)
        atomic_store(&self->last_wanted, start);
    return PYR_OK;
}

/* Writes the path to a child of the last level, and gives the state that it starts from. */
static uint32_t trace_back(worker *self, size_t lane, size_t move) {
    for (size_t depth = self->shared->length - 1; depth > 0; depth--) {
        const pyr_visit *visit = pyr_list_at(&self->levels[depth].brood.parents, lane);
        self->path[depth] = (pyr_step)move;
        move = visit->move;
        lane = visit->parent;
    }
    self->path[0] = (pyr_step)move;
    return (uint32_t)(self->first + lane);
}

/* A filter passes some states that the table does not hold. */
static pyr_status confirm(worker *self, const pyr_brood *brood, size_t lane, size_t move,
                          pyr_error *error) {
    tail_search *shared = self->shared;
    pyr_reader *reader = &brood->sweep->goal->descent.reader;
    const pyr_problem *problem = reader->codec->problem;
    const pyr_visit *parent = pyr_list_at(&brood->parents, lane);
    const uint32_t start = trace_back(self, lane, move);
    if (start > atomic_load(&shared->last_wanted))
        return PYR_OK;
    uint64_t key[PYR_MAX_KEY_WORDS];
    pyr_colour state[PYR_MAX_POINTS];
    pyr_node node;
    bool there = false;
    key[0] = parent->top;
    memcpy(key + 1, parent->words, reader->codec->words * sizeof *key);
    pyr_key_decode(state, reader->codec, key);
    pyr_apply(state, problem->moves[move].toward, problem->stickers);
    PYR_TRY(pyr_hooks_poll(&brood->sweep->goal->resources.hooks, NULL, error));
    (void)pthread_mutex_lock(&shared->lock);
    pyr_status status = pyr_reader_enter(&node, reader, state, error);
    if (status == PYR_OK)
        status = pyr_reader_is_at(&there, reader, &node, reader->table->depth, true, error);
    if (status == PYR_OK && there)
        status = add_tail(shared, start, self->path, error);
    (void)pthread_mutex_unlock(&shared->lock);
    return status;
}

/* It has large arrays, so it must stay out of the recursion. */
__attribute__((noinline)) static pyr_status arrive(worker *self, pyr_brood *brood,
                                                   pyr_error *error) {
    for (size_t move = 0; move < brood->batch.codec->problem->move_count; move++) {
        pyr_brood_arrive(brood, move);
        for (size_t i = 0; i < brood->count; i++)
            PYR_TRY(confirm(self, brood, brood->lanes[i], move, error));
    }
    return PYR_OK;
}

/* ---- Going down ---- */

/* Searches from 256 visits of a list, or all that are left. */
static pyr_status go_down(worker *self, size_t depth, const pyr_list *visits, size_t first,
                          pyr_error *error) {
    const tail_search *shared = self->shared;
    const pyr_sweep *sweep = shared->frontier->sweep;
    const size_t moves = sweep->goal->analysis->pairs.moves;
    pyr_brood *brood = &self->levels[depth].brood;
    pyr_list *children = &self->levels[depth].children;
    if (self->first > atomic_load(&shared->last_wanted))
        return PYR_OK;
    if (++self->broods % BROODS_PER_POLL == 0)
        PYR_TRY(pyr_sweep_poll(sweep, self->thread, error));
    pyr_brood_take(brood, visits, first, pyr_moves_left(shared->frontier) - depth);
    if (depth + 1 == shared->length)
        return arrive(self, brood, error);
    for (size_t move = 0; move < moves; move++) {
        pyr_brood_make(children, brood, move);
        while (children->count >= (move + 1 < moves ? PYR_LANES : 1)) {
            const size_t staying = children->count - PYR_MIN(children->count, (size_t)PYR_LANES);
            PYR_TRY(go_down(self, depth + 1, children, staying, error));
            children->count = staying;
        }
    }
    return PYR_OK;
}

static pyr_status run_task(void *context, size_t thread, size_t task, pyr_error *error) {
    const tail_search *shared = context;
    worker *self = &shared->workers[thread];
    self->first = task * PYR_LANES;
    return go_down(self, 0, &shared->frontier->visits, self->first, error);
}

static pyr_status equip(worker *self, tail_search *shared, pyr_error *error) {
    pyr_sweep *sweep = shared->frontier->sweep;
    *self = (worker){.shared = shared, .thread = (size_t)(self - shared->workers)};
    PYR_TAKE(self->levels, &shared->pool, shared->length, error);
    PYR_TAKE(self->path, &shared->pool, shared->length, error);
    for (size_t depth = 0; depth < shared->length; depth++) {
        const bool arrives = depth + 1 == shared->length;
        pyr_list *children = &self->levels[depth].children;
        PYR_TRY(pyr_brood_init(&self->levels[depth].brood, &shared->pool, sweep, arrives, error));
        children->size = pyr_visit_bytes(sweep);
        children->items =
            pyr_pool_take(&shared->pool, arrives ? 0 : 2 * PYR_LANES, children->size, error);
        if (children->items == NULL)
            return PYR_NO_MEMORY;
    }
    return PYR_OK;
}

pyr_status pyr_find_tails(bool *found, pyr_frontier *frontier, size_t length, pyr_error *error) {
    const pyr_goal *goal = frontier->sweep->goal;
    const size_t states = frontier->visits.count;
    const double paths = (double)states * pow((double)goal->analysis->pairs.moves, (double)length);
    const size_t threads =
        (size_t)PYR_MIN((double)goal->readers.threads, 1 + paths / PATHS_PER_THREAD);
    PYR_SCOPED(tail_search) self = {.frontier = frontier,
                                    .length = length,
                                    .lock = PTHREAD_MUTEX_INITIALIZER,
                                    .starts = pyr_list_of(sizeof(uint32_t)),
                                    .tails = pyr_list_of(length * sizeof(pyr_step)),
                                    .last_wanted = SIZE_MAX};
    *found = false;
    if (states == 0)
        return PYR_OK;
    PYR_TAKE(self.workers, &self.pool, threads, error);
    for (size_t i = 0; i < threads; i++)
        PYR_TRY(equip(&self.workers[i], &self, error));
    const pyr_tasks tasks = {.count = pyr_divide_up(states, PYR_LANES),
                             .work = run_task,
                             .context = &self,
                             .hooks = &goal->resources.hooks};
    PYR_TRY(pyr_parallel(&tasks, threads, error));
    *found = self.tails.count > 0;
    return *found ? pyr_routes_add_paths(frontier->routes, self.starts.items, &self.tails, error)
                  : PYR_OK;
}
