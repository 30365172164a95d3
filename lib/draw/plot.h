/* Depth distributions, as SVG. */
#ifndef PYR_DRAW_PLOT_H
#define PYR_DRAW_PLOT_H

#include "base/text.h"

/* Each series has a shape of marker as well as a colour. Several get a legend. */
void pyr_draw_plot(pyr_text *text, const pyr_plot *plot);

#endif
