#include "store/positions.h"

#include <pthread.h>

#include "base/parallel.h"
#include "puzzle/colouring.h"
#include "table/descent.h"

enum {
    POSITIONS_PER_THREAD = 16
};

/* What one thread works with. */
typedef struct worker_state {
    _Alignas(64) pyr_descent descent;
    pyr_list path;
    pyr_text text;
    double memory; /* for counting solutions */
} worker_state;

typedef struct checker {
    pyr_contents *contents;
    const pyr_table *table;
    worker_state *workers;
    pthread_mutex_t group_lock; /* a search in the stabiliser uses its scratch space */
} checker;

/* That a solution is shortest is not shown here. */
static pyr_status check_replay(worker_state *worker, const pyr_problem *problem,
                               const pyr_colour *colouring, const pyr_instance *position,
                               pyr_error *error) {
    PYR_TRY(pyr_problem_read_path(&worker->path, problem, position->solution, error));
    if (!pyr_problem_is_solved_by(problem, colouring, worker->path.items, worker->path.count))
        return PYR_FAIL(error, PYR_DAMAGED, "its solution fails when replayed");
    if (worker->path.count != position->depth)
        return PYR_FAIL(error, PYR_DAMAGED, "its solution does not have %zu moves",
                        position->depth);
    return PYR_OK;
}

/* Compares the text that has been built with a stored one, and empties it. */
static pyr_status require_text(pyr_text *text, const char *stored, const char *fault,
                               pyr_error *error) {
    PYR_TRY(pyr_text_check(text, error));
    const bool same = stored != NULL && strcmp(stored, pyr_text_string(text)) == 0;
    pyr_text_reset(text);
    return same ? PYR_OK : PYR_FAIL(error, PYR_DAMAGED, "%s", fault);
}

static pyr_status check_solution(worker_state *worker, const pyr_problem *problem,
                                 const pyr_colour *colouring, const pyr_instance *instance,
                                 pyr_error *error) {
    const size_t depth = instance->depth;
    PYR_TRY(check_replay(worker, problem, colouring, instance, error));
    PYR_TRY(pyr_descent_first(worker->path.items, &worker->descent, colouring, depth, error));
    pyr_problem_write_path(&worker->text, problem, worker->path.items, depth);
    PYR_TRY(require_text(&worker->text, instance->solution,
                         "its solution is not the table's first shortest one", error));
    if (instance->solutions == NULL) /* the run was stopped before it had counted them */
        return PYR_OK;
    mpz_t count;
    mpz_init(count);
    const pyr_status status =
        pyr_descent_count(count, &worker->descent, colouring, depth, worker->memory, error);
    pyr_text_integer(&worker->text, count);
    mpz_clear(count);
    PYR_TRY(status);
    return require_text(&worker->text, instance->solutions,
                        "its number of solutions is not the table's", error);
}

/* For a solution that the solver found. That it is shortest took a long search to prove, and is not
 * proven again. */
static pyr_status check_searched_solution(worker_state *worker, const pyr_problem *problem,
                                          const pyr_instance *position, pyr_error *error) {
    pyr_colour colouring[PYR_MAX_POINTS];
    PYR_TRY(pyr_colouring_parse(colouring, position->state, &problem->puzzle, error));
    return check_replay(worker, problem, colouring, position, error);
}

static pyr_status test_solvability(bool *solvable, checker *self, const pyr_colour *colouring,
                                   pyr_error *error) {
    (void)pthread_mutex_lock(&self->group_lock);
    const pyr_status status =
        pyr_orbit_holds(solvable, &self->contents->analysis.orbit, colouring, error);
    (void)pthread_mutex_unlock(&self->group_lock);
    return status;
}

static pyr_status check_instance(checker *self, worker_state *worker, const pyr_instance *instance,
                                 pyr_error *error) {
    const pyr_problem *problem = self->contents->problem;
    const size_t depth = instance->depth;
    const bool in_table = self->table != NULL && depth <= self->table->depth;
    pyr_colour colouring[PYR_MAX_POINTS];
    PYR_TRY(pyr_colouring_parse(colouring, instance->state, &problem->puzzle, error));
    bool solvable = true;
    size_t found = PYR_NO_DEPTH;
    if (self->contents->analysis.counted && !in_table)
        PYR_TRY(test_solvability(&solvable, self, colouring, error));
    if (self->table != NULL)
        PYR_TRY(pyr_reader_depth(&found, &worker->descent.reader, colouring, 0, error));
    if (!solvable || depth > self->contents->run.depth ||
        found != (in_table ? depth : PYR_NO_DEPTH))
        return PYR_FAIL(error, PYR_DAMAGED, "it is not at depth %zu", depth);
    if (instance->solution == NULL)
        return PYR_OK;
    if (!in_table)
        return check_searched_solution(worker, problem, instance, error);
    return check_solution(worker, problem, colouring, instance, error);
}

static pyr_status check_position(void *context, size_t thread, size_t task, pyr_error *error) {
    checker *self = context;
    const pyr_list *deep = &self->contents->deep_positions.list;
    const bool is_deep = task < deep->count;
    const pyr_instance *position =
        is_deep ? pyr_list_at(deep, task)
                : pyr_list_at(&self->contents->instances.list, task - deep->count);
    worker_state *worker = &self->workers[thread];
    const pyr_status status =
        is_deep ? check_searched_solution(worker, self->contents->problem, position, error)
                : check_instance(self, worker, position, error);
    if (status != PYR_DAMAGED && status != PYR_BAD_INPUT)
        return status;
    /* Nothing here was typed by a user, so what cannot be read is damaged. */
    pyr_error_wrap(error, "%s %.200s", is_deep ? "deep position" : "instance", position->state);
    return PYR_DAMAGED;
}

pyr_status pyr_check_positions(pyr_contents *contents, const pyr_table *table,
                               const pyr_resources *resources, pyr_error *error) {
    const size_t count = contents->deep_positions.list.count + contents->instances.list.count;
    const size_t threads = PYR_MIN(resources->threads, 1 + count / POSITIONS_PER_THREAD);
    const pyr_hooks silent = pyr_hooks_silent(&resources->hooks);
    checker self = {.contents = contents, .table = table, .group_lock = PTHREAD_MUTEX_INITIALIZER};
    pyr_pool pool = {0};
    pyr_status status = PYR_OK;
    PYR_TAKE(self.workers, &pool, threads, error);
    for (size_t i = 0; i < threads && status == PYR_OK; i++) {
        worker_state *worker = &self.workers[i];
        worker->memory = (double)resources->memory / 4 / (double)threads;
        worker->path = pyr_list_of(sizeof(pyr_step));
        if (table != NULL)
            status = pyr_descent_init(&worker->descent, &contents->analysis.codec, table, &silent,
                                      error);
    }
    const pyr_tasks tasks = {.count = count,
                             .work = check_position,
                             .context = &self,
                             .hooks = &resources->hooks,
                             .activity = "checking positions"};
    if (status == PYR_OK)
        status = pyr_parallel(&tasks, threads, error);
    for (size_t i = 0; i < threads; i++) {
        pyr_descent_clear(&self.workers[i].descent);
        pyr_list_clear(&self.workers[i].path);
        pyr_text_clear(&self.workers[i].text);
    }
    pyr_pool_clear(&pool);
    return status;
}
