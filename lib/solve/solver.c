/* Lengths are tried in turn. When all shorter ones are ruled out, a solution of length L must pass
 * through the last layer of a table of depth t after exactly L - t moves, so one sweep settles L.
 * Before each sweep the table is deepened for as long as that is cheaper than sweeping would be.
 *
 * An unsolvable position would keep this going for ever. The group can prove it unsolvable, and is
 * asked as soon as the search has cost as much as that proof does. */
#include "solve/solver.h"

#include "base/machine.h"
#include "puzzle/reason.h"
#include "solve/goal.h"
#include "solve/staged.h"
#include "solve/sweep.h"

static const double PROOF_COST = 1e6;      /* in the units of goal.h */
static const double LONG_STEP_SECONDS = 1; /* a bound that took this long is worth a notice */

/* A fast solver seeks a shortest solution only up to this length, and this many paths. */
static const size_t FAST_LENGTH = 60;
static const double FAST_ALLOWANCE = 1e11;

typedef enum solvability {
    UNTESTED,
    SOLVABLE,
    UNDECIDED /* the group is too large */
} solvability;

struct pyr_solver {
    pyr_analysis *analysis;
    pyr_goal goal;
    pyr_staged_solver *staged; /* NULL until it is needed */

    /* Of the position in hand. */
    pyr_colour *position;
    pyr_query query;
    solvability known;
    double spent;
    pyr_answer answer;
    pyr_list hits; /* paths from the position to the table */
    pyr_list path;
    pyr_pool pool;
};

pyr_status pyr_solver_open(pyr_solver **solver, pyr_analysis *analysis, const pyr_table *stored,
                           const pyr_resources *resources, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*solver, &pool, 1, error);
    pyr_solver *self = *solver;
    *self = (pyr_solver){.analysis = analysis, .path = pyr_list_of(sizeof(pyr_step)), .pool = pool};
    PYR_TAKE(self->position, &self->pool, analysis->problem->stickers, error);
    return pyr_goal_init(&self->goal, analysis, stored, resources, error);
}

void pyr_solver_close(pyr_solver *solver) {
    if (solver == NULL)
        return;
    pyr_staged_close(solver->staged);
    pyr_list_clear(&solver->hits);
    pyr_list_clear(&solver->path);
    pyr_goal_clear(&solver->goal);
    pyr_pool_clear(&solver->pool);
}

uint64_t pyr_solver_bytes(const pyr_solver *solver) {
    return solver != NULL ? pyr_goal_bytes(&solver->goal) : 0;
}

/* A group too large to analyse proves nothing, and the search goes on. */
static pyr_status test_solvability(pyr_solver *self, pyr_error *error) {
    pyr_analysis *analysis = self->analysis;
    if (self->known != UNTESTED)
        return PYR_OK;
    self->known = UNDECIDED;
    bool solvable = false;
    pyr_status status = pyr_analysis_require_group(analysis, error);
    if (status == PYR_OK)
        status = pyr_stabiliser_transport(&solvable, NULL, &analysis->orbit.stabiliser,
                                          self->position, error);
    if (status != PYR_OK)
        return status == PYR_GAVE_UP ? PYR_OK : status;
    if (!solvable)
        return pyr_explain_unsolvable(analysis->problem, &analysis->orbit, self->position, error);
    self->known = SOLVABLE;
    return PYR_OK;
}

/* Is called before each piece of work. */
static pyr_status spend(pyr_solver *self, double cost, pyr_error *error) {
    self->spent += cost;
    PYR_TRY(pyr_hooks_poll(&self->goal.resources.hooks, NULL, error));
    return self->spent > PROOF_COST ? test_solvability(self, error) : PYR_OK;
}

/* For a position that has no depth, by the evidence of the table and the paths. */
static pyr_status refuse(pyr_solver *self, const char *evidence, pyr_error *error) {
    PYR_TRY(test_solvability(self, error));
    if (self->known == UNDECIDED)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "%s", evidence);
    if (self->goal.stored == NULL)
        return PYR_FAIL(error, PYR_INTERNAL, "the search missed a solvable position");
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: it lacks a solvable position");
}

static double paths_to_table(const pyr_solver *self) {
    return pyr_pairs_paths(&self->analysis->pairs, self->query.every ? PYR_REPEATED : PYR_NEEDED,
                           self->answer.length - self->goal.table->depth);
}

/* Brings the table to the depth that suits the length being tried, which may be that length. */
static pyr_status prepare_table(pyr_solver *self, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    PYR_TRY(pyr_goal_leave_slow_table(goal, paths_to_table(self), error));
    while (goal->table->depth < self->answer.length &&
           pyr_goal_should_grow(goal, paths_to_table(self))) {
        PYR_TRY(spend(self, pyr_goal_growth_cost(goal), error));
        PYR_TRY(pyr_goal_grow(goal, error));
    }
    return PYR_OK;
}

