/* The positions that pyramid-solve is given. All are read before any is solved, so a fault late in
 * a batch is found at once. */
#ifndef TOOLS_SOLVE_POSITIONS_H
#define TOOLS_SOLVE_POSITIONS_H

#include "puzzle/problem.h"

/* The positions are the state, or those of the file. With neither, a scramble starts from the
 * solved one, and otherwise standard input is read. */
typedef struct position_request {
    const char *state;
    const char *scramble;
    const char *path;
    bool batch;
    bool repaint_used;      /* it is among the moves */
    bool repaint_given;     /* by an option, so that an instance may leave it out */
    const pyr_hooks *hooks; /* for notices */
} position_request;

/* Each item is a colouring, followed by its re-paint if the puzzle has one. It is not scrambled
 * yet, since that needs the puzzle with that re-paint. */
pyr_status read_positions(pyr_list *positions, position_request *request, const pyr_puzzle *puzzle,
                          pyr_error *error);

pyr_status scramble_position(pyr_colour *position, const position_request *request,
                             const pyr_puzzle *puzzle, pyr_error *error);

#endif
