#include "report/figures.h"

#include <stdio.h>
#include <stdlib.h>

#include "draw/net.h"
#include "draw/plot.h"
#include "puzzle/colouring.h"
#include "puzzle/problem.h"
#include "puzzle/sequence.h"
#include "store/run.h"

typedef struct chart {
    document *page;
    pyr_series series[PYR_MAX_SERIES];
    pyr_list data[PYR_MAX_SERIES];
    size_t count;
    bool complete; /* of the runs in hand, in a comparison */
    size_t drawn;
    pyr_pool pool;
} chart;

static double number_in(const pyr_row *row, const char *column) {
    return strtod(pyr_row_text(row, column), NULL);
}

static pyr_status take_datum(void *context, const pyr_row *row, pyr_error *error) {
    const pyr_datum datum = {.depth = (size_t)number_in(row, "depth"),
                             .value = number_in(row, "classes"),
                             .estimated = *pyr_row_text(row, "high") != '\0',
                             .low = number_in(row, "low"),
                             .high = number_in(row, "high")};
    return pyr_list_append(context, &datum, 1, error);
}

static pyr_status add_series(chart *self, const char *run, const char *label, pyr_error *error) {
    pyr_list *data = &self->data[self->count];
    pyr_series *series = &self->series[self->count++];
    *data = pyr_list_of(sizeof(pyr_datum));
    PYR_TRY(visit_section(self->page, "points", run,
                          &(pyr_row_visitor){.visit = take_datum, .context = data}, error));
    *series = (pyr_series){.label = NULL, .data = data->items, .count = data->count};
    return pyr_pool_copy(&series->label, &self->pool, label, error);
}

static void clear_series(chart *self) {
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

static pyr_status draw_pair(chart *self, const char *owner, bool shares, pyr_error *error) {
    document *page = self->page;
    pyr_text_put(&page->html, "<div class=\"row\">\n");
    pyr_draw_plot(&page->picture, &(pyr_plot){.title = "Classes at each depth, log scale",
                                              .logarithmic = true,
                                              .series = self->series,
                                              .count = self->count});
    PYR_TRY(add_picture(page, owner, "log", error));
    if (shares)
        take_shares(self);
    pyr_draw_plot(&page->picture,
                  &(pyr_plot){.title = shares ? "Share of all classes" : "Classes at each depth",
                              .logarithmic = false,
                              .series = self->series,
                              .count = self->count});
    PYR_TRY(add_picture(page, owner, "linear", error));
    pyr_text_put(&page->html, "</div>\n");
    pyr_text_put(&page->markdown, "\n");
    return PYR_OK;
}

static pyr_status draw_comparison(chart *self, pyr_error *error) {
    char owner[40];
    if (self->count == 0)
        return PYR_OK;
    if (self->drawn == 0)
        add_heading(self->page, 2, "Distributions compared");
    (void)snprintf(owner, sizeof owner, "all.%zu.compared", ++self->drawn);
    const pyr_status status = draw_pair(self, owner, self->complete, error);
    clear_series(self);
    return status;
}

static pyr_status compare_run(void *context, const pyr_row *row, pyr_error *error) {
    chart *self = context;
    const bool complete = number_in(row, "complete") != 0;
    if (self->count == PYR_MAX_SERIES || complete != self->complete)
        PYR_TRY(draw_comparison(self, error));
    self->complete = complete;
    return add_series(self, pyr_row_text(row, "run"), pyr_row_text(row, "label"), error);
}

pyr_status add_comparisons(document *page, pyr_error *error) {
    chart self = {.page = page};
    pyr_status status = visit_section(
        page, "compared", NULL, &(pyr_row_visitor){.visit = compare_run, .context = &self}, error);
    if (status == PYR_OK && self.drawn + self.count > 1)
        status = draw_comparison(&self, error);
    clear_series(&self);
    return status;
}

pyr_status add_distribution(document *page, const char *run, const char *label, pyr_error *error) {
    chart self = {.page = page};
    pyr_status status = add_series(&self, run, label, error);
    if (status == PYR_OK)
        status = draw_pair(&self, run, false, error);
    clear_series(&self);
    return status;
}

typedef struct gallery {
    document *page;
    const char *run;
    pyr_problem *problem;
    pyr_list turns;
    size_t drawn;
} gallery;

/* Each step is a move and the state after it; the page's script does the rest. */
static void write_steps(gallery *self, pyr_colour *state) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    pyr_text *html = &self->page->html;
    pyr_text_put(html, "<figure data-steps=\"");
    pyr_colouring_write(html, puzzle, state);
    for (size_t i = 0; i < self->turns.count; i++) {
        pyr_turn *turn = pyr_list_at(&self->turns, i);
        pyr_sequence_apply(state, puzzle,
                           &(pyr_list){.items = turn, .size = sizeof *turn, .count = 1});
        pyr_text_put(html, " ");
        pyr_power_write(html, puzzle, turn->base, turn->power);
        pyr_text_put(html, " ");
        pyr_colouring_write(html, puzzle, state);
    }
    pyr_text_put(html, "\">\n");
}

/* In a forward run the moves lead from the start to the position. */
static pyr_status draw_net(void *context, const pyr_row *row, pyr_error *error) {
    gallery *self = context;
    const pyr_problem *problem = self->problem;
    pyr_colour first[PYR_MAX_POINTS];
    pyr_colour state[PYR_MAX_POINTS];
    char kind[32];
    self->turns.count = 0;
    PYR_TRY(pyr_colouring_parse(first, pyr_row_text(row, "state"), &problem->puzzle, error));
    PYR_TRY(
        pyr_sequence_parse(&self->turns, pyr_row_text(row, "solution"), &problem->puzzle, error));
    if (problem->forward && self->turns.count > 0)
        pyr_copy(first, problem->action.colouring, problem->stickers);
    pyr_copy(state, first, problem->stickers);
    write_steps(self, state);
    pyr_draw_svg(&self->page->picture,
                 &(pyr_picture){.puzzle = &problem->puzzle, .colouring = first});
    (void)snprintf(kind, sizeof kind, "hardest-%zu", ++self->drawn);
    PYR_TRY(add_picture(self->page, self->run, kind, error));
    pyr_text_put(&self->page->html, "</figure>\n");
    return PYR_OK;
}

pyr_status add_nets(document *page, const char *run, pyr_error *error) {
    gallery self = {.page = page, .run = run, .turns = pyr_list_of(sizeof(pyr_turn))};
    pyr_run stored;
    pyr_status status = pyr_run_named(&stored, page->store, run, error);
    if (status == PYR_OK)
        status = pyr_run_restore(&self.problem, &stored, NULL, error);
    if (status == PYR_OK && self.problem->puzzle.places != NULL) {
        pyr_text_put(&page->html, "<div class=\"row\">\n");
        status = visit_section(page, "drawn", run,
                               &(pyr_row_visitor){.visit = draw_net, .context = &self}, error);
        pyr_text_put(&page->html, "</div>\n");
        pyr_text_put(&page->markdown, "\n");
    }
    pyr_list_clear(&self.turns);
    pyr_problem_close(self.problem);
    pyr_run_clear(&stored);
    return status == PYR_BAD_INPUT ? PYR_DAMAGED : status;
}
