/* Charts, as SVG. */
#ifndef PYR_DRAW_CHART_H
#define PYR_DRAW_CHART_H

#include "base/text.h"

/* ---- Depth distributions ----
 *
 * Depth distributions, as SVG. */

/* Each series has a shape of marker as well as a colour. Several get a legend. */
void pyr_draw_plot(pyr_text *text, const pyr_plot *plot);

/* ---- Greatest depth against size ----
 *
 * A chart of greatest depth against size, as SVG. */

/* A bound is hollow, with an arrow that points up. A label that finds no room is left out, so the
 * marks that matter most should come first. There is at least one. */
void pyr_draw_scatter(pyr_text *text, const pyr_mark *marks, size_t count);

#endif
