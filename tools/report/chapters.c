#include "report/chapters.h"

#include "report/charts.h"
#include "report/nets.h"
#include "report/sections.h"

static bool is_true(const pyr_row *row, const char *column) {
    return *pyr_row_text(row, column) == '1';
}

/* These are in kit/tables.sql. */
static pyr_status make_tables(document *page, const pyr_list *runs, pyr_error *error) {
    static const char *const steps[] = {"make-layers",    "index-layers",   "make-kinds",
                                        "make-own",       "make-shown",     "index-shown",
                                        "make-positions", "index-positions"};
    PYR_TRY(visit_section(page, "make-chosen", NULL, NULL, NULL, error));
    for (size_t i = 0; i < runs->count; i++)
        PYR_TRY(
            visit_section(page, "choose", *(const char **)pyr_list_at(runs, i), NULL, NULL, error));
    for (size_t i = 0; i < PYR_COUNT(steps); i++)
        PYR_TRY(visit_section(page, steps[i], NULL, NULL, NULL, error));
    return PYR_OK;
}

/* ---- The opening ---- */

static pyr_status add_opening_pictures(void *context, const pyr_row *row, pyr_error *error) {
    (void)row;
    return add_pyramid_pictures(context, error);
}

static pyr_status add_opening(document *page, pyr_error *error) {
    static const char *const findings[] = {"deepest",       "deepest-bound", "turns-alone",
                                           "swaps-census",  "largest",       "typical-bound",
                                           "contest-worst", "other-puzzle",  "extent"};
    PYR_TRY(visit_section(page, "puzzle", NULL, add_opening_pictures, page, error));
    PYR_TRY(add_prose(page, "puzzle", NULL, error));
    PYR_TRY(add_prose(page, "findings", NULL, error));
    add_markup(page, "<ul>\n", "");
    for (size_t i = 0; i < PYR_COUNT(findings); i++)
        PYR_TRY(add_items(page, findings[i], error));
    add_markup(page, "</ul>\n", "\n");
    end_opening(page);
    return PYR_OK;
}

/* ---- Runs ---- */

static pyr_status add_first_position(void *context, const pyr_row *row, pyr_error *error) {
    return add_position_picture(context, pyr_row_text(row, "run"), pyr_row_text(row, "state"),
                                pyr_row_text(row, "anchor"), error);
}

static pyr_status add_run(void *context, const pyr_row *row, pyr_error *error) {
    document *page = context;
    const char *run = pyr_row_text(row, "run");
    begin_fold(page, pyr_row_text(row, "summary"), pyr_row_text(row, "anchor"));
    PYR_TRY(add_prose(page, "run-repaint", run, error));
    PYR_TRY(add_prose(page, "run-rules", run, error));
    PYR_TRY(add_prose(page, "run-equals", run, error));
    PYR_TRY(add_distribution(page, row, error));
    PYR_TRY(add_table(page, "run-positions", run, error));
    if (!page->body.skips[CLI_MARKDOWN])
        PYR_TRY(visit_section(page, "run-first-position", run, add_first_position, page, error));
    PYR_TRY(add_table(page, "run-layers", run, error));
    PYR_TRY(add_table(page, "run-estimates", run, error));
    end_fold(page);
    return PYR_OK;
}

/* The group is a value of the column `chapter` in kit/tables.sql. */
static pyr_status add_runs(document *page, const char *group, pyr_error *error) {
    return visit_section(page, "runs-to-open", group, add_run, page, error);
}

static pyr_status add_minor_runs(void *context, const pyr_row *row, pyr_error *error) {
    document *page = context;
    page->body.skips[CLI_MARKDOWN] = true;
    begin_fold(page, pyr_row_text(row, "summary"), NULL);
    PYR_TRY(add_runs(page, "minor", error));
    end_fold(page);
    page->body.skips[CLI_MARKDOWN] = false;
    return PYR_OK;
}

/* ---- Chapters ---- */

static pyr_status add_survey(void *context, const pyr_row *row, pyr_error *error) {
    document *page = context;
    const char *survey = pyr_row_text(row, "survey");
    PYR_TRY(add_prose(page, "survey", survey, error));
    PYR_TRY(add_prose(page, "survey-partial", survey, error));
    if (is_true(row, "is_small")) {
        PYR_TRY(add_survey_chart(page, survey, pyr_row_text(row, "anchor"), error));
        PYR_TRY(add_prose(page, "survey-chart", survey, error));
        return add_table(page, "survey-kinds", survey, error);
    }
    PYR_TRY(add_table(page, "survey-sizes", survey, error));
    PYR_TRY(add_table(page, "survey-kinds", survey, error));
    page->body.skips[CLI_MARKDOWN] = true;
    begin_fold(page, "The other kinds", NULL);
    PYR_TRY(add_table(page, "survey-rest", survey, error));
    end_fold(page);
    page->body.skips[CLI_MARKDOWN] = false;
    return PYR_OK;
}

static pyr_status add_quadrants(void *context, const pyr_row *row, pyr_error *error) {
    document *page = context;
    (void)row;
    PYR_TRY(add_prose(page, "quadrants", NULL, error));
    PYR_TRY(add_quadrant_pictures(page, error));
    PYR_TRY(add_table(page, "chapter-runs", "quadrants", error));
    PYR_TRY(add_runs(page, "quadrants", error));
    return add_table(page, "quadrant-macros", NULL, error);
}

static pyr_status add_contest(document *page, pyr_error *error) {
    PYR_TRY(add_prose(page, "contest", NULL, error));
    PYR_TRY(add_table(page, "contest-repaints", NULL, error));
    return add_table(page, "worst-cases", NULL, error);
}

static pyr_status add_other_puzzles(document *page, pyr_error *error) {
    PYR_TRY(add_prose(page, "other-puzzles", NULL, error));
    PYR_TRY(add_table(page, "chapter-runs", "other", error));
    return add_runs(page, "other", error);
}

static pyr_status add_appendices(document *page, pyr_error *error) {
    PYR_TRY(add_prose(page, "comparison", NULL, error));
    PYR_TRY(add_comparisons(page, error));
    PYR_TRY(add_table(page, "macros", NULL, error));
    PYR_TRY(add_table(page, "counts", NULL, error));
    return add_prose(page, "method", NULL, error);
}

pyr_status add_chapters(document *page, const pyr_list *runs, pyr_error *error) {
    PYR_TRY(make_tables(page, runs, error));
    PYR_TRY(add_opening(page, error));
    PYR_TRY(visit_section(page, "surveys", "swaps", add_survey, page, error));
    PYR_TRY(add_table(page, "records", NULL, error));
    PYR_TRY(add_table(page, "repaints", NULL, error));
    PYR_TRY(visit_section(page, "surveys", "others", add_survey, page, error));
    PYR_TRY(add_contest(page, error));
    PYR_TRY(add_prose(page, "each-run", NULL, error));
    PYR_TRY(add_runs(page, "pyramid", error));
    PYR_TRY(visit_section(page, "minor-runs", NULL, add_minor_runs, page, error));
    PYR_TRY(visit_section(page, "quadrants", NULL, add_quadrants, page, error));
    PYR_TRY(add_other_puzzles(page, error));
    return add_appendices(page, error);
}
