#include "study/verify_positions.h"

#include <pthread.h>

#include "base/parallel.h"
#include "puzzle/colouring.h"
#include "solve/solver.h"

enum {
    POSITIONS_PER_THREAD = 16
};

static const double QUICK_PATHS = 1e9;

/* What one thread works with. */
typedef struct worker_state {
    _Alignas(64) pyr_descent descent;
    pyr_list path;
    pyr_text text;
    pyr_pool pool; /* for the position in hand */
    double memory; /* for counting solutions */
} worker_state;

typedef struct checker {
    pyr_contents *contents;
    const pyr_table *table;
    worker_state *workers;
    pthread_mutex_t group_lock; /* a search in the stabiliser uses its scratch space */
} checker;

/* That a solution is shortest is not shown here. Beyond a table, it took a long search to prove. */
static pyr_status check_replay(worker_state *worker, const pyr_problem *problem,
                               const pyr_colour *colouring, const pyr_instance *position,
                               pyr_error *error) {
    PYR_TRY(pyr_problem_read_path(&worker->path, problem, position->solution, error));
    if (!pyr_problem_is_solved_by(problem, colouring, worker->path.items, worker->path.count))
        return PYR_FAIL(error, PYR_DAMAGED, "its solution fails when replayed");
    const size_t length = position->role == PYR_OPEN ? position->at_most : position->depth;
    if (worker->path.count != length)
        return PYR_FAIL(error, PYR_DAMAGED, "its solution does not have %zu moves", length);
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

static pyr_status test_solvability(bool *solvable, checker *self, const pyr_colour *colouring,
                                   pyr_error *error) {
    (void)pthread_mutex_lock(&self->group_lock);
    const pyr_status status =
        pyr_orbit_holds(solvable, &self->contents->analysis.orbit, colouring, error);
    (void)pthread_mutex_unlock(&self->group_lock);
    return status;
}

static pyr_status check_depth(checker *self, worker_state *worker, const pyr_colour *colouring,
                              const pyr_instance *instance, pyr_error *error) {
    const pyr_problem *problem = self->contents->problem;
    const size_t depth = instance->depth;
    const bool in_table = self->table != NULL && depth <= self->table->depth;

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
        return check_replay(worker, problem, colouring, instance, error);
    return check_solution(worker, problem, colouring, instance, error);
}

static pyr_status check_symmetry_class(worker_state *worker, const pyr_symmetries *symmetries,
                                       const pyr_colour *colouring, const pyr_instance *position,
                                       pyr_error *error) {
    pyr_instance again = {0};
    pyr_pool_clear(&worker->pool);
    PYR_TRY(pyr_classify_position(&again, &worker->pool, symmetries, colouring, error));
    if (again.symmetry_class != NULL &&
        (strcmp(again.symmetry_class, position->symmetry_class) != 0 ||
         again.self_symmetries != position->self_symmetries))
        return PYR_FAIL(error, PYR_DAMAGED, "it is not in its symmetry class");
    return PYR_OK;
}

static pyr_status check_position(checker *self, worker_state *worker, const pyr_instance *position,
                                 pyr_error *error) {
    const pyr_contents *contents = self->contents;
    pyr_colour colouring[PYR_MAX_POINTS];
    PYR_TRY(pyr_colouring_parse(colouring, position->state, &contents->problem->puzzle, error));
    if (pyr_is_of_layer(position))
        PYR_TRY(check_depth(self, worker, colouring, position, error));
    else if (position->solution != NULL)
        PYR_TRY(check_replay(worker, contents->problem, colouring, position, error));
    if (position->role == PYR_OPEN &&
        ((position->solution != NULL && position->depth > position->at_most) ||
         (contents->run.complete && position->depth > contents->run.depth)))
        return PYR_FAIL(error, PYR_DAMAGED, "its lower bound is above an upper one");
    if (position->symmetry_class == NULL)
        return PYR_OK;
    return check_symmetry_class(worker, contents->analysis.symmetries, colouring, position, error);
}

static pyr_status check_numbered_position(void *context, size_t thread, size_t task,
                                          pyr_error *error) {
    static const char *const names[] = {[PYR_SAMPLE] = "instance",
                                        [PYR_HARDEST] = "instance",
                                        [PYR_DEEP] = "deep position",
                                        [PYR_OPEN] = "record"};
    checker *self = context;
    const pyr_instance *position = pyr_contents_position(self->contents, task);
    const pyr_status status = check_position(self, &self->workers[thread], position, error);
    if (status != PYR_DAMAGED && status != PYR_BAD_INPUT)
        return status;
    /* Nothing here was typed by a user, so what cannot be read is damaged. */
    pyr_error_wrap(error, "%s %.200s", names[position->role], position->state);
    return PYR_DAMAGED;
}

/* A bound may have been stored before it had a checksum, so a short search tries to refute it. */
static pyr_status challenge_record(const pyr_instance *record, pyr_analysis *analysis,
                                   const pyr_resources *resources, pyr_error *error) {
    pyr_query query = {
        .max_depth = record->depth - 1, .fast = record->solution == NULL, .length_only = true};
    pyr_colour position[PYR_MAX_POINTS];
    pyr_solver *solver = NULL;
    pyr_answer answer = {0};
    if (!query.fast) /* the hunt has done better than a fast search would */
        query.max_depth =
            PYR_MIN(query.max_depth, pyr_pairs_depth_within(&analysis->pairs, QUICK_PATHS));
    PYR_TRY(pyr_colouring_parse(position, record->state, &analysis->problem->puzzle, error));
    pyr_status status = pyr_solver_open(&solver, analysis, NULL, resources, error);
    if (status == PYR_OK)
        status = pyr_solver_solve(&answer, solver, position, &query, error);
    pyr_solver_close(solver);
    if (status == PYR_UNSOLVABLE)
        return PYR_FAIL(error, PYR_DAMAGED, "its record %.200s cannot be solved", record->state);
    if (status == PYR_OK)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "its record %.200s is said to need %zu moves, and has a solution of %zu",
                        record->state, record->depth, answer.length);
    return status == PYR_TOO_DEEP || status == PYR_GAVE_UP || status == PYR_LIMIT ? PYR_OK : status;
}

pyr_status pyr_check_positions(pyr_contents *contents, const pyr_table *table,
                               const pyr_resources *resources, pyr_error *error) {
    const size_t count = contents->positions.list.count;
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
                             .work = check_numbered_position,
                             .context = &self,
                             .hooks = &resources->hooks,
                             .activity = "checking positions"};
    if (status == PYR_OK)
        status = pyr_parallel(&tasks, threads, error);
    for (size_t i = 0; i < threads; i++) {
        pyr_descent_clear(&self.workers[i].descent);
        pyr_list_clear(&self.workers[i].path);
        pyr_text_clear(&self.workers[i].text);
        pyr_pool_clear(&self.workers[i].pool);
    }
    pyr_pool_clear(&pool);

    for (size_t i = 0; i < count && status == PYR_OK; i++) {
        const pyr_instance *position = pyr_contents_position(contents, i);
        if (position->role == PYR_OPEN && position->depth > 0)
            status = challenge_record(position, &contents->analysis, resources, error);
    }
    return status;
}
