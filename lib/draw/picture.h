/* What a picture of a puzzle shows, in whatever format it is drawn. The puzzle must have places.
 *
 * The pyramid is drawn as its net, always with the borders and the letters of its faces. */
#ifndef PYR_DRAW_PICTURE_H
#define PYR_DRAW_PICTURE_H

#include "base/number.h"
#include "base/text.h"
#include "puzzle/puzzle.h"

typedef struct pyr_figure {
    const pyr_puzzle *puzzle;
    const pyr_colour *colouring;
    /* By sticker: where it came from, counting from 0. That is then written in place of the name of
     * its colour. It may be NULL. */
    const pyr_point *numbers;
    const bool *marked;  /* by sticker: those that are to stand out. It may be NULL */
    const char *caption; /* a few words of ASCII, or NULL */
    /* These two are for the net, and text does not show them. */
    char turn; /* the name of a turn to show by an arrow; any other character for none */
    bool key;  /* to the colours */
} pyr_figure;

/* As 0xRRGGBB. The first eight stay apart under every common kind of colour blindness. */
unsigned pyr_palette(size_t index);

unsigned pyr_figure_fill(const pyr_figure *picture, size_t sticker);
pyr_label pyr_figure_label(const pyr_figure *picture, size_t sticker);

/* The rest are for the net. */

static inline bool pyr_points_down(pyr_place place) {
    return (place.column - place.row) % 2 == 0;
}

static inline size_t pyr_face_of(const pyr_puzzle *pyramid, size_t sticker) {
    return pyr_as_defined(pyramid)->solved[sticker];
}

/* A face is named by the capital of the move that turns it. */
char pyr_face_letter(const pyr_puzzle *pyramid, size_t face);

/* In points, from the top left corner. */
typedef struct pyr_spot {
    int x, y;
} pyr_spot;

/* ---- As text ----
 *
 * A picture as lines of text.
 *
 *              X           U           V
 *      a   a   a   a   a / b \ c   c   c   c   c
 *          a   a   a / b   b   b \ c   c   c
 *              a / b   b   b   b   b \ c
 *                 -------------------
 *                  d   d   d   d   d
 *                      d   d   d
 *                          d
 *                          W */

/* Marked stickers are in brackets. Each has its label, so `ansi` colour only adds to that. */
void pyr_draw_text(pyr_text *text, const pyr_figure *picture, bool ansi);

/* ---- net.c ---- */

/* A PDF is a whole file of one page, in ASCII, so the text must start empty. Otherwise it is an
 * <svg> element. In a picture without marks, each sticker is a <polygon> and then a <text>, and
 * they come in order. In one with marks, the other stickers are pale and have no label. */
void pyr_draw_sheet(pyr_text *text, const pyr_figure *pictures, size_t count, bool pdf);

/* ---- chart.c ---- */

/* ---- Depth distributions ---- */

/* Each series has a shape of marker as well as a colour. Several get a legend. */
void pyr_draw_plot(pyr_text *text, const pyr_plot *plot);

/* ---- Greatest depth against size ---- */

/* A bound is hollow, with an arrow that points up. A label that finds no room is left out, so the
 * marks that matter most should come first. There is at least one. */
void pyr_draw_scatter(pyr_text *text, const pyr_mark *marks, size_t count);

#endif
