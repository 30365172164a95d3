/* The 2x2x2 and 3x3x3 cubes, the Pyraminx and the Skewb, derived from their geometry. */
#ifndef PYR_PUZZLE_BUILTIN_CLASSICS_H
#define PYR_PUZZLE_BUILTIN_CLASSICS_H

#include "puzzle/puzzle.h"

bool pyr_is_classic(const char *name);
pyr_status pyr_classic_init(pyr_puzzle *puzzle, const char *name, pyr_error *error);

#endif
