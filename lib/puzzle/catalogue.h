/* Puzzles by name. Nothing below this file knows one puzzle from another. */
#ifndef PYR_PUZZLE_CATALOGUE_H
#define PYR_PUZZLE_CATALOGUE_H

#include "puzzle/puzzle.h"

/* `name` and `repaint` are as the options take them, or NULL for the defaults.
 * The puzzle must start zeroed, and be cleared even if this fails. */
pyr_status pyr_catalogue_open(pyr_puzzle *puzzle, const char *name, const char *repaint,
                              pyr_error *error);

#endif
