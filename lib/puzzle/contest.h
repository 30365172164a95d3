/* The contest's input: a colouring, then a re-paint. */
#ifndef PYR_PUZZLE_CONTEST_H
#define PYR_PUZZLE_CONTEST_H

#include "base/input.h"
#include "puzzle/puzzle.h"

/* Reads the next instance. If the puzzle has a re-paint and one follows the colouring, it goes to
 * `repaint` and *has_repaint is true. */
pyr_status pyr_contest_read(pyr_colour *colouring, pyr_point *repaint, bool *has_repaint,
                            pyr_cursor *cursor, const pyr_puzzle *puzzle, pyr_error *error);

#endif
