/* The frame of a chart in SVG: its title, its two scales and their ticks. */
#ifndef PYR_DRAW_AXES_H
#define PYR_DRAW_AXES_H

#include "draw/canvas.h"

enum {
    PYR_CHART_WIDTH = 426,
    PYR_CHART_LEFT = 52, /* of the area that holds the data */
    PYR_CHART_RIGHT = 406,
    PYR_CHART_TOP = 30
};

/* The three numbers of a logarithmic scale are powers of ten. */
typedef struct pyr_scale {
    bool logarithmic;
    double least;
    double most;
    double step; /* between ticks */
} pyr_scale;

/* A scale that covers the values, and ends at round ticks. Unless the values are fractions, the
 * ticks are whole numbers. */
pyr_scale pyr_scale_for(double least, double most, bool logarithmic, double most_ticks);

typedef struct pyr_axes {
    pyr_text *text;
    const char *title;
    const char *across; /* what the horizontal scale measures */
    pyr_scale x;
    pyr_scale y;
    int bottom;         /* of the area that holds the data */
    size_t legend_rows; /* to leave room for */
} pyr_axes;

void pyr_axes_begin(const pyr_axes *axes);
void pyr_axes_end(const pyr_axes *axes);

pyr_spot pyr_axes_spot(const pyr_axes *axes, double x, double y);

/* Writes the words of a row of the legend, and returns the middle of the room for its mark. */
pyr_spot pyr_axes_legend(const pyr_axes *axes, size_t row, const char *words);

#endif
