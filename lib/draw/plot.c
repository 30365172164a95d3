#include "draw/plot.h"

#include <math.h>

#include "draw/net.h"

enum {
    WIDTH = 420,
    LEFT = 52,
    RIGHT = 408,
    TOP = 30,
    BOTTOM = 220,
    FOOT = 38,
    LEGEND_LINE = 18
};

static const double MOST_TICKS = 7;

typedef struct frame {
    pyr_text *text;
    bool logarithmic;
    size_t deepest;
    double top; /* of the scale: a value, or a power of ten */
    double step;
} frame;

/* The palette without its yellow, which is lost on white. */
static unsigned ink_of(size_t series) {
    static const size_t order[PYR_MAX_SERIES] = {6, 5, 3, 4, 0, 1, 7};
    return pyr_palette(order[series]);
}

static long x_of(const frame *axes, size_t depth) {
    return LEFT + 8 + (long)((RIGHT - LEFT - 16) * depth / axes->deepest);
}

static long y_of(const frame *axes, double value) {
    const double height = axes->logarithmic ? log10(PYR_MAX(value, 1)) : value;
    return BOTTOM - lround((BOTTOM - TOP) * height / axes->top);
}

/* The least of 1, 2, 5, 10, 20 ... times `unit` that covers the range in few enough steps. */
static double round_step(double range, double unit) {
    for (size_t turn = 0; unit * MOST_TICKS < range; turn++)
        unit *= turn % 3 == 1 ? 2.5 : 2;
    return unit;
}

static frame frame_for(pyr_text *text, const pyr_plot *plot) {
    frame axes = {.text = text, .logarithmic = plot->logarithmic, .deepest = 1};
    double most = plot->logarithmic ? 10 : 1e-6;
    for (const pyr_series *series = plot->series; series < plot->series + plot->count; series++) {
        for (const pyr_datum *datum = series->data; datum < series->data + series->count; datum++) {
            axes.deepest = PYR_MAX(axes.deepest, datum->depth);
            most = PYR_MAX(most, datum->estimated ? datum->high : datum->value);
        }
    }
    if (plot->logarithmic)
        most = log10(most);
    axes.step = round_step(most, plot->logarithmic || most > MOST_TICKS ? 1 : 1e-7);
    axes.top = ceil(most / axes.step - 1e-9) * axes.step;
    return axes;
}

static void write_tick(const frame *axes, double height) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t thousands = 0;
    for (; !axes->logarithmic && height >= 1000 && thousands + 1 < PYR_COUNT(prefixes); thousands++)
        height /= 1000;
    pyr_text_printf(axes->text, axes->logarithmic && height > 0 ? "1e%g%s" : "%g%s",
                    axes->logarithmic && height == 0 ? 1 : height, prefixes[thousands]);
}

static void draw_axes(const frame *axes) {
    const long ticks = lround(axes->top / axes->step);
    for (long tick = 0; tick <= ticks; tick++) {
        const long y = BOTTOM - (BOTTOM - TOP) * tick / ticks;
        pyr_text_printf(
            axes->text,
            "<path d=\"M%d %ldH%d\" stroke=\"%s\"/><text x=\"%d\" y=\"%ld\" text-anchor=\"end\">",
            LEFT, y, RIGHT, tick == 0 ? "#444" : "#ddd", LEFT - 5, y + 4);
        write_tick(axes, (double)tick * axes->step);
        pyr_text_put(axes->text, "</text>\n");
    }
    pyr_text_put(axes->text, "<g text-anchor=\"middle\">");
    for (size_t depth = 0; depth <= axes->deepest;
         depth += (size_t)round_step((double)axes->deepest / 2, 1))
        pyr_text_printf(axes->text, "<text x=\"%ld\" y=\"%d\">%zu</text>", x_of(axes, depth),
                        BOTTOM + 16, depth);
    pyr_text_printf(axes->text, "<text x=\"%d\" y=\"%d\">depth</text></g>\n", (LEFT + RIGHT) / 2,
                    BOTTOM + 32);
}

/* Part of a path. */
static void mark(pyr_text *text, size_t series, long x, long y) {
    static const char *const shapes[PYR_MAX_SERIES] = {"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
                                                       "m-3-3h6v6h-6z",
                                                       "m0-4l4 7h-8z",
                                                       "m0-4l4 4l-4 4l-4-4z",
                                                       "m0 4l4-7h-8z",
                                                       "m-4-1h3v-3h2v3h3v2h-3v3h-2v-3h-3z",
                                                       "m-4-4l8 4l-8 4z"};
    pyr_text_printf(text, "M%ld %ld%s", x, y, shapes[series]);
}

static void draw_series(const frame *axes, const pyr_series *series, size_t index) {
    static const char *const layers[] = {"fill=\"none\"", "", "fill=\"#fff\""};
    pyr_text_printf(axes->text, "<g stroke=\"#%06x\" fill=\"#%06x\" stroke-width=\"1.5\">",
                    ink_of(index), ink_of(index));
    for (size_t layer = 0; layer < PYR_COUNT(layers); layer++) {
        pyr_text_printf(axes->text, "<path %s d=\"M0 0", layers[layer]);
        for (const pyr_datum *datum = series->data; datum < series->data + series->count; datum++) {
            const long x = x_of(axes, datum->depth);
            if (layer == 0 && datum->estimated)
                pyr_text_printf(axes->text, "M%ld %ldV%ld", x, y_of(axes, datum->low),
                                y_of(axes, datum->high));
            else if (layer == 0)
                pyr_text_printf(axes->text, "%c%ld %ld", datum == series->data ? 'M' : 'L', x,
                                y_of(axes, datum->value));
            else if (datum->estimated == (layer == 2))
                mark(axes->text, index, x, y_of(axes, datum->value));
        }
        pyr_text_put(axes->text, "\"/>");
    }
    pyr_text_put(axes->text, "</g>\n");
}

void pyr_draw_plot(pyr_text *text, const pyr_plot *plot) {
    const frame axes = frame_for(text, plot);
    const size_t legend = plot->count > 1 ? plot->count : 0;
    const size_t height = BOTTOM + FOOT + LEGEND_LINE * legend;
    pyr_text_printf(text,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %zu\" width=\"%d\" "
                    "role=\"img\" "
                    "font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"100%%\" "
                    "height=\"100%%\" fill=\"#fff\"/>"
                    "<text x=\"%d\" y=\"16\" font-weight=\"bold\">",
                    WIDTH, height, WIDTH, LEFT);
    pyr_text_markup(text, plot->title, false);
    pyr_text_put(text, "</text>\n");
    draw_axes(&axes);
    for (size_t index = 0; index < plot->count; index++)
        draw_series(&axes, &plot->series[index], index);
    for (size_t index = 0; index < legend; index++) {
        const long y = BOTTOM + FOOT + LEGEND_LINE * (long)index + 6;
        pyr_text_printf(text, "<path stroke=\"#%06x\" fill=\"#%06x\" d=\"M%d %ldh24", ink_of(index),
                        ink_of(index), LEFT, y);
        mark(text, index, LEFT + 12, y);
        pyr_text_printf(text, "\"/><text x=\"%d\" y=\"%ld\">", LEFT + 32, y + 4);
        pyr_text_markup(text, plot->series[index].label, false);
        pyr_text_put(text, "</text>\n");
    }
    pyr_text_put(text, "</svg>\n");
}
