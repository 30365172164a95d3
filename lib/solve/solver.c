/* Bidirectional search (Pohl, 1971), or meeting in the middle. A table holds the states near the
 * goal, and paths from the position are tried until one ends in it.
 *
 * Lengths are tried in turn, each by the method that promises to be cheapest. A fast query turns to
 * searches of fixed effort once that would be slow. */
#include "solve/solver.h"

#include <math.h>

#include "base/machine.h"
#include "solve/search.h"

static const double LONG_STEP_SECONDS = 1; /* a bound that took this long is worth a notice */

/* A beam may cost this share of the length being tried, or all of it if its solution may be the
 * answer. */
static const double SHARE_FOR_BEAM = 0.1;

pyr_status pyr_solver_open(pyr_solver **solver, pyr_analysis *analysis, const pyr_table *stored,
                           const pyr_shelf *shelf, const pyr_resources *resources,
                           pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*solver, &pool, 1, error);
    pyr_solver *self = *solver;
    *self = (pyr_solver){.analysis = analysis,
                         .resources = *resources,
                         .best.steps = pyr_list_of(sizeof(pyr_step)),
                         .path = pyr_list_of(sizeof(pyr_step)),
                         .pool = pool};
    pyr_choice_init(&self->choice, analysis, shelf, resources);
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
    pyr_routes_clear(&solver->routes);
    pyr_choice_clear(&solver->choice);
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

const pyr_choice *pyr_solver_choice(const pyr_solver *solver) {
    return &solver->choice;
}

uint64_t pyr_solver_bytes(const pyr_solver *solver) {
    return solver != NULL ? pyr_held_bytes(solver) : 0;
}

/* ---- The search ---- */

/* Makes the best solution the answer. */
static void settle_for_best(pyr_solver *self) {
    if (self->best.length == self->beam_length)
        self->answer.search.method = PYR_BY_BEAM;
    self->has_only_best = true;
    self->answer.unproven = self->query.fast || self->best.length > self->answer.length;
    self->answer.length = self->best.length;
}

static pyr_status solve_quickly(pyr_solver *self, pyr_error *error) {
    PYR_TRY(pyr_test_solvability(self, error));
    PYR_TRY(pyr_seek_quickly(self, error));
    if (self->best.length > self->query.max_depth)
        return PYR_FAIL(error, PYR_TOO_DEEP, "the solution found has %zu moves, which is too many",
                        self->best.length);
    settle_for_best(self);
    return PYR_OK;
}

static pyr_status finish_on_orbits(bool *found, pyr_solver *self, pyr_error *error) {
    *found = self->openings.count > 0;
    if (*found)
        return pyr_complete_openings(self, error);
    self->answer.length++;
    return PYR_OK;
}

/* Finds an answer, or raises the bound, or else makes pruning tables for the next try. */
static pyr_status try_length(bool *found, pyr_solver *self, pyr_error *error) {
    double cost = INFINITY;
    bool has_new_tables = false;
    if (self->query.fast)
        return pyr_meet_on_states(found, self, error);
    if (!self->forces_orbits) {
        PYR_TRY(pyr_cost_on_states(&cost, self, error));
        const double on_orbits = pyr_cost_on_orbits(self, self->answer.length);
        PYR_TRY(pyr_add_pruning_tables(&has_new_tables, self, cost, on_orbits, error));
        if (has_new_tables)
            return PYR_OK;
        const double share = self->query.length_only || self->query.enough > 0 ? 1 : SHARE_FOR_BEAM;
        PYR_TRY(pyr_try_beam(self, share * PYR_MIN(cost, on_orbits), error));
    }
    PYR_TRY(pyr_have_some_solution(self, error));
    const bool has_orbits = self->orbits != NULL && cost >= PYR_LEAST_ORBIT_COST;
    if (has_orbits)
        PYR_TRY(pyr_sweep_orbits(self, cost, error));
    *found = pyr_is_settled(self);
    if (*found) {
        settle_for_best(self);
        return PYR_OK;
    }
    if (has_orbits && self->orbits->length >= self->answer.length)
        return finish_on_orbits(found, self, error);
    return pyr_meet_on_states(found, self, error);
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
    if (!found && !query->stored_only)
        PYR_TRY(pyr_renew_guide(self, error));
    while (!found && !query->stored_only && answer->length <= query->max_depth) {
        if (query->fast && pyr_is_slow_for_fast_query(self))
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
    answer->search.searched = pyr_routes_length(&self->routes);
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
    solver->correction = 1;
    solver->answer = (pyr_answer){0};
    solver->best.length = PYR_ANY_DEPTH;
    solver->beam_length = 0;
    solver->has_only_best = false;
    pyr_routes_clear(&solver->routes);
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
