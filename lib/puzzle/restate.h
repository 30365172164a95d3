/* Restating a puzzle: leaving sets of pieces out, and giving it another solved colouring. That is
 * how a stage of a method becomes a puzzle of its own.
 *
 * The restated puzzle keeps the original. A run stores the original and the two rules, so it can be
 * opened again under others. */
#ifndef PYR_PUZZLE_RESTATE_H
#define PYR_PUZZLE_RESTATE_H

#include "puzzle/puzzle.h"

/* Replaces the puzzle by a copy without the sets in the list `omit`, which may be empty. Its solved
 * colouring may then be changed, until pyr_restate_finish. Clear the puzzle even if this fails. */
pyr_status pyr_restate_begin(pyr_puzzle *puzzle, const char *omit, pyr_error *error);

/* The colouring has the puzzle's present colours. */
pyr_status pyr_puzzle_set_solved(pyr_puzzle *puzzle, const pyr_colour *colouring, pyr_error *error);

/* Drops the colours that are no longer used, and writes the rule for the solved colouring. */
pyr_status pyr_restate_finish(pyr_puzzle *puzzle, pyr_error *error);

#endif
