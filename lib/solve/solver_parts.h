/* The inside of a solver, and the steps that its files share. Costs are in the units of goal.h. */
#ifndef PYR_SOLVE_SOLVER_PARTS_H
#define PYR_SOLVE_SOLVER_PARTS_H

#include "solve/orbits/orbit_search.h"
#include "solve/solver.h"
#include "solve/staged/staged.h"
#include "solve/states/goal.h"

typedef enum pyr_solvability {
    PYR_UNTESTED,
    PYR_SOLVABLE,
    PYR_UNDECIDED /* the group is too large */
} pyr_solvability;

struct pyr_solver {
    pyr_analysis *analysis;
    pyr_resources resources; /* the goal and the orbit search share its memory */
    pyr_goal goal;
    pyr_orbit_search *orbits; /* NULL unless the problem has a layout */
    bool forces_orbits;
    pyr_staged_solver *staged; /* NULL until it is needed */

    /* Of the position in hand. */
    pyr_colour *position;
    pyr_query query;
    pyr_solvability known;
    double spent;
    pyr_answer answer; /* its length is the one being tried, and all shorter ones are ruled out */
    pyr_best best;
    bool has_only_best; /* and no hits */
    pyr_list openings;  /* from the last sweep on orbits */
    pyr_list hits;      /* paths from the position to the table */
    pyr_list path;
    pyr_pool pool;
};

/* 0 if no solution is known. */
static inline size_t pyr_best_length(const pyr_solver *self) {
    return self->best.length != PYR_ANY_DEPTH ? self->best.length : 0;
}

static inline uint64_t pyr_bytes_for_orbits(const pyr_solver *self) {
    return self->orbits != NULL ? pyr_orbit_search_bytes(self->orbits) : 0;
}

static inline uint64_t pyr_memory_besides(const pyr_solver *self, uint64_t held) {
    return self->resources.memory - PYR_MIN(held, self->resources.memory);
}

/* Makes the best solution the answer. */
static inline void pyr_settle_for_best(pyr_solver *self) {
    self->has_only_best = true;
    self->answer.unproven = self->query.fast || self->best.length > self->answer.length;
    self->answer.length = self->best.length;
}

/* ---- solvability.c ---- */

/* PYR_UNSOLVABLE if the group proves that. One that is too large to analyse proves nothing. */
pyr_status pyr_test_solvability(pyr_solver *self, pyr_error *error);

/* Is called before each piece of work. */
pyr_status pyr_charge_search(pyr_solver *self, double cost, pyr_error *error);

/* For a position that has no depth, by the evidence of the table and the paths. */
pyr_status pyr_refuse_position(pyr_solver *self, const char *evidence, pyr_error *error);

/* ---- on_states.c ---- */

/* Raises the bound past the table if the position is not in it. */
pyr_status pyr_look_up_position(bool *found, pyr_solver *self, pyr_error *error);

/* Finds the hits of the length being tried, or else raises the bound. */
pyr_status pyr_meet_on_states(bool *found, pyr_solver *self, pyr_error *error);

/* About what that would cost. It gives up a stored table that would be too slow for it. */
pyr_status pyr_cost_on_states(double *cost, pyr_solver *self, pyr_error *error);

/* Makes hits of the openings, which all lead to shortest solutions. */
pyr_status pyr_complete_openings(pyr_solver *self, pyr_error *error);

/* ---- on_orbits.c, for a solver that has `orbits` ---- */

/* As pyr_meet_on_states, by whichever method is cheaper. It may settle for the best solution. */
pyr_status pyr_meet_either_way(bool *found, pyr_solver *self, pyr_error *error);

/* Seeks a best solution with a fixed effort. */
pyr_status pyr_meet_quickly(pyr_solver *self, pyr_error *error);

#endif
