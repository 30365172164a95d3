/* Lines, shapes and text, written as SVG or as PDF. */
#ifndef PYR_DRAW_CANVAS_H
#define PYR_DRAW_CANVAS_H

#include "base/text.h"

enum {
    PYR_TYPE_SIZE = 18,
    PYR_PDF_OBJECTS = 5
};

/* In points, from the top left corner. */
typedef struct pyr_spot {
    int x, y;
} pyr_spot;

/* Set the first three members. A PDF's text must start empty. */
typedef struct pyr_canvas {
    pyr_text *text;
    bool pdf;
    pyr_spot extent;
    pyr_spot origin; /* is added to every spot, and may be moved between drawings */
    size_t offsets[PYR_PDF_OBJECTS + 1]; /* of the PDF's objects, by their numbers */
    size_t stream_start;
} pyr_canvas;

/* Colours are 0xRRGGBB. */
typedef struct pyr_pen {
    unsigned colour;
    int width;
    bool dashed;
    bool curved; /* after the first spot, each three make a cubic Bezier curve */
    bool filled; /* and closed */
    unsigned fill;
} pyr_pen;

void pyr_canvas_begin(pyr_canvas *canvas);
void pyr_canvas_end(pyr_canvas *canvas);

void pyr_canvas_path(pyr_canvas *canvas, const pyr_spot *spots, size_t count, pyr_pen pen);

/* With a thin black border. In SVG it is a <polygon>, which nothing else is. */
void pyr_canvas_polygon(pyr_canvas *canvas, const pyr_spot *corners, size_t count, unsigned fill);

/* In points, and near enough to centre a short line. */
int pyr_text_width(const char *line);

/* One line of ASCII, centred on the spot. */
void pyr_canvas_text(pyr_canvas *canvas, pyr_spot centre, const char *line);

#endif
