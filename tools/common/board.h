/* Showing a position in a terminal. */
#ifndef TOOLS_COMMON_BOARD_H
#define TOOLS_COMMON_BOARD_H

#include "puzzle/puzzle.h"

/* Draws the net or board, in colour if standard output is a terminal and NO_COLOR is not set. The
 * stickers that `moved` moves are marked; it may be NULL. A puzzle with no picture is written. */
void cli_draw_board(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring,
                    const pyr_point *moved);

#endif
