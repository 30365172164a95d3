/* A chart of greatest depth against size, as SVG. */
#ifndef PYR_DRAW_SCATTER_H
#define PYR_DRAW_SCATTER_H

#include "base/text.h"

/* A bound is hollow, with an arrow that points up. A label that finds no room is left out, so the
 * marks that matter most should come first. There is at least one. */
void pyr_draw_scatter(pyr_text *text, const pyr_mark *marks, size_t count);

#endif
