/* A picture as lines of text.
 *
 *              X           U           V
 *      a   a   a   a   a / b \ c   c   c   c   c
 *          a   a   a / b   b   b \ c   c   c
 *              a / b   b   b   b   b \ c
 *                 -------------------
 *                  d   d   d   d   d
 *                      d   d   d
 *                          d
 *                          W
 */
#ifndef PYR_DRAW_TERMINAL_H
#define PYR_DRAW_TERMINAL_H

#include "draw/picture.h"

/* Marked stickers are in brackets. Each has its label, so `ansi` colour only adds to that. */
void pyr_draw_text(pyr_text *text, const pyr_figure *picture, bool ansi);

#endif
