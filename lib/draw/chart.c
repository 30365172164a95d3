/* Charts, as SVG. */
#include "draw/picture.h"

#include <math.h>

/* ---- The frame ---- */

enum {
    CHART_WIDTH = 426,
    CHART_LEFT = 52, /* of the area that holds the data */
    CHART_RIGHT = 406,
    CHART_TOP = 30
};

/* The three numbers of a logarithmic scale are powers of ten. */
typedef struct pyr_scale {
    bool logarithmic;
    double least;
    double most;
    double step; /* between ticks */
} pyr_scale;

typedef struct pyr_axes {
    pyr_text *text;
    const char *title;
    const char *across; /* what the horizontal scale measures */
    pyr_scale x;
    pyr_scale y;
    int bottom;         /* of the area that holds the data */
    size_t legend_rows; /* to leave room for */
} pyr_axes;

enum {
    FOOT = 38, /* under the data, for the ticks and the name of the scale */
    LEGEND_ROW = 18
};

/* What rounding may add to a value that should lie on a tick. */
static const double SLACK = 1e-9;

/* The least of 1, 2, 5, 10, 20 ... times `unit` that covers the range in few enough steps. */
static double round_step(double range, double unit, double most_ticks) {
    for (size_t turn = 0; unit * most_ticks < range; turn++)
        unit *= turn % 3 == 1 ? 2.5 : 2;
    return unit;
}

static double on_scale(double value, bool logarithmic) {
    return logarithmic ? log10(PYR_MAX(value, 1)) : value;
}

/* A scale that covers the values, and ends at round ticks. Unless the values are fractions, the
 * ticks are whole numbers. */
static pyr_scale scale_for(double least, double most, bool logarithmic, double most_ticks) {
    const double low = on_scale(least, logarithmic);
    const double high = on_scale(most, logarithmic);
    const bool has_fractions = !logarithmic && high > 0 && high < 1;
    const double step = round_step(high - low, has_fractions ? 1e-7 : 1, most_ticks);
    const double first = floor(low / step + SLACK) * step;
    return (pyr_scale){.logarithmic = logarithmic,
                       .least = first,
                       .most = PYR_MAX(ceil(high / step - SLACK) * step, first + step),
                       .step = step};
}

static int place_on(const pyr_scale *scale, double height, int from, int to) {
    return from + (int)lround((to - from) * (height - scale->least) / (scale->most - scale->least));
}

static pyr_spot axes_spot(const pyr_axes *axes, double x, double y) {
    return (pyr_spot){
        .x = place_on(&axes->x, on_scale(x, axes->x.logarithmic), CHART_LEFT, CHART_RIGHT),
        .y = place_on(&axes->y, on_scale(y, axes->y.logarithmic), axes->bottom, CHART_TOP)};
}

static void write_tick(pyr_text *text, const pyr_scale *scale, double height) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t thousands = 0;
    if (scale->logarithmic) {
        pyr_write_power_of_ten(text, (int)lround(height));
        return;
    }
    for (; height >= 1000 && thousands + 1 < PYR_COUNT(prefixes); thousands++)
        height /= 1000;
    pyr_text_printf(text, "%g%s", height, prefixes[thousands]);
}

static long last_tick(const pyr_scale *scale) {
    return lround((scale->most - scale->least) / scale->step);
}

static double tick_at(const pyr_scale *scale, long tick) {
    return scale->least + (double)tick * scale->step;
}

static int y_of_tick(const pyr_axes *axes, long tick) {
    return place_on(&axes->y, tick_at(&axes->y, tick), axes->bottom, CHART_TOP);
}

static void draw_vertical_scale(const pyr_axes *axes) {
    pyr_text *text = axes->text;
    pyr_text_put(text, "<path stroke=\"#ddd\" d=\"");
    for (long tick = 1; tick <= last_tick(&axes->y); tick++)
        pyr_text_printf(text, "M%d %dH%d", CHART_LEFT, y_of_tick(axes, tick), CHART_RIGHT);
    pyr_text_put(text, "\"/>\n<g text-anchor=\"end\">");
    for (long tick = 0; tick <= last_tick(&axes->y); tick++) {
        pyr_text_printf(text, "<text x=\"%d\" y=\"%d\">", CHART_LEFT - 8,
                        y_of_tick(axes, tick) + 4);
        write_tick(text, &axes->y, tick_at(&axes->y, tick));
        pyr_text_put(text, "</text>");
    }
    pyr_text_put(text, "</g>\n");
}

