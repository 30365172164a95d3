#include "draw/axes.h"

#include <math.h>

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

pyr_scale pyr_scale_for(double least, double most, bool logarithmic, double most_ticks) {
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

pyr_spot pyr_axes_spot(const pyr_axes *axes, double x, double y) {
    return (pyr_spot){
        .x = place_on(&axes->x, on_scale(x, axes->x.logarithmic), PYR_CHART_LEFT, PYR_CHART_RIGHT),
        .y = place_on(&axes->y, on_scale(y, axes->y.logarithmic), axes->bottom, PYR_CHART_TOP)};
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
    return place_on(&axes->y, tick_at(&axes->y, tick), axes->bottom, PYR_CHART_TOP);
}

static void draw_vertical_scale(const pyr_axes *axes) {
    pyr_text *text = axes->text;
    pyr_text_put(text, "<path stroke=\"#ddd\" d=\"");
    for (long tick = 1; tick <= last_tick(&axes->y); tick++)
        pyr_text_printf(text, "M%d %dH%d", PYR_CHART_LEFT, y_of_tick(axes, tick), PYR_CHART_RIGHT);
    pyr_text_put(text, "\"/>\n<g text-anchor=\"end\">");
    for (long tick = 0; tick <= last_tick(&axes->y); tick++) {
        pyr_text_printf(text, "<text x=\"%d\" y=\"%d\">", PYR_CHART_LEFT - 8,
                        y_of_tick(axes, tick) + 4);
        write_tick(text, &axes->y, tick_at(&axes->y, tick));
        pyr_text_put(text, "</text>");
    }
    pyr_text_put(text, "</g>\n");
}

static void draw_horizontal_scale(const pyr_axes *axes) {
    pyr_text *text = axes->text;
    pyr_text_printf(text, "<path stroke=\"#444\" d=\"M%d %dH%d\"/><g text-anchor=\"middle\">",
                    PYR_CHART_LEFT, axes->bottom, PYR_CHART_RIGHT);
    for (long tick = 0; tick <= last_tick(&axes->x); tick++) {
        const double height = tick_at(&axes->x, tick);
        pyr_text_printf(text, "<text x=\"%d\" y=\"%d\">",
                        place_on(&axes->x, height, PYR_CHART_LEFT, PYR_CHART_RIGHT),
                        axes->bottom + 17);
        write_tick(text, &axes->x, height);
        pyr_text_put(text, "</text>");
    }
    pyr_text_printf(text, "<text x=\"%d\" y=\"%d\">", (PYR_CHART_LEFT + PYR_CHART_RIGHT) / 2,
                    axes->bottom + 33);
    pyr_text_markup(text, axes->across, false);
    pyr_text_put(text, "</text></g>\n");
}

void pyr_axes_begin(const pyr_axes *axes) {
    pyr_text *text = axes->text;
    pyr_text_printf(text,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
                    "role=\"img\" font-family=\"sans-serif\" font-size=\"12\">\n"
                    "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>"
                    "<text x=\"%d\" y=\"16\" font-weight=\"bold\">",
                    PYR_CHART_WIDTH, axes->bottom + FOOT + LEGEND_ROW * (int)axes->legend_rows,
                    PYR_CHART_WIDTH, PYR_CHART_LEFT);
    pyr_text_markup(text, axes->title, false);
    pyr_text_put(text, "</text>\n");
    draw_vertical_scale(axes);
    draw_horizontal_scale(axes);
}

void pyr_axes_end(const pyr_axes *axes) {
    pyr_text_put(axes->text, "</svg>\n");
}

pyr_spot pyr_axes_legend(const pyr_axes *axes, size_t row, const char *words) {
    const int y = axes->bottom + FOOT + LEGEND_ROW * (int)row + 8;
    pyr_text_printf(axes->text, "<text x=\"%d\" y=\"%d\">", PYR_CHART_LEFT + 32, y + 4);
    pyr_text_markup(axes->text, words, false);
    pyr_text_put(axes->text, "</text>\n");
    return (pyr_spot){.x = PYR_CHART_LEFT + 12, .y = y};
}
