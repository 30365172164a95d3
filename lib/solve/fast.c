/* Solutions that are not proven shortest: on turn orbits, in stages, or from a beam. */
#include <math.h>

#include "solve/search.h"

static const double LONG_SEARCH_COST = 2e8; /* by then there should be some solution to show */

/* A fast solver seeks a shortest solution only up to this length, and this many paths. */
static const size_t FAST_LENGTH = 60;
static const double FAST_ALLOWANCE = 1e11;
/* It may spend about a second on tables for a beam. It may spend some more where turn orbits miss
 * the typical depth by over so many moves, or where stages take over so many times that depth. */
static const double LITTLE_FOR_BEAM = 2e8;
static const double MUCH_FOR_BEAM = 3e9;
static const size_t EXCESS_ON_ORBITS = 4;
static const size_t EXCESS_IN_STAGES = 2;

static pyr_status solve_in_stages(pyr_solver *self, pyr_error *error) {
    pyr_analysis *analysis = self->analysis;
    pyr_resources resources = self->resources;
    resources.memory = pyr_memory_besides(self, pyr_held_bytes(self));
    PYR_TRY(pyr_test_solvability(self, error));
    PYR_TRY(pyr_analysis_require_group(analysis, error));
    pyr_component *component = analysis->orbit.components;
    if (analysis->orbit.component_count > 1)
        PYR_TRY(pyr_orbit_locate(&component, NULL, &analysis->orbit, self->position, error));
    if (!pyr_staged_is_for(self->staged, component)) {
        pyr_staged_close(self->staged);
        PYR_TRY(pyr_staged_open(&self->staged, analysis->problem, &analysis->orbit, component, 0,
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
    if (pyr_orbit_bytes(self) <= self->resources.memory / 8)
        return solve_in_stages(self, error);
    pyr_orbit_table_clear(&self->orbits->table);
    return solve_in_stages_once(self, error);
}

/* The search needs the memory, and can do without this. */
pyr_status pyr_have_some_solution(pyr_solver *solver, pyr_error *error) {
    if (solver->orbits == NULL || solver->query.length_only || solver->spent < LONG_SEARCH_COST ||
        solver->best.length != PYR_ANY_DEPTH)
        return PYR_OK;
    const pyr_status status = solve_in_stages_once(solver, error);
    return status == PYR_LIMIT || status == PYR_GAVE_UP ? PYR_OK : status;
}

bool pyr_is_slow_for_fast_query(const pyr_solver *solver) {
    const size_t length = solver->answer.length;
    return length > FAST_LENGTH ||
           pyr_pairs_paths(&solver->analysis->pairs, PYR_NEEDED, length) > FAST_ALLOWANCE;
}

/* What tables for a beam may cost, given the best solution by the other methods. */
static double worth_of_beam(const pyr_solver *self, size_t typical) {
    if (self->answer.search.method == PYR_ON_ORBITS)
        return self->best.length > typical + EXCESS_ON_ORBITS ? MUCH_FOR_BEAM : 0;
    return self->best.length > EXCESS_IN_STAGES * typical ? MUCH_FOR_BEAM : LITTLE_FOR_BEAM;
}

static pyr_status improve_by_beam(pyr_solver *self, pyr_error *error) {
    size_t typical = 0;
    PYR_TRY(pyr_typical_depth(&typical, self, error));
    PYR_TRY(pyr_add_tables_for_beam(self, worth_of_beam(self, typical), error));
    return pyr_try_beam(self, INFINITY, error);
}

/* Pruning tables take a while to make, so until then the other methods come first. */
pyr_status pyr_seek_quickly(pyr_solver *solver, pyr_error *error) {
    pyr_error of_stages;
    pyr_status in_stages = PYR_OK;
    if (solver->beam_allowance > 0)
        PYR_TRY(pyr_try_beam(solver, INFINITY, error));
    if (pyr_best_length(solver) > 0)
        return PYR_OK;
    if (solver->orbits != NULL)
        PYR_TRY(pyr_meet_quickly(solver, error));
    if (pyr_best_length(solver) == 0) {
        solver->answer.search.method = PYR_IN_STAGES;
        in_stages = solve_in_stages_with_room(solver, &of_stages);
    }
    if (in_stages == PYR_OK || in_stages == PYR_LIMIT || in_stages == PYR_GAVE_UP)
        PYR_TRY(improve_by_beam(solver, error));
    if (pyr_best_length(solver) == 0)
        return PYR_FAIL(error, in_stages, "%s", of_stages.message);
    return PYR_OK;
}
