/* Lengths are tried in turn. When all shorter ones are ruled out, a solution of length L must pass
 * through the last layer of a table of depth t after exactly L - t moves, so one sweep settles L.
 * Before each sweep the table is deepened for as long as that is cheaper than sweeping would be.
 *
 * On the pyramid a length may be settled on turn orbits instead, if that is cheaper still. That
 * gives the openings of the solutions. What is left of each is short, and is swept for as above.
 *
 * An unsolvable position would keep this going for ever. The group can prove it unsolvable, and is
 * asked as soon as the search has cost as much as that proof does. */
#include "solve/solver.h"

#include "base/machine.h"
#include "puzzle/reason.h"
#include "solve/goal.h"
#include "solve/orbit_search.h"
#include "solve/staged.h"
#include "solve/sweep.h"

/* Costs are in the units of goal.h. */
static const double PROOF_COST = 1e6;
static const double LONG_SEARCH_COST = 2e8; /* by then there should be some solution to show */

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
    pyr_resources resources; /* the goal and the orbit search share its memory */
    pyr_goal goal;
    pyr_orbit_search *orbits;  /* NULL unless the problem has a layout */
    double wasted;             /* on its matches, which counts toward a deeper table of states */
    pyr_staged_solver *staged; /* NULL until it is needed */

    /* Of the position in hand. */
    pyr_colour *position;
    pyr_query query;
    solvability known;
    double spent;
    pyr_answer answer;
    pyr_best best;
    bool has_only_best; /* and no hits */
    pyr_list openings;
    pyr_list hits; /* paths from the position to the table */
    pyr_list path;
    pyr_pool pool;
};

pyr_status pyr_solver_open(pyr_solver **solver, pyr_analysis *analysis, const pyr_table *stored,
                           const pyr_resources *resources, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*solver, &pool, 1, error);
    pyr_solver *self = *solver;
    *self = (pyr_solver){.analysis = analysis,
                         .resources = *resources,
                         .best.steps = pyr_list_of(sizeof(pyr_step)),
                         .path = pyr_list_of(sizeof(pyr_step)),
                         .pool = pool};
    PYR_TAKE(self->position, &self->pool, analysis->problem->stickers, error);
    PYR_TRY(pyr_goal_init(&self->goal, analysis, stored, resources, error));
    if (!pyr_has_layout(analysis->problem))
        return PYR_OK;
    PYR_TAKE(self->orbits, &self->pool, 1, error);
    pyr_orbit_search_init(self->orbits, analysis, resources);
    return PYR_OK;
}

void pyr_solver_close(pyr_solver *solver) {
    if (solver == NULL)
        return;
    pyr_staged_close(solver->staged);
    if (solver->orbits != NULL)
        pyr_orbit_search_clear(solver->orbits);
    pyr_list_clear(&solver->best.steps);
    pyr_list_clear(&solver->openings);
    pyr_list_clear(&solver->hits);
    pyr_list_clear(&solver->path);
    pyr_goal_clear(&solver->goal);
    pyr_pool_clear(&solver->pool);
}

static uint64_t orbit_bytes(const pyr_solver *self) {
    return self->orbits != NULL ? pyr_orbit_search_bytes(self->orbits) : 0;
}

uint64_t pyr_solver_bytes(const pyr_solver *solver) {
    return solver != NULL ? pyr_goal_bytes(&solver->goal) + orbit_bytes(solver) : 0;
}