/* Raises the bound by one if there is no solution of its length. */
static pyr_status sweep(bool *found, pyr_solver *self, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    pyr_answer *answer = &self->answer;
    const double paths = paths_to_table(self);
    if (paths == 0)
        return refuse(self, "no shortest path is long enough to reach it", error);
    PYR_TRY(spend(self, pyr_goal_sweep_cost(goal, paths), error));
    PYR_TRY(pyr_goal_prepare_sweep(goal, paths, error));
    answer->fringed = goal->fringe.words != NULL;
    answer->searched = answer->length - goal->table->depth;
    pyr_list_clear(&self->hits);
    self->hits = pyr_list_of(answer->searched * sizeof(pyr_step));
    const pyr_sweep request = {.resources = &goal->readers,
                               .pairs = &self->analysis->pairs,
                               .reader = &goal->descent.reader,
                               .circuit = &goal->circuit,
                               .filter = &goal->filter,
                               .fringe = &goal->fringe,
                               .start = self->position,
                               .length = answer->searched,
                               .every = self->query.every};
    const double began = pyr_machine_seconds();
    const pyr_status status = pyr_sweep_run(&self->hits, &answer->probes, &request, error);
    answer->probe_seconds += pyr_machine_seconds() - began;
    *found = self->hits.count > 0;
    if (status == PYR_OK && !*found)
        answer->length++;
    return status;
}

/* Raises the bound past the table if the position is not in it. */
static pyr_status look_up(bool *found, pyr_solver *self, pyr_error *error) {
    const pyr_table *table = self->goal.table;
    pyr_answer *answer = &self->answer;
    size_t depth = 0;
    PYR_TRY(pyr_reader_depth(&depth, &self->goal.descent.reader, self->position, answer->length,
                             error));
    *found = depth != PYR_NO_DEPTH;
    if (!*found && table->complete)
        return refuse(self, "it is not in the complete table", error);
    answer->searched = 0;
    answer->length = *found ? depth : PYR_MAX(answer->length, table->depth + 1);
    return PYR_OK;
}

static pyr_status try_length(bool *found, pyr_solver *self, pyr_error *error) {
    const double began = pyr_machine_seconds();
    PYR_TRY(prepare_table(self, error));
    if (self->goal.table->depth >= self->answer.length || self->goal.table->complete)
        PYR_TRY(look_up(found, self, error));
    else
        PYR_TRY(sweep(found, self, error));
    const double seconds = pyr_machine_seconds() - began;
    if (!*found && seconds >= LONG_STEP_SECONDS)
        pyr_hooks_notice(&self->goal.resources.hooks,
                         "no solution has fewer than %zu moves (%.1f s)", self->answer.length,
                         seconds);
    return PYR_OK;
}

static bool is_slow_for_fast_query(const pyr_solver *self) {
    const size_t length = self->answer.length;
    return length > FAST_LENGTH ||
           pyr_pairs_paths(&self->analysis->pairs, PYR_NEEDED, length) > FAST_ALLOWANCE;
}

static pyr_status solve_in_stages(pyr_solver *self, pyr_error *error) {
    pyr_analysis *analysis = self->analysis;
    PYR_TRY(test_solvability(self, error));
    PYR_TRY(pyr_analysis_require_group(analysis, error));
    if (self->staged == NULL)
        PYR_TRY(pyr_staged_open(&self->staged, analysis->problem, &analysis->orbit,
                                &self->goal.resources, error));
    PYR_TRY(pyr_staged_solve(&self->path, self->staged, self->position, error));
    if (self->path.count > self->query.max_depth)
        return PYR_FAIL(error, PYR_TOO_DEEP, "the solution found has %zu moves, which is too many",
                        self->path.count);
    self->answer = (pyr_answer){.length = self->path.count, .staged = true};
    return PYR_OK;
}

static pyr_status search(pyr_solver *self, pyr_error *error) {
    const pyr_query *query = &self->query;
    const pyr_answer *answer = &self->answer;
    bool found = false;
    PYR_TRY(pyr_goal_expect_lookup(&self->goal, error));
    PYR_TRY(look_up(&found, self, error));
    while (!found && !query->stored_only && answer->length <= query->max_depth) {
        if (query->fast && is_slow_for_fast_query(self))
            return solve_in_stages(self, error);
        PYR_TRY(try_length(&found, self, error));
    }
    if (!found)
        PYR_TRY(test_solvability(self, error));
    if (query->stored_only && self->goal.stored == NULL)
        return PYR_FAIL(error, PYR_TOO_DEEP, "no table is stored for these rules");
    if (answer->length > query->max_depth)
        return PYR_FAIL(error, PYR_TOO_DEEP, "there is no solution of at most %zu moves",
                        query->max_depth);
    if (!found)
        return PYR_FAIL(error, PYR_TOO_DEEP,
                        "the position lies beyond the stored table, which ends at depth %zu",
                        self->goal.table->depth);
    return PYR_OK;
}

