/* Some solution for any solvable position, quickly, in legal moves. It is seldom the shortest. */
#ifndef PYR_SOLVE_STAGED_STAGED_H
#define PYR_SOLVE_STAGED_STAGED_H

#include "base/resources.h"
#include "puzzle/problem.h"

typedef struct pyr_staged_solver pyr_staged_solver;

/* The orbit is that of the problem's action. Close the staged solver even if this fails. */
pyr_status pyr_staged_open(pyr_staged_solver **staged, const pyr_problem *problem, pyr_orbit *orbit,
                           pyr_component *component, const pyr_resources *resources,
                           pyr_error *error);

/* It solves the positions of one component alone. Accepts NULL. */
bool pyr_staged_is_for(const pyr_staged_solver *staged, const pyr_component *component);

/* Accepts NULL. */
void pyr_staged_close(pyr_staged_solver *staged);

/* `steps` is a list of steps. The position must be solvable. */
pyr_status pyr_staged_solve(pyr_list *steps, pyr_staged_solver *staged, const pyr_colour *position,
                            pyr_error *error);

#endif
