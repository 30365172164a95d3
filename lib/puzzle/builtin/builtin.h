/* The puzzles that are built in, besides the pyramid. */
#ifndef PYR_PUZZLE_BUILTIN_BUILTIN_H
#define PYR_PUZZLE_BUILTIN_BUILTIN_H

#include "puzzle/puzzle.h"

/* ---- classics.c ----
 *
 * The 2x2x2 and 3x3x3 cubes, the Pyraminx and the Skewb, derived from their geometry. */

bool pyr_is_classic(const char *name);
pyr_status pyr_classic_init(pyr_puzzle *puzzle, const char *name, pyr_error *error);

/* ---- families.c ---- */

/* `sizes` is what follows the colon in the name, or NULL. */

/* R2 ... RN reverse the first so many. */
pyr_status pyr_pancake_init(pyr_puzzle *puzzle, const char *sizes, pyr_error *error);

/* L and R shift the row round by one, and X swaps the first two. */
pyr_status pyr_lrx_init(pyr_puzzle *puzzle, const char *sizes, pyr_error *error);

/* The same without R, so that L is one-way. */
pyr_status pyr_lx_init(pyr_puzzle *puzzle, const char *sizes, pyr_error *error);

/* R shifts the ring of N, and F reverses its first K. */
pyr_status pyr_topspin_init(pyr_puzzle *puzzle, const char *sizes, pyr_error *error);

/* The Mathieu group, from a 23-cycle R and an involution S. */
pyr_status pyr_m24_init(pyr_puzzle *puzzle, const char *sizes, pyr_error *error);

/* ---- Boards ----
 *
 * Boards of numbered tiles, on which every square block of one size can be turned. */

/* `shape` is "WxH:K" or "WxH", or NULL for the 3x3 board. K, the side of a block, defaults to 2.
 * Blocks are lettered in reading order, and a letter turns its block a quarter clockwise. */
pyr_status pyr_quadrants_init(pyr_puzzle *puzzle, const char *shape, pyr_error *error);

#endif
