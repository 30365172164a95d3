/* Some solution for any solvable position, quickly, in legal moves. It is seldom the shortest. */
#ifndef PYR_SEARCH_SOLVE_SHORTCUT_H
#define PYR_SEARCH_SOLVE_SHORTCUT_H

#include "search/engine.h"

typedef struct pyr_shortcut pyr_shortcut;

/* The orbit is that of the problem's action. Close the shortcut even if this fails. */
pyr_status pyr_shortcut_open(pyr_shortcut **shortcut, const pyr_problem *problem, pyr_orbit *orbit,
                             const pyr_means *means, pyr_error *error);

/* Accepts NULL. */
void pyr_shortcut_close(pyr_shortcut *shortcut);

/* `path` is a list of steps. The position must be solvable. */
pyr_status pyr_shortcut_solve(pyr_list *path, pyr_shortcut *shortcut, const pyr_colour *position,
                              pyr_error *error);

#endif