/* A table that was built for a search would give other answers than the stored one. */
static pyr_status return_to_stored_table(pyr_goal *goal, pyr_error *error) {
    const pyr_goal old = {
        .analysis = goal->analysis, .resources = goal->resources, .stored = goal->stored};
    if (goal->engine == NULL || goal->stored == NULL)
        return PYR_OK;
    pyr_goal_clear(goal);
    return pyr_goal_init(goal, old.analysis, old.stored, &old.resources, error);
}

pyr_status pyr_solver_solve(pyr_answer *answer, pyr_solver *solver, const pyr_colour *position,
                            const pyr_query *query, pyr_error *error) {
    pyr_copy(solver->position, position, solver->analysis->problem->stickers);
    solver->query = *query;
    solver->known = UNTESTED;
    solver->spent = 0;
    solver->answer = (pyr_answer){0};
    *answer = solver->answer;
    if (query->stored_only)
        PYR_TRY(return_to_stored_table(&solver->goal, error));
    const pyr_status status = search(solver, error);
    solver->answer.from_store = solver->goal.engine == NULL && !solver->answer.staged;
    solver->answer.table_depth = solver->goal.table->depth;
    *answer = solver->answer;
    return status;
}

static size_t meetings(const pyr_solver *self) {
    return self->answer.searched > 0 ? self->hits.count : 1;
}

/* Follows one of the paths out to the table, and leaves it at the start of `path`. */
static pyr_status go_to_meeting(pyr_colour *state, pyr_solver *self, size_t meeting,
                                pyr_error *error) {
    PYR_TRY(pyr_list_reserve(&self->path, self->answer.length, error));
    if (self->answer.searched > 0)
        pyr_copy(self->path.items, pyr_list_at(&self->hits, meeting), self->answer.searched);
    pyr_problem_follow(state, self->analysis->problem, self->position, self->path.items,
                       self->answer.searched);
    return PYR_OK;
}

typedef struct replaying {
    const pyr_solver *solver;
    const pyr_path_visitor *visitor;
} replaying;

static pyr_status replay(void *context, bool *more, const pyr_step *path, size_t length,
                         pyr_error *error) {
    const replaying *self = context;
    const pyr_solver *solver = self->solver;
    const bool works =
        pyr_problem_is_solved_by(solver->analysis->problem, solver->position, path, length);
    if (!works && solver->answer.from_store)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: its answer fails when replayed");
    if (!works)
        return PYR_FAIL(error, PYR_INTERNAL, "a solution fails when replayed");
    return self->visitor->visit(self->visitor->context, more, path, length, error);
}

pyr_status pyr_solver_list(pyr_solver *solver, const pyr_path_visitor *visitor, pyr_error *error) {
    const pyr_answer *answer = &solver->answer;
    replaying context = {.solver = solver, .visitor = visitor};
    pyr_colour state[PYR_MAX_POINTS];
    bool more = true;
    if (answer->staged)
        return replay(&context, &more, solver->path.items, answer->length, error);
    for (size_t meeting = 0; more && meeting < meetings(solver); meeting++) {
        PYR_TRY(go_to_meeting(state, solver, meeting, error));
        PYR_TRY(pyr_descent_list(&more, &solver->goal.descent, state,
                                 answer->length - answer->searched, solver->path.items,
                                 answer->searched,
                                 &(pyr_path_visitor){.visit = replay, .context = &context}, error));
    }
    return PYR_OK;
}

static pyr_status keep_first(void *context, bool *more, const pyr_step *path, size_t length,
                             pyr_error *error) {
    *more = false;
    return pyr_list_append(context, path, length, error);
}

pyr_status pyr_solver_first(pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    steps->count = 0;
    return pyr_solver_list(solver, &(pyr_path_visitor){.visit = keep_first, .context = steps},
                           error);
}

pyr_status pyr_solver_count(mpz_t count, pyr_solver *solver, pyr_error *error) {
    const pyr_answer *answer = &solver->answer;
    pyr_colour state[PYR_MAX_POINTS];
    mpz_set_ui(count, 0);
    for (size_t meeting = 0; meeting < meetings(solver); meeting++) {
        PYR_TRY(go_to_meeting(state, solver, meeting, error));
        PYR_TRY(pyr_descent_count(count, &solver->goal.descent, state,
                                  answer->length - answer->searched, error));
    }
    return PYR_OK;
}
