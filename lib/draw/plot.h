/* Depth distributions, as SVG. */
#ifndef PYR_DRAW_PLOT_H
#define PYR_DRAW_PLOT_H

#include "base/text.h"

enum {
    PYR_MAX_SERIES = 7
};

typedef struct pyr_datum {
    size_t depth;
    double value;
    bool estimated; /* it is drawn hollow, with its interval */
    double low;
    double high;
} pyr_datum;

typedef struct pyr_series {
    const char *label;
    const pyr_datum *data; /* by depth */
    size_t count;
} pyr_series;

typedef struct pyr_plot {
    const char *title;
    bool logarithmic;
    const pyr_series *series;
    size_t count;
} pyr_plot;

/* Each series has a shape of marker as well as a colour. Several get a legend. */
void pyr_draw_plot(pyr_text *text, const pyr_plot *plot);

#endif