static void draw_horizontal_scale(const pyr_axes *axes) {
    pyr_text *text = axes->text;
    pyr_text_printf(text, "<path stroke=\"#444\" d=\"M%d %dH%d\"/><g text-anchor=\"middle\">",
                    CHART_LEFT, axes->bottom, CHART_RIGHT);
    for (long tick = 0; tick <= last_tick(&axes->x); tick++) {
        const double height = tick_at(&axes->x, tick);
        pyr_text_printf(text, "<text x=\"%d\" y=\"%d\">",
                        place_on(&axes->x, height, CHART_LEFT, CHART_RIGHT), axes->bottom + 17);
        write_tick(text, &axes->x, height);
        pyr_text_put(text, "</text>");
    }
    pyr_text_printf(text, "<text x=\"%d\" y=\"%d\">", (CHART_LEFT + CHART_RIGHT) / 2,
                    axes->bottom + 33);
    pyr_text_markup(text, axes->across, false);
    pyr_text_put(text, "</text></g>\n");
}

static void axes_begin(const pyr_axes *axes) {
    pyr_text *text = axes->text;
    pyr_text_printf(text,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
                    "role=\"img\" font-family=\"sans-serif\" font-size=\"12\">\n"
                    "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>"
                    "<text x=\"%d\" y=\"16\" font-weight=\"bold\">",
                    CHART_WIDTH, axes->bottom + FOOT + LEGEND_ROW * (int)axes->legend_rows,
                    CHART_WIDTH, CHART_LEFT);
    pyr_text_markup(text, axes->title, false);
    pyr_text_put(text, "</text>\n");
    draw_vertical_scale(axes);
    draw_horizontal_scale(axes);
}

static void axes_end(const pyr_axes *axes) {
    pyr_text_put(axes->text, "</svg>\n");
}

/* Writes the words of a row of the legend, and returns the middle of the room for its mark. */
static pyr_spot axes_legend(const pyr_axes *axes, size_t row, const char *words) {
    const int y = axes->bottom + FOOT + LEGEND_ROW * (int)row + 8;
    pyr_text_printf(axes->text, "<text x=\"%d\" y=\"%d\">", CHART_LEFT + 32, y + 4);
    pyr_text_markup(axes->text, words, false);
    pyr_text_put(axes->text, "</text>\n");
    return (pyr_spot){.x = CHART_LEFT + 12, .y = y};
}

/* ---- Depth distributions ---- */

enum {
    PLOT_BOTTOM = 220,
    MOST_DEPTH_TICKS = 14,
    MOST_VALUE_TICKS = 7
};

/* The palette without its yellow, which is lost on white. */
static unsigned ink_of(size_t series) {
    static const size_t order[PYR_MAX_SERIES] = {6, 5, 3, 4, 0, 1, 7};
    return pyr_palette(order[series]);
}

static pyr_axes axes_for_plot(pyr_text *text, const pyr_plot *plot) {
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
                      .x = scale_for(0, (double)deepest, false, MOST_DEPTH_TICKS),
                      .y = scale_for(0, most, plot->logarithmic, MOST_VALUE_TICKS),
                      .bottom = PLOT_BOTTOM,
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
            const pyr_spot low = axes_spot(axes, depth, datum->low);
            pyr_text_printf(axes->text, "M%d %dV%d", low.x, low.y,
                            axes_spot(axes, depth, datum->high).y);
        } else {
            const pyr_spot spot = axes_spot(axes, depth, datum->value);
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
            write_mark(axes->text, index, axes_spot(axes, (double)datum->depth, datum->value));
    pyr_text_put(axes->text, "\"/>");
}

static void draw_series(const pyr_axes *axes, const pyr_series *series, size_t index) {
    pyr_text *text = axes->text;
    pyr_spot sample = {0};
    if (axes->legend_rows > 0)
        sample = axes_legend(axes, index, series->label);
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
    const pyr_axes axes = axes_for_plot(text, plot);
    axes_begin(&axes);
    for (size_t index = 0; index < plot->count; index++)
        draw_series(&axes, &plot->series[index], index);
    axes_end(&axes);
}

/* ---- Greatest depth against size ---- */

enum {
    SCATTER_BOTTOM = 350,
    MOST_SIZE_TICKS = 8,
    MOST_HEIGHT_TICKS = 12,

    RADIUS = 4,
    ARROW = 13, /* from the middle of a mark to its tip */
    BAR = 4,    /* the width of a range */
    MOST_STEPS_ASIDE = 8,
    GAP = 3, /* from a mark to its label */
    LETTER_WIDTH = 6,
    LINE_HEIGHT = 12
};

typedef struct box {
    int left, top, right, bottom;
} box;

/* Each mark takes a box, and each label another. */
typedef struct layout {
    box taken[2 * PYR_MAX_MARKS];
    size_t count;
} layout;

static pyr_axes axes_for_marks(pyr_text *text, const pyr_mark *marks, size_t count) {
    pyr_mark least = *marks;
    pyr_mark most = *marks;
    for (const pyr_mark *mark = marks; mark < marks + count; mark++) {
        least.classes = PYR_MIN(least.classes, mark->classes);
        least.at_least = PYR_MIN(least.at_least, mark->at_least);
        most.classes = PYR_MAX(most.classes, mark->classes);
        most.at_most = PYR_MAX(most.at_most, PYR_MAX(mark->at_least, mark->at_most));
    }
    return (pyr_axes){
        .text = text,
        .title = "Greatest depth, in moves",
        .across = "size, in classes of colourings",
        .x = scale_for(least.classes / 2, most.classes * 2, true, MOST_SIZE_TICKS),
        .y = scale_for(PYR_MAX(least.at_least - 1, 0), most.at_most + 1, false, MOST_HEIGHT_TICKS),
        .bottom = SCATTER_BOTTOM,
        .legend_rows = 3};
}

