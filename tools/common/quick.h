/* Shortest sequences, where they can be found in a moment. */
#ifndef TOOLS_COMMON_QUICK_H
#define TOOLS_COMMON_QUICK_H

#include "solve/solver.h"

/* A zeroed one is closed. */
typedef struct cli_quick {
    const pyr_problem *problem;
    pyr_solver *solver;
    size_t reach;  /* the most moves that it will try; SIZE_MAX if the puzzle is small */
    bool found;    /* of the last position, as are the next two */
    size_t length; /* or a lower bound on it, if none was found */
    pyr_list path;
    pyr_text text; /* the path, written */
} cli_quick;

/* Searches as deep as there are at most `paths` paths. `stored` may be NULL. */
pyr_status cli_quick_open(cli_quick *quick, const pyr_problem *problem, const pyr_table *stored,
                          double paths, const pyr_resources *resources, pyr_error *error);

/* Tries no more than `most` moves, nor than its reach. */
pyr_status cli_quick_solve(cli_quick *quick, const pyr_colour *position, size_t most,
                           pyr_error *error);
void cli_quick_close(cli_quick *quick);

#endif
