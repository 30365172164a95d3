/* Puzzles by name. Nothing below this file knows one puzzle from another. */
#ifndef PYR_PUZZLE_CATALOGUE_CATALOGUE_H
#define PYR_PUZZLE_CATALOGUE_CATALOGUE_H

#include "puzzle/puzzle.h"

/* Opens the puzzle that the rules name. It must start zeroed, and be cleared even if this fails. */
pyr_status pyr_catalogue_open(pyr_puzzle *puzzle, const pyr_rules *rules, pyr_error *error);

#endif
