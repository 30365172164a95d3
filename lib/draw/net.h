/* Pictures of a colouring on its puzzle's net or board. The puzzle must have places. */
#ifndef PYR_DRAW_NET_H
#define PYR_DRAW_NET_H

#include "puzzle/puzzle.h"

typedef struct pyr_picture {
    const pyr_puzzle *puzzle;
    const pyr_colour *colouring;
    const pyr_point *numbers; /* to write on the stickers, from 0; NULL for the colours' names */
    const bool *marked;       /* by sticker, or NULL; only text shows marks */
} pyr_picture;

/* Each colour's name is always written, so `ansi` colour only adds to it. */
void pyr_draw_text(pyr_text *text, const pyr_picture *picture, bool ansi);

/* An <svg> element with a <polygon> and then a <text> for each sticker, in order. */
void pyr_draw_svg(pyr_text *text, const pyr_picture *picture);

/* A whole PDF file, in ASCII. The text must start empty. */
void pyr_draw_pdf(pyr_text *text, const pyr_picture *picture);

/* As 0xRRGGBB. The first eight stay apart under every common kind of colour blindness. */
unsigned pyr_palette(size_t index);

#endif
