/* Colourings as text: one character a sticker where the colours' names allow it, and otherwise
 * names separated by blanks. A puzzle that is given as pieces is written as pieces. */
#ifndef PYR_PUZZLE_COLOURING_H
#define PYR_PUZZLE_COLOURING_H

#include "base/input.h"
#include "puzzle/puzzle.h"

/* Reads a colouring with the same number of each colour as the solved one, or as a renaming of it
 * where the rules allow that. Blanks, line ends, commas and slashes may come anywhere, and letters
 * may be in the other case. */
pyr_status pyr_colouring_read(pyr_colour *colouring, pyr_cursor *cursor, const pyr_puzzle *puzzle,
                              pyr_error *error);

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

#endif
