/* The report's charts. */
#include "report/report.h"

#include <stdio.h>
#include <stdlib.h>

static double number_in(const pyr_row *row, const char *column) {
    return strtod(pyr_row_text(row, column), NULL);
}

/* ---- Layers ---- */

typedef struct chart {
    document *page;
    pyr_series series[PYR_MAX_SERIES];
    pyr_list data[PYR_MAX_SERIES];
    size_t count;
    bool complete; /* of the runs in hand */
    size_t drawn;  /* comparisons */
    pyr_pool pool;
} chart;

static pyr_status take_datum(void *context, const pyr_row *row, pyr_error *error) {
    const pyr_datum datum = {.depth = (size_t)number_in(row, "depth"),
                             .value = number_in(row, "classes"),
                             .estimated = *pyr_row_text(row, "high") != '\0',
                             .low = number_in(row, "low"),
                             .high = number_in(row, "high")};
    return pyr_list_append(context, &datum, 1, error);
}

static pyr_status add_series(chart *self, const pyr_row *run, pyr_error *error) {
    pyr_list *data = &self->data[self->count];
    pyr_series *series = &self->series[self->count++];
    self->complete = number_in(run, "complete") != 0;
    *data = pyr_list_of(sizeof(pyr_datum));
    PYR_TRY(visit_section(self->page, "points", pyr_row_text(run, "run"), take_datum, data, error));
    *series = (pyr_series){.data = data->items, .count = data->count};
    return pyr_pool_copy(&series->label, &self->pool, pyr_row_text(run, "label"), error);
}

static void chart_clear(chart *self) {
    while (self->count > 0)
        pyr_list_clear(&self->data[--self->count]);
    pyr_pool_clear(&self->pool);
}

/* Complete runs differ in size by far too much to share a linear scale of classes. */
static void take_shares(chart *self) {
    for (const pyr_list *list = self->data; list < self->data + self->count; list++) {
        pyr_datum *data = list->items;
        double total = 0;
        for (size_t i = 0; i < list->count; i++)
            total += data[i].value;
        for (size_t i = 0; i < list->count; i++)
            data[i].value /= total;
    }
}

static pyr_status add_plot(chart *self, const char *owner, bool logarithmic, pyr_error *error) {
    const char *title = logarithmic ? "Classes at each depth, on a log scale"
                                    : "Share of all classes at each depth";
    const pyr_plot plot = {
        .title = title, .logarithmic = logarithmic, .series = self->series, .count = self->count};
    const picture_file file = {
        .owner = owner, .kind = logarithmic ? "log" : "linear", .description = title};
    const char *svg = NULL;
    PYR_TRY(pyr_handle_plot(&svg, self->page->pyramid, &plot, error));
    return add_picture(self->page, svg, &file, error);
}

/* On a linear scale, the first layers of a partial run would show nothing but their last. */
static pyr_status add_plots(chart *self, const char *owner, pyr_error *error) {
    begin_pictures(self->page);
    PYR_TRY(add_plot(self, owner, true, error));
    if (self->complete) {
        take_shares(self);
        PYR_TRY(add_plot(self, owner, false, error));
    }
    end_pictures(self->page);
    return PYR_OK;
}

pyr_status add_distribution(document *page, const pyr_row *run, pyr_error *error) {
    PYR_SCOPED(chart) self = {.page = page};
    PYR_TRY(add_series(&self, run, error));
    return add_plots(&self, pyr_row_text(run, "anchor"), error);
}

static pyr_status draw_comparison(chart *self, pyr_error *error) {
    char owner[40];
    if (self->count == 0)
        return PYR_OK;
    (void)snprintf(owner, sizeof owner, "compared-%zu", ++self->drawn);
    PYR_TRY(add_plots(self, owner, error));
    chart_clear(self);
    return PYR_OK;
}

static pyr_status compare_run(void *context, const pyr_row *row, pyr_error *error) {
    chart *self = context;
    if (self->count == PYR_MAX_SERIES || (number_in(row, "complete") != 0) != self->complete)
        PYR_TRY(draw_comparison(self, error));
    return add_series(self, row, error);
}

pyr_status add_comparisons(document *page, pyr_error *error) {
    PYR_SCOPED(chart) self = {.page = page};
    PYR_TRY(visit_section(page, "compared", NULL, compare_run, &self, error));
    return draw_comparison(&self, error);
}

/* ---- Surveys ---- */

typedef struct mark_list {
    pyr_mark marks[PYR_MAX_MARKS];
    size_t count;
    pyr_pool pool;
} mark_list;

static pyr_status take_mark(void *context, const pyr_row *row, pyr_error *error) {
    mark_list *list = context;
    if (list->count == PYR_MAX_MARKS)
        return PYR_FAIL(error, PYR_INTERNAL, "a chart has too many marks");
    pyr_mark *mark = &list->marks[list->count++];
    *mark = (pyr_mark){.classes = number_in(row, "classes"),
                       .at_least = number_in(row, "at_least"),
                       .at_most = number_in(row, "at_most")};
    return pyr_pool_copy(&mark->label, &list->pool, pyr_row_text(row, "label"), error);
}

pyr_status add_survey_chart(document *page, const char *survey, const char *anchor,
                            pyr_error *error) {
    const picture_file file = {.owner = anchor,
                               .kind = "chart",
                               .description = "Greatest depth against size",
                               .width = 600};
    mark_list list = {.count = 0};
    pyr_status status = visit_section(page, "survey-marks", survey, take_mark, &list, error);
    const char *svg = NULL;
    if (status == PYR_OK && list.count > 0)
        status = pyr_handle_scatter(&svg, page->pyramid, list.marks, list.count, error);
    if (svg != NULL) {
        add_markup(page, "<div class=\"chart\">\n", "");
        status = add_picture(page, svg, &file, error);
        add_markup(page, "</div>\n", "\n\n");
    }
    pyr_pool_clear(&list.pool);
    return status;
}
