/* The inside of a solver, which the files of this folder share.
 *
 *     solver.c      tries the lengths in turn
 *     on_states.c   settles a length on states
 *     guidance.c    gives that the pruning tables that pay
 *     on_orbits.c   settles a length on the pyramid's turn orbits
 *     fast.c        finds some solution quickly
 *     solutions.c   lists and counts what was found
 *     search.c      solvability, and the sharing of memory */
#ifndef PYR_SOLVE_SEARCH_H
#define PYR_SOLVE_SEARCH_H

#include "solve/answer.h"
#include "solve/orbits/orbit_search.h"
#include "solve/quotients/choice.h"
#include "solve/staged/staged.h"
#include "solve/states/goal.h"
#include "solve/states/routes.h"

typedef enum pyr_solvability {
    PYR_UNTESTED,
    PYR_SOLVABLE,
    PYR_UNDECIDED /* the group is too large */
} pyr_solvability;

typedef struct pyr_solver {
    pyr_analysis *analysis;
    pyr_resources resources; /* all the tables share its memory */
    pyr_goal goal;
    pyr_orbit_search *orbits; /* NULL unless the problem has a layout */
    bool forces_orbits;
    pyr_staged_solver *staged; /* NULL until it is needed */

    pyr_choice choice;
    pyr_branching branching;
    pyr_outlook outlook;   /* of the problem's layers; empty until pruning tables are thought of */
    double unpruned_cost;  /* of all the searches since the last of those tables was made */
    double last_worth;     /* of tables, when they were last chosen */
    double beam_allowance; /* the most that tables for a beam have been allowed to cost */

    /* Of the position in hand. */
    pyr_colour *position;
    pyr_query query;
    pyr_solvability known;
    double spent;
    pyr_guide guide;
    double correction; /* of the forecasts with a guide, by what the last sweep really took */
    size_t beam_width; /* of the last beam with that guide, or 0 */
    pyr_answer answer; /* its length is the one being tried, and all shorter ones are ruled out */
    pyr_best best;
    size_t beam_length; /* of the last solution from a beam, or 0 */
    /* The answer is the best solution seen. There is no list of shortest paths. */
    bool has_only_best;
    pyr_list openings; /* from the last sweep on orbits */
    pyr_routes routes; /* from the position to the goal's table */
    pyr_list path;
    pyr_pool pool;
} pyr_solver;

/* ---- search.c ---- */

/* PYR_UNSOLVABLE if the group proves that. One that is too large to analyse proves nothing. */
pyr_status pyr_test_solvability(pyr_solver *solver, pyr_error *error);

/* Is called before each piece of work, with its cost. */
pyr_status pyr_charge_search(pyr_solver *solver, double cost, pyr_error *error);

/* For a position that has no depth, by the evidence of the table and the paths. */
pyr_status pyr_refuse_position(pyr_solver *solver, const char *evidence, pyr_error *error);

/* 0 if no solution is known. */
static inline size_t pyr_best_length(const pyr_solver *solver) {
    return solver->best.length != PYR_ANY_DEPTH ? solver->best.length : 0;
}

/* Whether the best solution answers the query, with no more search. */
bool pyr_is_settled(const pyr_solver *solver);

/* Of the table of turn orbits, and of all the tables. */
uint64_t pyr_orbit_bytes(const pyr_solver *solver);
uint64_t pyr_held_bytes(const pyr_solver *solver);

/* What is left of the memory when so much is held, and when the tables are. */
uint64_t pyr_memory_besides(const pyr_solver *solver, uint64_t held);
uint64_t pyr_memory_for_layers(const pyr_solver *solver);

/* Leaves the goal's table what the pruning tables and so many other bytes do not take. If it holds
 * more than that, it starts again. */
pyr_status pyr_confine_goal(pyr_solver *solver, uint64_t other_bytes, pyr_error *error);

/* ---- on_states.c ---- */

/* Of a sweep for this length, with the present guide. */
pyr_workload pyr_workload_of(const pyr_solver *solver, size_t length);

/* Raises the bound past the goal's table if the position is not in it. */
pyr_status pyr_look_up_position(bool *found, pyr_solver *solver, pyr_error *error);

/* About what the length being tried would cost. It gives up a stored table that is too slow. */
pyr_status pyr_cost_on_states(double *cost, pyr_solver *solver, pyr_error *error);

/* Finds the routes of the length being tried, or else raises the bound. */
pyr_status pyr_meet_on_states(bool *found, pyr_solver *solver, pyr_error *error);

/* Makes routes of the openings, which all lead to shortest solutions. */
pyr_status pyr_complete_openings(pyr_solver *solver, pyr_error *error);

/* ---- guidance.c ---- */

/* Guides the position by the pruning tables that there are, and raises the bound to theirs. */
pyr_status pyr_renew_guide(pyr_solver *solver, pyr_error *error);

/* Makes the pruning tables that pay, where that length costs so much on states, or by a `rival`
 * method. */
pyr_status pyr_add_pruning_tables(bool *has_added, pyr_solver *solver, double cost, double rival,
                                  pyr_error *error);

/* Makes those that a random position would want, if they are good enough to guide a beam. */
pyr_status pyr_add_tables_for_beam(pyr_solver *solver, double allowance, pyr_error *error);

/* The depth of most positions, roughly. */
pyr_status pyr_typical_depth(size_t *depth, pyr_solver *solver, pyr_error *error);

/* Seeks a better solution than the best, if a beam is due and costs less than this. */
pyr_status pyr_try_beam(pyr_solver *solver, double most_cost, pyr_error *error);

/* ---- on_orbits.c ---- */

/* What a length would cost on orbits. Infinite if they are not to be used for it. */
double pyr_cost_on_orbits(pyr_solver *solver, size_t length);

/* Sweeps for as long as that is cheaper than a `rival` method, and the query is not settled. */
pyr_status pyr_sweep_orbits(pyr_solver *solver, double rival, pyr_error *error);

/* Seeks a best solution with a fixed effort. */
pyr_status pyr_meet_quickly(pyr_solver *solver, pyr_error *error);

/* ---- fast.c ---- */

/* Whether the length being tried is past what a fast query waits for. */
bool pyr_is_slow_for_fast_query(const pyr_solver *solver);

/* Finds a best solution, of a position that is not known to be unsolvable. */
pyr_status pyr_seek_quickly(pyr_solver *solver, pyr_error *error);

/* Gives a long search on the pyramid something to show if it is stopped. */
pyr_status pyr_have_some_solution(pyr_solver *solver, pyr_error *error);

/* ---- solutions.c ---- */

/* Puts in `steps` the first path that follows some routes and then goes down the goal's table. */
pyr_status pyr_first_by_routes(pyr_list *steps, pyr_solver *solver, const pyr_routes *routes,
                               size_t length, pyr_error *error);

#endif
