#include "draw/plot.h"

#include "draw/axes.h"
#include "draw/picture.h"

enum {
    BOTTOM = 220,
    MOST_DEPTH_TICKS = 14,
    MOST_VALUE_TICKS = 7
};

/* The palette without its yellow, which is lost on white. */
static unsigned ink_of(size_t series) {
    static const size_t order[PYR_MAX_SERIES] = {6, 5, 3, 4, 0, 1, 7};
    return pyr_palette(order[series]);
}

static pyr_axes axes_for(pyr_text *text, const pyr_plot *plot) {
    size_t deepest = 0;
    double most = 0;
    for (const pyr_series *series = plot->series; series < plot->series + plot->count; series++) {
        for (const pyr_datum *datum = series->data; datum < series->data + series->count; datum++) {
            deepest = PYR_MAX(deepest, datum->depth);
            most = PYR_MAX(most, datum->estimated ? datum->high : datum->value);
        }
    }
    return (pyr_axes){.text = text,
                      .title = plot->title,
                      .across = "depth, in moves",
                      .x = pyr_scale_for(0, (double)deepest, false, MOST_DEPTH_TICKS),
                      .y = pyr_scale_for(0, most, plot->logarithmic, MOST_VALUE_TICKS),
                      .bottom = BOTTOM,
                      .legend_rows = plot->count > 1 ? plot->count : 0};
}

/* Part of a path. */
static void write_mark(pyr_text *text, size_t series, pyr_spot spot) {
    static const char *const shapes[PYR_MAX_SERIES] = {"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
                                                       "m-3-3h6v6h-6z",
                                                       "m0-4l4 7h-8z",
                                                       "m0-4l4 4l-4 4l-4-4z",
                                                       "m0 4l4-7h-8z",
                                                       "m-4-1h3v-3h2v3h3v2h-3v3h-2v-3h-3z",
                                                       "m-4-4l8 4l-8 4z"};
    pyr_text_printf(text, "M%d %d%s", spot.x, spot.y, shapes[series]);
}

/* Counts are joined by a line, and each estimate has a bar for its interval. */
static void draw_lines(const pyr_axes *axes, const pyr_series *series) {
    pyr_text_put(axes->text, "<path fill=\"none\" d=\"");
    for (const pyr_datum *datum = series->data; datum < series->data + series->count; datum++) {
        const double depth = (double)datum->depth;
        if (datum->estimated) {
            const pyr_spot low = pyr_axes_spot(axes, depth, datum->low);
            pyr_text_printf(axes->text, "M%d %dV%d", low.x, low.y,
                            pyr_axes_spot(axes, depth, datum->high).y);
        } else {
            const pyr_spot spot = pyr_axes_spot(axes, depth, datum->value);
            pyr_text_printf(axes->text, "%c%d %d", datum == series->data ? 'M' : 'L', spot.x,
                            spot.y);
        }
    }
    pyr_text_put(axes->text, "\"/>");
}

static void draw_marks(const pyr_axes *axes, const pyr_series *series, size_t index,
                       bool estimated) {
    pyr_text_printf(axes->text, "<path %sd=\"M0 0", estimated ? "fill=\"#fff\" " : "");
    for (const pyr_datum *datum = series->data; datum < series->data + series->count; datum++)
        if (datum->estimated == estimated)
            write_mark(axes->text, index, pyr_axes_spot(axes, (double)datum->depth, datum->value));
    pyr_text_put(axes->text, "\"/>");
}

static void draw_series(const pyr_axes *axes, const pyr_series *series, size_t index) {
    pyr_text *text = axes->text;
    pyr_spot sample = {0};
    if (axes->legend_rows > 0)
        sample = pyr_axes_legend(axes, index, series->label);
    pyr_text_printf(text, "<g stroke=\"#%06x\" fill=\"#%06x\" stroke-width=\"1.5\">", ink_of(index),
                    ink_of(index));
    draw_lines(axes, series);
    draw_marks(axes, series, index, false);
    draw_marks(axes, series, index, true);
    if (axes->legend_rows > 0) {
        pyr_text_printf(text, "<path d=\"M%d %dh24", sample.x - 12, sample.y);
        write_mark(text, index, sample);
        pyr_text_put(text, "\"/>");
    }
    pyr_text_put(text, "</g>\n");
}

void pyr_draw_plot(pyr_text *text, const pyr_plot *plot) {
    const pyr_axes axes = axes_for(text, plot);
    pyr_axes_begin(&axes);
    for (size_t index = 0; index < plot->count; index++)
        draw_series(&axes, &plot->series[index], index);
    pyr_axes_end(&axes);
}
