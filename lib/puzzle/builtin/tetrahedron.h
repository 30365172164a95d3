/* The Magic Pyramid, derived from its geometry. */
#ifndef PYR_PUZZLE_BUILTIN_TETRAHEDRON_H
#define PYR_PUZZLE_BUILTIN_TETRAHEDRON_H

#include "puzzle/puzzle.h"

enum {

    PYR_FACES = 4
};

/* The moves are x, u, v, w and the one-way `*`. */
pyr_status pyr_tetrahedron_init(pyr_puzzle *puzzle, const pyr_point *repaint, pyr_error *error);

#endif
