/* The contest's input: a colouring, then a re-paint. */
#ifndef PYR_PUZZLE_CONTEST_H
#define PYR_PUZZLE_CONTEST_H

#include "base/input.h"
#include "puzzle/puzzle.h"

/* Reads the next instance. If the puzzle has a re-paint and one follows the colouring, it goes to
 * `repaint` and *has_repaint is true. */
pyr_status pyr_contest_read(pyr_colour *colouring, pyr_point *repaint, bool *has_repaint,
                            pyr_cursor *cursor, const pyr_puzzle *puzzle, pyr_error *error);

/* Writes the lines of an input file, with the puzzle's re-paint if it has one. */
void pyr_contest_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring);

#endif
