/* Showing a position in a terminal. */
#ifndef TOOLS_COMMON_BOARD_H
#define TOOLS_COMMON_BOARD_H

#include "draw/picture.h"

/* Draws it as text, in colour if standard output is a terminal and NO_COLOR is not set. A position
 * of a puzzle with no places is written out instead. */
void cli_draw_picture(pyr_text *text, const pyr_picture *picture);

/* The same for a colouring. The stickers that `moved` moves are marked; it may be NULL. */
void cli_draw_board(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring,
                    const pyr_point *moved);

#endif
