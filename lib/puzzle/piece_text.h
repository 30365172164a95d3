/* Positions of pieces as text: "CORNER 2 1 3 / 0 2 ?; EDGE 1 2". A lone set has no name, and a
 * one-sided set no twists. Sets that the rules omit may be there too, and are passed over.
 *
 * The text of a new goal also says how much of each orientation counts: none for ?, and for 1%2
 * just its remainder by 2. Otherwise as much counts as in the puzzle's own goal, or if that ignores
 * a twist which is given, all of it. */
#ifndef PYR_PUZZLE_PIECE_TEXT_H
#define PYR_PUZZLE_PIECE_TEXT_H

#include "base/input.h"
#include "puzzle/puzzle.h"

void pyr_pieces_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring);
pyr_status pyr_pieces_read(pyr_colour *colouring, pyr_cursor *cursor, const pyr_puzzle *puzzle,
                           pyr_error *error);

/* The same for the goal of a restated puzzle. */
void pyr_pieces_write_goal(pyr_text *text, const pyr_puzzle *puzzle);
pyr_status pyr_pieces_read_goal(pyr_puzzle *puzzle, pyr_cursor *cursor, pyr_error *error);

#endif
