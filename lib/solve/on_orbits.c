/* On the pyramid a length may be settled on turn orbits, if that is cheaper than on states. That
 * gives the openings of the solutions. What is left of each is short, and is found on states. */
#include <math.h>

#include "solve/solver_parts.h"

static const double SHARE_FOR_TRIALS = 0.1; /* of the cost on states */

/* With fewer, orbits were not seen to pay for a proof. They still give a short solution early. */
static const uint64_t FEWEST_CLASSES_FOR_ORBITS = 1000000000000;

/* Whether the best solution answers the query, with no more search. */
static bool is_settled(const pyr_solver *self) {
    const pyr_query *query = &self->query;
    const size_t best = pyr_best_length(self);
    if (best == 0 || best > query->max_depth)
        return false;
    return best <= query->enough || (query->length_only && best == self->answer.length);
}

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

/* A forecast from a few early matches may be far too high. So a shorter sweep is made anyway if it
 * costs next to nothing, and the forecast is then made again. */
static bool do_orbits_pay(const pyr_solver *self, double rival) {
    const size_t length = self->answer.length;
    const size_t next = pyr_orbit_search_next_length(self->orbits);
    if (next > length)
        return false;
    return pyr_orbit_search_cost(self->orbits, next) < SHARE_FOR_TRIALS * rival ||
           (has_many_orbits(self) && pyr_orbit_search_cost(self->orbits, length) < rival);
}

/* Where orbits are many they make far better use of the memory, and may take what the goal holds.
 */
static void give_orbits_memory(pyr_solver *self, bool may_evict) {
    const uint64_t kept = may_evict ? 0 : pyr_goal_bytes(&self->goal);
    self->orbits->resources.memory = pyr_memory_besides(self, PYR_RESERVED_MEMORY + kept);
}

/* The goal has whatever the orbits leave. */
static pyr_status confine_goal(pyr_solver *self, uint64_t orbit_bytes, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    goal->resources.memory = pyr_memory_besides(self, orbit_bytes);
    if (pyr_goal_bytes(goal) > pyr_memory_besides(self, PYR_RESERVED_MEMORY + orbit_bytes))
        return pyr_goal_restart(goal, error);
    return PYR_OK;
}

static pyr_status sweep_next_length(pyr_solver *self, pyr_error *error) {
    pyr_orbit_search *orbits = self->orbits;
    const size_t enough =
        PYR_MAX(self->answer.length, PYR_MIN(self->query.enough, self->query.max_depth));
    PYR_TRY(pyr_charge_search(
        self, pyr_orbit_search_cost(orbits, pyr_orbit_search_next_length(orbits)), error));
    PYR_TRY(confine_goal(self, pyr_orbit_search_next_bytes(orbits), error));
    pyr_list_clear(&self->openings);
    self->answer.search.method = PYR_ON_ORBITS;
    PYR_TRY(pyr_orbit_search_sweep(&self->openings, &self->best, orbits, wanted_of_next_sweep(self),
                                   enough, error));
    orbits->last_length = last_length_to_sweep(self);
    return PYR_OK;
}

pyr_status pyr_meet_either_way(bool *found, pyr_solver *self, pyr_error *error) {
    double rival = INFINITY;
    if (!self->forces_orbits)
        PYR_TRY(pyr_cost_on_states(&rival, self, error));
    if (rival < PYR_LEAST_ORBIT_COST)
        return pyr_meet_on_states(found, self, error);
    give_orbits_memory(self, has_many_orbits(self));
    while (!is_settled(self) && do_orbits_pay(self, rival))
        PYR_TRY(sweep_next_length(self, error));
    if (is_settled(self)) {
        *found = true;
        pyr_settle_for_best(self);
        return PYR_OK;
    }
    if (self->orbits->length < self->answer.length)
        return pyr_meet_on_states(found, self, error);
    *found = self->openings.count > 0;
    if (*found)
        return pyr_complete_openings(self, error);
    self->answer.length++;
    return PYR_OK;
}

pyr_status pyr_meet_quickly(pyr_solver *self, pyr_error *error) {
    self->answer.search.method = PYR_ON_ORBITS;
    give_orbits_memory(self, false);
    PYR_TRY(pyr_orbit_search_quickly(&self->best, self->orbits, error));
    return confine_goal(self, pyr_bytes_for_orbits(self), error);
}
