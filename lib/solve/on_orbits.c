/* On the pyramid a length may be settled on turn orbits, if that is cheaper than on states. That
 * gives the openings of the solutions. What is left of each is short, and is found on states. */
#include <math.h>

#include "solve/search.h"

static const double SHARE_FOR_TRIALS = 0.1; /* of the cost on states */

/* With fewer, orbits were not seen to pay for a proof. They still give a short solution early. */
static const uint64_t FEWEST_CLASSES_FOR_ORBITS = 1000000000000;

static pyr_wanted wanted_of_next_sweep(const pyr_solver *self) {
    if (self->query.length_only || pyr_orbit_search_next_length(self->orbits) < self->answer.length)
        return PYR_ANY_SOLUTION;
    return self->query.every ? PYR_ALL_OPENINGS : PYR_FIRST_OPENING;
}

/* The best solution is nearly always within a move or two of the shortest. */
static size_t last_length_to_sweep(const pyr_solver *self) {
    const size_t best = pyr_best_length(self);
    return PYR_MIN(self->query.length_only && best > 0 ? best - 1 : best, self->query.max_depth);
}

static bool has_many_orbits(const pyr_solver *self) {
    return self->analysis->total >= FEWEST_CLASSES_FOR_ORBITS;
}

/* Where orbits are many they make far better use of the memory, and may take what the goal holds.
 */
static void give_orbits_memory(pyr_solver *self, bool may_evict) {
    const uint64_t kept =
        pyr_choice_bytes(&self->choice) + (may_evict ? 0 : pyr_goal_bytes(&self->goal));
    self->orbits->resources.memory = pyr_memory_besides(self, PYR_RESERVED_MEMORY + kept);
}

double pyr_cost_on_orbits(pyr_solver *solver, size_t length) {
    if (solver->orbits == NULL || !has_many_orbits(solver))
        return INFINITY;
    give_orbits_memory(solver, true);
    return pyr_orbit_search_cost(solver->orbits, length);
}

/* A forecast from a few early matches may be far too high. So a shorter sweep is made anyway if it
 * costs next to nothing, and the forecast is then made again. */
static bool do_orbits_pay(pyr_solver *self, double rival) {
    const size_t next = pyr_orbit_search_next_length(self->orbits);
    if (next > self->answer.length)
        return false;
    return pyr_orbit_search_cost(self->orbits, next) < SHARE_FOR_TRIALS * rival ||
           pyr_cost_on_orbits(self, self->answer.length) < rival;
}

static pyr_status sweep_next_length(pyr_solver *self, pyr_error *error) {
    pyr_orbit_search *orbits = self->orbits;
    const size_t enough =
        PYR_MAX(self->answer.length, PYR_MIN(self->query.enough, self->query.max_depth));
    const double cost = pyr_orbit_search_cost(orbits, pyr_orbit_search_next_length(orbits));
    PYR_TRY(pyr_charge_search(self, cost, error));
    PYR_TRY(pyr_confine_goal(self, pyr_orbit_search_next_bytes(orbits), error));
    pyr_list_clear(&self->openings);
    self->answer.search.method = PYR_ON_ORBITS;
    PYR_TRY(pyr_orbit_search_sweep(&self->openings, &self->best, orbits, wanted_of_next_sweep(self),
                                   enough, error));
    orbits->last_length = last_length_to_sweep(self);
    return PYR_OK;
}

pyr_status pyr_sweep_orbits(pyr_solver *solver, double rival, pyr_error *error) {
    give_orbits_memory(solver, has_many_orbits(solver));
    while (!pyr_is_settled(solver) && do_orbits_pay(solver, rival))
        PYR_TRY(sweep_next_length(solver, error));
    return PYR_OK;
}

pyr_status pyr_meet_quickly(pyr_solver *solver, pyr_error *error) {
    solver->answer.search.method = PYR_ON_ORBITS;
    give_orbits_memory(solver, false);
    PYR_TRY(pyr_orbit_search_quickly(&solver->best, solver->orbits, error));
    return pyr_confine_goal(solver, pyr_orbit_bytes(solver), error);
}
