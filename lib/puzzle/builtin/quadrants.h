/* Boards of numbered tiles, on which every square block of one size can be turned. */
#ifndef PYR_PUZZLE_BUILTIN_QUADRANTS_H
#define PYR_PUZZLE_BUILTIN_QUADRANTS_H

#include "puzzle/puzzle.h"

/* `shape` is "WxH:K" or "WxH", or NULL for the 3x3 board. K, the side of a block, defaults to 2.
 * Blocks are lettered in reading order, and a letter turns its block a quarter clockwise. */
pyr_status pyr_quadrants_init(pyr_puzzle *puzzle, const char *shape, pyr_error *error);

#endif
