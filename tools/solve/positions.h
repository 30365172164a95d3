/* The positions that pyramid-solve is given. All are read before any is solved, so a fault late in
 * a batch is found at once. */
#ifndef TOOLS_SOLVE_POSITIONS_H
#define TOOLS_SOLVE_POSITIONS_H

#include "puzzle/problem.h"

/* At most one of the first three is set; with none, standard input is read. */
typedef struct position_request {
    const char *state;
    const char *scramble;
    const char *path;
    bool batch;
    bool repaint_used;  /* it is among the moves */
    bool repaint_given; /* by an option, so that an instance may leave it out */
} position_request;

/* Each item is a colouring followed by its re-paint, both as long as the puzzle has stickers.
 * The re-paint is the identity for a puzzle that has none. */
pyr_status read_positions(pyr_list *positions, position_request *request, const pyr_puzzle *puzzle,
                          pyr_error *error);

#endif
