/* Colourings as text: one character a sticker where the colours' names allow it, and otherwise
 * names separated by blanks. A puzzle that is given as pieces is written as pieces. */
#ifndef PYR_PUZZLE_COLOURING_H
#define PYR_PUZZLE_COLOURING_H

#include "base/input.h"
#include "puzzle/puzzle.h"

/* ---- Pieces ----
 *
 * Positions of pieces as text: "CORNER 2 1 3 / 0 2 ?; EDGE 1 2". A lone set has no name, and a
 * one-sided set no twists. Sets that the rules omit may be there too, and are passed over.
 *
 * The text of a new goal also says how much of each orientation counts: none for ?, and for 1%2
 * just its remainder by 2. Otherwise as much counts as in the puzzle's own goal, or if that ignores
 * a twist which is given, all of it. */

/* The omitted set whose name the text begins with, as a whole word. NULL if there is none. */
const pyr_set *pyr_omitted_set_at(const pyr_puzzle *puzzle, const char *text);

/* The same for the goal of a restated puzzle. */
void pyr_pieces_write_goal(pyr_text *text, const pyr_puzzle *puzzle);

/* ---- Stickers ---- */

/* Reads all of an option's value: a colouring, or the word "solved". */
pyr_status pyr_colouring_parse(pyr_colour *colouring, const char *given, const pyr_puzzle *puzzle,
                               pyr_error *error);

bool pyr_names_solved(const char *given);

/* Reads all of the text as the solved colouring of a puzzle that is being restated. It may have any
 * number of each colour. */
pyr_status pyr_colouring_read_goal(pyr_puzzle *puzzle, pyr_cursor cursor, pyr_error *error);

void pyr_colouring_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring);

/* The same, kept in a pool. */
pyr_status pyr_keep_colouring(const char **state, pyr_pool *pool, const pyr_puzzle *puzzle,
                              const pyr_colour *colouring, pyr_error *error);

/* ---- The contest's input ----
 *
 * The contest's input: a colouring, then a re-paint. */

/* Reads the next instance. If the puzzle has a re-paint and one follows the colouring, it goes to
 * `repaint` and *has_repaint is true. */
pyr_status pyr_contest_read(pyr_colour *colouring, pyr_point *repaint, bool *has_repaint,
                            pyr_cursor *cursor, const pyr_puzzle *puzzle, pyr_error *error);

#endif