/* An exact depth is a dot, and a lower bound alone is a ring with an arrow. */
static box draw_dot(pyr_text *text, pyr_spot spot, bool is_bound) {
    const unsigned ink = pyr_palette(is_bound ? 5 : 6);
    if (is_bound)
        pyr_text_printf(text, "<path stroke=\"#%06x\" fill=\"#%06x\" d=\"M%d %dv-%dl2 4h-4l2-4\"/>",
                        ink, ink, spot.x, spot.y, ARROW);
    pyr_text_printf(text,
                    "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" stroke=\"#%06x\" stroke-width=\"1.5\" "
                    "fill=\"#%06x\"/>\n",
                    spot.x, spot.y, RADIUS, ink, is_bound ? 0xffffff : ink);
    return (box){spot.x - RADIUS, spot.y - (is_bound ? ARROW : RADIUS), spot.x + RADIUS,
                 spot.y + RADIUS};
}

static box draw_bar(pyr_text *text, box bar) {
    pyr_text_printf(text, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
                    bar.left, bar.top, bar.right - bar.left, bar.bottom - bar.top, pyr_palette(5));
    return bar;
}

static bool has_room(const layout *self, box wanted) {
    if (wanted.left < CHART_LEFT || wanted.right > CHART_WIDTH)
        return false;
    for (const box *other = self->taken; other < self->taken + self->count; other++)
        if (wanted.left < other->right && other->left < wanted.right &&
            wanted.top < other->bottom && other->top < wanted.bottom)
            return false;
    return true;
}

/* A range that would lie on another mark steps aside, to the left and the right in turn. */
static box draw_mark(const pyr_axes *axes, const layout *room, const pyr_mark *mark) {
    const pyr_spot low = axes_spot(axes, mark->classes, mark->at_least);
    if (mark->at_most <= mark->at_least)
        return draw_dot(axes->text, low, mark->at_most < mark->at_least);
    const int top = axes_spot(axes, mark->classes, mark->at_most).y;
    box bar = {low.x - BAR / 2, top - 1, low.x + BAR / 2, low.y + 1};
    for (int step = 1; step <= MOST_STEPS_ASIDE && !has_room(room, bar); step++) {
        bar.left += (step % 2 == 0 ? step : -step) * (BAR + 2);
        bar.right = bar.left + BAR;
    }
    return draw_bar(axes->text, bar);
}

/* It goes to the right of the mark, to its left, under it or over it. */
static void draw_label(pyr_text *text, layout *self, box mark, const char *label) {
    const int width = LETTER_WIDTH * (int)PYR_MIN(strlen(label), CHART_WIDTH);
    const int beside = (mark.top + mark.bottom - LINE_HEIGHT) / 2;
    const int centred = (mark.left + mark.right - width) / 2;
    const pyr_spot corners[] = {{mark.right + GAP, beside},
                                {mark.left - GAP - width, beside},
                                {centred, mark.bottom + 1},
                                {centred, mark.top - 1 - LINE_HEIGHT}};
    for (const pyr_spot *corner = corners; corner < corners + PYR_COUNT(corners); corner++) {
        const box wanted = {corner->x, corner->y, corner->x + width, corner->y + LINE_HEIGHT};
        if (!has_room(self, wanted))
            continue;
        self->taken[self->count++] = wanted;
        pyr_text_printf(text, "<text x=\"%d\" y=\"%d\" font-size=\"11\" text-anchor=\"middle\">",
                        wanted.left + width / 2, wanted.bottom - 2);
        pyr_text_markup(text, label, false);
        pyr_text_put(text, "</text>\n");
        return;
    }
}

void pyr_draw_scatter(pyr_text *text, const pyr_mark *marks, size_t count) {
    const pyr_axes axes = axes_for_marks(text, marks, count);
    layout room = {.count = 0};
    axes_begin(&axes);
    for (; room.count < count; room.count++)
        room.taken[room.count] = draw_mark(&axes, &room, &marks[room.count]);
    for (size_t i = 0; i < count; i++)
        draw_label(text, &room, room.taken[i], marks[i].label);
    draw_dot(text, axes_legend(&axes, 0, "known exactly"), false);
    const pyr_spot key = axes_legend(&axes, 1, "proven to lie in this range");
    draw_bar(text, (box){key.x - BAR / 2, key.y - RADIUS - 2, key.x + BAR / 2, key.y + RADIUS + 2});
    draw_dot(text, axes_legend(&axes, 2, "only a lower bound: it may be greater"), true);
    axes_end(&axes);
}
