/* Some solution for any solvable position, quickly, in legal moves. It is seldom the shortest. */
#ifndef PYR_SOLVE_STAGED_STAGED_H
#define PYR_SOLVE_STAGED_STAGED_H

#include "base/resources.h"
#include "puzzle/problem.h"

typedef struct pyr_staged_solver pyr_staged_solver;

/* The orbit is that of the problem's action. Unless `widest` is 0, no stage has more places than
 * that, even if colours must be split for it. Close the staged solver even if this fails. */
pyr_status pyr_staged_open(pyr_staged_solver **staged, const pyr_problem *problem, pyr_orbit *orbit,
                           pyr_component *component, uint64_t widest,
                           const pyr_resources *resources, pyr_error *error);

/* It solves the positions of one component alone. Accepts NULL. */
bool pyr_staged_is_for(const pyr_staged_solver *staged, const pyr_component *component);

/* Accepts NULL. */
void pyr_staged_close(pyr_staged_solver *staged);
PYR_RELEASED_BY(pyr_staged_solver, pyr_staged_close)

/* `steps` is a list of steps. The position must be solvable. */
pyr_status pyr_staged_solve(pyr_list *steps, pyr_staged_solver *staged, const pyr_colour *position,
                            pyr_error *error);

/* Searches each stage to its end, and adds up their greatest depths. No solution is longer from
 * then on. */
pyr_status pyr_staged_guarantee(size_t *moves, pyr_staged_solver *staged, pyr_error *error);

#endif
