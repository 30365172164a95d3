/* Shortest solutions, by meeting a table in the middle. */
#ifndef PYR_SOLVE_SOLVER_H
#define PYR_SOLVE_SOLVER_H

#include "search/table/descent.h"
#include "solve/answer.h"
#include "solve/quotients/choice.h"

typedef struct pyr_solver pyr_solver;

/* A solver keeps what it builds for the positions that follow. `stored` and `shelf` may be NULL,
 * and no scratch folder is used. Close the solver even if this fails. */
pyr_status pyr_solver_open(pyr_solver **solver, pyr_analysis *analysis, const pyr_table *stored,
                           const pyr_shelf *shelf, const pyr_resources *resources,
                           pyr_error *error);

/* Accepts NULL. */
void pyr_solver_close(pyr_solver *solver);
PYR_RELEASED_BY(pyr_solver, pyr_solver_close)

/* These two override the choice of method in a solver that has just been opened, so that one can be
 * checked against the other. The second needs a problem that has a layout (orbits/layout.h). */
void pyr_solver_force_states(pyr_solver *solver);
void pyr_solver_force_orbits(pyr_solver *solver, size_t most_radius);

/* For a solver that has just been opened, and will then only be closed: marks the quotients whose
 * tables it would want for a random position. */
pyr_status pyr_solver_choose(const pyr_choice **choice, pyr_solver *solver, pyr_error *error);

/* The quotients that it has looked at, with the pruning tables that it has built. */
const pyr_choice *pyr_solver_choice(const pyr_solver *solver);

/* The bytes of the tables that it keeps for shortest solutions. Accepts NULL. */
uint64_t pyr_solver_bytes(const pyr_solver *solver);

/* Finds the position's depth. Fails with PYR_UNSOLVABLE only on proof, which it seeks before any
 * long search, and with PYR_TOO_DEEP if the query's limits keep it from an answer. After any other
 * failure the solver can only give its best solution, and be closed. */
pyr_status pyr_solver_solve(pyr_answer *answer, pyr_solver *solver, const pyr_colour *position,
                            const pyr_query *query, pyr_error *error);

/* Lists the shortest solutions of the position solved last, each replayed, in the order of the
 * problem's moves. Without `every`, only the first is sure to be listed. With `length_only` or
 * `enough`, that may be any one solution of the answer's length. */
pyr_status pyr_solver_list(pyr_solver *solver, const pyr_path_visitor *visitor, pyr_error *error);

/* Puts the first of them in `steps`, in place of what that list held. */
pyr_status pyr_solver_first(pyr_list *steps, pyr_solver *solver, pyr_error *error);

/* Likewise gives the solution of the answer's `best_length`, which must not be 0. */
pyr_status pyr_solver_best(pyr_list *steps, pyr_solver *solver, pyr_error *error);

/* Counts the shortest solutions. Needs `every`. */
pyr_status pyr_solver_count(mpz_t count, pyr_solver *solver, pyr_error *error);

#endif
