/* Pictures of a colouring on its puzzle's net or board. The puzzle must have places. */
#ifndef PYR_DRAW_NET_H
#define PYR_DRAW_NET_H

#include "puzzle/puzzle.h"

/* What explains the pyramid's net. With one, the folds are dashed and the faces have their letters.
 */
typedef struct pyr_legend {
    char turn;           /* the name of a turn to show by an arrow; any other character for none */
    bool key;            /* to the colours */
    const char *caption; /* a few plain words, or NULL */
} pyr_legend;

typedef struct pyr_picture {
    const pyr_puzzle *puzzle;
    const pyr_colour *colouring;
    const pyr_point *numbers; /* to write on the stickers, from 0; NULL for the colours' names */
    const bool *marked;       /* by sticker, or NULL; only text shows marks */
    const pyr_legend *legend; /* or NULL; text does not show it */
} pyr_picture;

/* Each colour's name is always written, so `ansi` colour only adds to it. */
void pyr_draw_text(pyr_text *text, const pyr_picture *picture, bool ansi);

/* An <svg> element that begins with a <polygon> and then a <text> for each sticker, in order. */
void pyr_draw_svg(pyr_text *text, const pyr_picture *picture);

/* A whole PDF file, in ASCII. The text must start empty. */
void pyr_draw_pdf(pyr_text *text, const pyr_picture *picture);

/* As 0xRRGGBB. The first eight stay apart under every common kind of colour blindness. */
unsigned pyr_palette(size_t index);

#endif
