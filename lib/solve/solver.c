/* Lengths are tried in turn, each by meeting in the middle on states or on turn orbits. A fast
 * query turns to a search of fixed effort once that would be slow. */
#include "solve/solver.h"

#include "base/machine.h"
#include "solve/solver_parts.h"

static const double LONG_SEARCH_COST = 2e8; /* by then there should be some solution to show */
static const double LONG_STEP_SECONDS = 1;  /* a bound that took this long is worth a notice */

/* A fast solver seeks a shortest solution only up to this length, and this many paths. */
static const size_t FAST_LENGTH = 60;
static const double FAST_ALLOWANCE = 1e11;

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

void pyr_solver_force_states(pyr_solver *solver) {
    solver->orbits = NULL;
}

void pyr_solver_force_orbits(pyr_solver *solver, size_t most_radius) {
    solver->forces_orbits = true;
    solver->orbits->too_large = most_radius + 1;
}

uint64_t pyr_solver_bytes(const pyr_solver *solver) {
    return solver != NULL ? pyr_goal_bytes(&solver->goal) + pyr_bytes_for_orbits(solver) : 0;
}

/* ---- Solutions that are not proven shortest ---- */

static pyr_status solve_in_stages(pyr_solver *self, pyr_error *error) {
    pyr_analysis *analysis = self->analysis;
    pyr_resources resources = self->resources;
    resources.memory = pyr_memory_besides(self, pyr_solver_bytes(self));
    PYR_TRY(pyr_test_solvability(self, error));
    PYR_TRY(pyr_analysis_require_group(analysis, error));
    pyr_component *component = analysis->orbit.components;
    if (analysis->orbit.component_count > 1)
        PYR_TRY(pyr_orbit_locate(&component, NULL, &analysis->orbit, self->position, error));
    if (!pyr_staged_is_for(self->staged, component)) {
        pyr_staged_close(self->staged);
        PYR_TRY(pyr_staged_open(&self->staged, analysis->problem, &analysis->orbit, component,
                                &resources, error));
    }
    PYR_TRY(pyr_staged_solve(&self->best.steps, self->staged, self->position, error));
    self->best.length = self->best.steps.count;
    return PYR_OK;
}

/* The same, keeping none of the staged solver's memory. */
static pyr_status solve_in_stages_once(pyr_solver *self, pyr_error *error) {
    const pyr_status status = solve_in_stages(self, error);
    pyr_staged_close(self->staged);
    self->staged = NULL;
    return status;
}

/* Where memory is short, the table of orbits and the staged solver take turns with it. */
static pyr_status solve_in_stages_with_room(pyr_solver *self, pyr_error *error) {
    if (pyr_bytes_for_orbits(self) <= self->resources.memory / 8)
        return solve_in_stages(self, error);
    pyr_orbit_table_clear(&self->orbits->table);
    return solve_in_stages_once(self, error);
}

/* So that a search on the pyramid that is stopped has something to show, even where no orbits have
 * met. The search needs the memory, and can do without this. */
static pyr_status have_some_solution(pyr_solver *self, pyr_error *error) {
    if (self->orbits == NULL || self->query.length_only || self->spent < LONG_SEARCH_COST ||
        self->best.length != PYR_ANY_DEPTH)
        return PYR_OK;
    const pyr_status status = solve_in_stages_once(self, error);
    return status == PYR_LIMIT || status == PYR_GAVE_UP ? PYR_OK : status;
}

static bool is_slow_for_fast_query(const pyr_solver *self) {
    const size_t length = self->answer.length;
    return length > FAST_LENGTH ||
           pyr_pairs_paths(&self->analysis->pairs, PYR_NEEDED, length) > FAST_ALLOWANCE;
}

static pyr_status solve_quickly(pyr_solver *self, pyr_error *error) {
    PYR_TRY(pyr_test_solvability(self, error));
    if (self->orbits != NULL)
        PYR_TRY(pyr_meet_quickly(self, error));
    if (self->best.length == PYR_ANY_DEPTH) {
        self->answer.search.method = PYR_IN_STAGES;
        PYR_TRY(solve_in_stages_with_room(self, error));
    }
    if (self->best.length > self->query.max_depth)
        return PYR_FAIL(error, PYR_TOO_DEEP, "the solution found has %zu moves, which is too many",
                        self->best.length);
    pyr_settle_for_best(self);
    return PYR_OK;
}

/* ---- The search ---- */

/* Raises the bound by one at least, unless it finds an answer. */
static pyr_status try_length(bool *found, pyr_solver *self, pyr_error *error) {
    if (self->orbits == NULL || self->query.fast)
        return pyr_meet_on_states(found, self, error);
    PYR_TRY(have_some_solution(self, error));
    return pyr_meet_either_way(found, self, error);
}

static void announce_bounds(const pyr_solver *self, double seconds) {
    const pyr_hooks *hooks = &self->resources.hooks;
    if (pyr_best_length(self) > 0)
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
    PYR_TRY(pyr_look_up_position(&found, self, error));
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
        PYR_TRY(pyr_test_solvability(self, error));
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

static void describe_search(pyr_solver *self) {
    pyr_answer *answer = &self->answer;
    answer->search.from_store = self->goal.engine == NULL && !self->has_only_best;
    answer->search.table_depth = self->goal.table->depth;
    if (self->orbits == NULL)
        return;
    answer->search.orbit_radius = self->orbits->table.side.radius;
    answer->search.probes += self->orbits->done.probes;
    answer->search.matches = self->orbits->done.matches;
    answer->search.probe_seconds += self->orbits->seconds;
}

pyr_status pyr_solver_solve(pyr_answer *answer, pyr_solver *solver, const pyr_colour *position,
                            const pyr_query *query, pyr_error *error) {
    pyr_copy(solver->position, position, solver->analysis->problem->stickers);
    solver->query = *query;
    solver->known = PYR_UNTESTED;
    solver->spent = 0;
    solver->answer = (pyr_answer){0};
    solver->best.length = PYR_ANY_DEPTH;
    solver->has_only_best = false;
    if (solver->orbits != NULL)
        pyr_orbit_search_begin(solver->orbits, position);
    *answer = solver->answer;
    /* A table that was built for a search would give other answers than the stored one. */
    if (query->stored_only && solver->goal.engine != NULL && solver->goal.stored != NULL)
        PYR_TRY(pyr_goal_restart(&solver->goal, error));
    const pyr_status status = search(solver, error);
    if (status == PYR_OK)
        describe_search(solver);
    solver->answer.best_length = pyr_best_length(solver);
    *answer = solver->answer;
    return status;
}
