/* Pictures as SVG or PDF. Several of one puzzle make a sheet, and are laid out in rows. */
#ifndef PYR_DRAW_NET_H
#define PYR_DRAW_NET_H

#include "draw/picture.h"

/* A PDF is a whole file of one page, in ASCII, so the text must start empty. Otherwise it is an
 * <svg> element. In a picture without marks, each sticker is a <polygon> and then a <text>, and
 * they come in order. In one with marks, the other stickers are pale and have no label. */
void pyr_draw_sheet(pyr_text *text, const pyr_figure *pictures, size_t count, bool pdf);

#endif