static uint64_t memory_besides(const pyr_solver *self, uint64_t held) {
    return self->resources.memory - PYR_MIN(held, self->resources.memory);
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

/* ---- Meeting on states ---- */

/* Of the sweeps from so many colourings, which are all `length` moves from the target. */
static double paths_to_table(const pyr_solver *self, size_t starts, size_t length) {
    const size_t depth = PYR_MIN(self->goal.table->depth, length);
    return (double)starts * pyr_pairs_paths(&self->analysis->pairs,
                                            self->query.every ? PYR_REPEATED : PYR_NEEDED,
                                            length - depth);
}

/* Brings the table to the depth that suits those sweeps, which may be that length. */
static pyr_status prepare_table(pyr_solver *self, size_t starts, size_t length, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    PYR_TRY(pyr_goal_leave_slow_table(goal, paths_to_table(self, starts, length), error));
    while (goal->table->depth < length &&
           pyr_goal_should_grow(goal, paths_to_table(self, starts, length))) {
        PYR_TRY(spend(self, pyr_goal_growth_cost(goal), error));
        PYR_TRY(pyr_goal_grow(goal, error));
    }
    return PYR_OK;
}

static size_t best_length(const pyr_solver *self) {
    return self->best.length != PYR_ANY_DEPTH ? self->best.length : 0;
}

/* Adds to the hits those that begin with an opening, which may be empty. */
static pyr_status sweep_after(pyr_solver *self, const pyr_step *opening, size_t opening_length,
                              pyr_error *error) {
    pyr_goal *goal = &self->goal;
    pyr_answer *answer = &self->answer;
    pyr_colour start[PYR_MAX_POINTS];
    pyr_problem_follow(start, self->analysis->problem, self->position, opening, opening_length);
    const pyr_sweep request = {.resources = &goal->readers,
                               .pairs = &self->analysis->pairs,
                               .reader = &goal->descent.reader,
                               .circuit = &goal->circuit,
                               .filter = &goal->filter,
                               .fringe = &goal->fringe,
                               .start = start,
                               .length = answer->searched - opening_length,
                               .every = self->query.every,
                               .best_length = best_length(self)};
    pyr_list found = pyr_list_of(request.length * sizeof(pyr_step));
    const double began = pyr_machine_seconds();
    pyr_status status = pyr_sweep_run(&found, &answer->probes, &request, error);
    answer->probe_seconds += pyr_machine_seconds() - began;
    if (status == PYR_OK)
        status = pyr_list_reserve(&self->hits, found.count, error);
    for (size_t i = 0; status == PYR_OK && i < found.count; i++) {
        pyr_step *hit = pyr_list_at(&self->hits, self->hits.count++);
        pyr_copy(hit, opening, opening_length);
        pyr_copy(hit + opening_length, pyr_list_at(&found, i), request.length);
    }
    pyr_list_clear(&found);
    return status;
}

/* Gets ready for sweeps of so many paths in all, and empties the hits. */
static pyr_status prepare_sweeps(pyr_solver *self, double paths, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    pyr_answer *answer = &self->answer;
    PYR_TRY(spend(self, pyr_goal_sweep_cost(goal, paths), error));
    PYR_TRY(pyr_goal_prepare_sweep(goal, paths, error));
    answer->fringed = goal->fringe.words != NULL;
    answer->searched = answer->length - goal->table->depth;
    pyr_list_clear(&self->hits);
    self->hits = pyr_list_of(answer->searched * sizeof(pyr_step));
    return PYR_OK;
}

/* Raises the bound by one if there is no solution of its length. */
static pyr_status sweep(bool *found, pyr_solver *self, pyr_error *error) {
    const double paths = paths_to_table(self, 1, self->answer.length);
    if (paths == 0)
        return refuse(self, "no shortest path is long enough to reach it", error);
    PYR_TRY(prepare_sweeps(self, paths, error));
    PYR_TRY(sweep_after(self, &(pyr_step){0}, 0, error));
    *found = self->hits.count > 0;
    if (!*found)
        self->answer.length++;
    return PYR_OK;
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

static pyr_status meet_on_states(bool *found, pyr_solver *self, pyr_error *error) {
    self->answer.method = PYR_ON_STATES;
    PYR_TRY(prepare_table(self, 1, self->answer.length, error));
    if (self->goal.table->depth >= self->answer.length || self->goal.table->complete)
        return look_up(found, self, error);
    return sweep(found, self, error);
}

/* ---- Meeting on turn orbits ---- */

/* Makes hits of the openings, which all lead to shortest solutions. */
static pyr_status complete_openings(pyr_solver *self, pyr_error *error) {
    const pyr_list *openings = &self->openings;
    const size_t length = openings->size / sizeof(pyr_step);
    const size_t rest = self->answer.length - length;
    PYR_TRY(prepare_table(self, openings->count, rest, error));
    if (self->goal.table->depth >= rest) {
        self->answer.searched = length;
        pyr_list_clear(&self->hits);
        self->hits = pyr_list_of(openings->size);
        return pyr_list_append(&self->hits, openings->items, openings->count, error);
    }
    PYR_TRY(prepare_sweeps(self, paths_to_table(self, openings->count, rest), error));
    for (size_t i = 0; i < openings->count; i++) {
        const size_t before = self->hits.count;
        PYR_TRY(sweep_after(self, pyr_list_at(openings, i), length, error));
        if (self->hits.count == before)
            return refuse(self, "an opening leads nowhere", error);
    }
    return PYR_OK;
}

/* Whether the best solution answers the query, with no more search. */
static bool is_settled(const pyr_solver *self) {
    const pyr_query *query = &self->query;
    if (self->best.length > query->max_depth)
        return false;
    return self->best.length <= query->enough ||
           (query->length_only && self->best.length == self->answer.length);
}

static pyr_wanted wanted_of_next_sweep(const pyr_solver *self) {
    if (self->query.length_only || pyr_orbit_search_next_length(self->orbits) < self->answer.length)
        return PYR_ANY_SOLUTION;
    return self->query.every ? PYR_ALL_OPENINGS : PYR_FIRST_OPENING;
}

/* The best solution is nearly always within a move or two of the shortest. */
static size_t last_length_to_sweep(const pyr_solver *self) {
    const size_t best = best_length(self);
    return PYR_MIN(self->query.length_only && best > 0 ? best - 1 : best, self->query.max_depth);
}

static void share_memory_with_orbits(pyr_solver *self) {
    self->orbits->resources.memory =
        memory_besides(self, PYR_RESERVED_MEMORY + pyr_goal_bytes(&self->goal));
}

/* Sweeps up to the length being tried, for as long as that promises to cost less than `rival`. */
static pyr_status sweep_orbits(pyr_solver *self, double rival, pyr_error *error) {
    pyr_orbit_search *orbits = self->orbits;
    const size_t length = self->answer.length;
    share_memory_with_orbits(self);
    while (!is_settled(self) && pyr_orbit_search_cost(orbits, length) < rival) {
        const size_t enough = PYR_MAX(length, PYR_MIN(self->query.enough, self->query.max_depth));
        PYR_TRY(spend(self, pyr_orbit_search_cost(orbits, pyr_orbit_search_next_length(orbits)),
                      error));
        pyr_list_clear(&self->openings);
        PYR_TRY(pyr_orbit_search_sweep(&self->openings, &self->best, orbits,
                                       wanted_of_next_sweep(self), enough, error));
        self->answer.method = PYR_ON_ORBITS;
        orbits->last_length = last_length_to_sweep(self);
        self->wasted += pyr_orbit_search_waste(orbits);
        self->goal.resources.memory = memory_besides(self, orbit_bytes(self));
    }
    return PYR_OK;
}

/* ---- Solutions that are not proven shortest ---- */

static pyr_status solve_in_stages(pyr_solver *self, pyr_error *error) {
    pyr_analysis *analysis = self->analysis;
    pyr_resources resources = self->resources;
    resources.memory = memory_besides(self, pyr_solver_bytes(self));
    PYR_TRY(test_solvability(self, error));
    PYR_TRY(pyr_analysis_require_group(analysis, error));
    if (self->staged == NULL)
        PYR_TRY(
            pyr_staged_open(&self->staged, analysis->problem, &analysis->orbit, &resources, error));
    PYR_TRY(pyr_staged_solve(&self->best.steps, self->staged, self->position, error));
    self->best.length = self->best.steps.count;
    return PYR_OK;
}

/* So that a search on the pyramid that is stopped has something to show, even where no orbits have
 * met. The search needs the memory, and can do without this. */
static pyr_status have_some_solution(pyr_solver *self, pyr_error *error) {
    if (self->orbits == NULL || self->query.length_only || self->spent < LONG_SEARCH_COST ||
        self->best.length != PYR_ANY_DEPTH)
        return PYR_OK;
    const pyr_status status = solve_in_stages(self, error);
    pyr_staged_close(self->staged);
    self->staged = NULL;
    return status == PYR_LIMIT || status == PYR_GAVE_UP ? PYR_OK : status;
}

static bool is_slow_for_fast_query(const pyr_solver *self) {
    const size_t length = self->answer.length;
    return length > FAST_LENGTH ||
           pyr_pairs_paths(&self->analysis->pairs, PYR_NEEDED, length) > FAST_ALLOWANCE;
}

static void settle_for_best(pyr_solver *self) {
    self->has_only_best = true;
    self->answer.unproven = self->query.fast || self->best.length > self->answer.length;
    self->answer.length = self->best.length;
}

static pyr_status solve_quickly(pyr_solver *self, pyr_error *error) {
    PYR_TRY(test_solvability(self, error));
    if (self->orbits != NULL) {
        self->answer.method = PYR_ON_ORBITS;
        share_memory_with_orbits(self);
        PYR_TRY(pyr_orbit_search_quickly(&self->best, self->orbits, error));
        self->goal.resources.memory = memory_besides(self, orbit_bytes(self));
    }
    if (self->best.length == PYR_ANY_DEPTH) {
        self->answer.method = PYR_IN_STAGES;
        PYR_TRY(solve_in_stages(self, error));
    }
    if (self->best.length > self->query.max_depth)
        return PYR_FAIL(error, PYR_TOO_DEEP, "the solution found has %zu moves, which is too many",
                        self->best.length);
    settle_for_best(self);
    return PYR_OK;
}

/* ---- The search ---- */

/* Raises the bound by one at least, unless it finds an answer. */
static pyr_status try_length(bool *found, pyr_solver *self, pyr_error *error) {
    const size_t length = self->answer.length;
    if (self->orbits == NULL || self->query.fast)
        return meet_on_states(found, self, error);
    PYR_TRY(have_some_solution(self, error));
    PYR_TRY(pyr_goal_leave_slow_table(&self->goal, paths_to_table(self, 1, length), error));
    const pyr_worth least = self->query.every ? PYR_REPEATED : PYR_NEEDED;
    PYR_TRY(sweep_orbits(self, pyr_goal_forecast(&self->goal, length, least, self->wasted), error));
    if (is_settled(self)) {
        *found = true;
        settle_for_best(self);
        return PYR_OK;
    }
    if (self->orbits->length < length) {
        self->goal.swept += self->wasted;
        self->wasted = 0;
        return meet_on_states(found, self, error);
    }
    *found = self->openings.count > 0;
    if (*found)
        return complete_openings(self, error);
    self->answer.length++;
    return PYR_OK;
}

static void announce_bounds(const pyr_solver *self, double seconds) {
    const pyr_hooks *hooks = &self->resources.hooks;
    if (best_length(self) > 0)
        pyr_hooks_notice(hooks, "no solution has fewer than %zu moves, and one has %zu (%.1f s)",
                         self->answer.length, self->best.length, seconds);
    else
        pyr_hooks_notice(hooks, "no solution has fewer than %zu moves (%.1f s)",
                         self->answer.length, seconds);
}

static pyr_status search(pyr_solver *self, pyr_error *error) {
    const pyr_query *query = &self->query;
    const pyr_answer *answer = &self->answer;
    bool found = false;
    PYR_TRY(pyr_goal_expect_lookup(&self->goal, error));
    PYR_TRY(look_up(&found, self, error));
    while (!found && !query->stored_only && answer->length <= query->max_depth) {
        if (query->fast && is_slow_for_fast_query(self))
            return solve_quickly(self, error);
        const double began = pyr_machine_seconds();
        PYR_TRY(try_length(&found, self, error));
        const double seconds = pyr_machine_seconds() - began;
        if (!found && seconds >= LONG_STEP_SECONDS)
            announce_bounds(self, seconds);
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

static void describe_search(pyr_solver *self) {
    pyr_answer *answer = &self->answer;
    answer->from_store = self->goal.engine == NULL && !self->has_only_best;
    answer->table_depth = self->goal.table->depth;
    answer->best_length = best_length(self);
    if (self->orbits == NULL)
        return;
    answer->orbit_radius = self->orbits->table.side.radius;
    answer->probes += self->orbits->done.probes;
    answer->matches = self->orbits->done.matches;
    answer->probe_seconds += self->orbits->seconds;
}

pyr_status pyr_solver_solve(pyr_answer *answer, pyr_solver *solver, const pyr_colour *position,
                            const pyr_query *query, pyr_error *error) {
    pyr_copy(solver->position, position, solver->analysis->problem->stickers);
    solver->query = *query;
    solver->known = UNTESTED;
    solver->spent = 0;
    solver->answer = (pyr_answer){0};
    solver->best.length = PYR_ANY_DEPTH;
    solver->has_only_best = false;
    if (solver->orbits != NULL)
        pyr_orbit_search_begin(solver->orbits, position);
    *answer = solver->answer;
    if (query->stored_only)
        PYR_TRY(return_to_stored_table(&solver->goal, error));
    const pyr_status status = search(solver, error);
    describe_search(solver);
    *answer = solver->answer;
    return status;
}

/* ---- The solutions ---- */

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
    if (solver->has_only_best)
        return replay(&context, &more, solver->best.steps.items, answer->length, error);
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

pyr_status pyr_solver_best(pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    solver->answer.from_store = false;
    replaying context = {.solver = solver,
                         .visitor = &(pyr_path_visitor){.visit = keep_first, .context = steps}};
    bool more = true;
    steps->count = 0;
    return replay(&context, &more, solver->best.steps.items, solver->best.length, error);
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
