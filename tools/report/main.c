/* pyramid-report: pages and plots from a database. */
#include "base/input.h"
#include "common/options.h"
#include "common/output.h"
#include "report/report.h"

/* These are in kit/tables.sql. */
static pyr_status make_tables(document *page, const pyr_list *runs, pyr_error *error) {
    static const char *const steps[] = {"make-layers",    "index-layers",   "make-kinds",
                                        "make-own",       "make-shown",     "index-shown",
                                        "make-positions", "index-positions"};
    PYR_TRY(visit_section(page, "make-chosen", NULL, NULL, NULL, error));
    for (size_t i = 0; i < runs->count; i++)
        PYR_TRY(visit_section(page, "choose", pyr_string_at(runs, i), NULL, NULL, error));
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
    static const char *const findings[] = {"deepest-bound", "swaps-census", "deepest",
                                           "turns-alone",   "largest",      "typical-bound",
                                           "contest-worst", "other-puzzle", "extent"};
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
    if (*pyr_row_text(row, "is_small") == '1') {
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

static pyr_status add_appendices(document *page, pyr_error *error) {
    PYR_TRY(add_prose(page, "comparison", NULL, error));
    PYR_TRY(add_comparisons(page, error));
    PYR_TRY(add_table(page, "macros", NULL, error));
    PYR_TRY(add_table(page, "counts", NULL, error));
    return add_prose(page, "method", NULL, error);
}

/* Adds all that comes after the title, for the runs with these names, or for every run if the list
 * is empty. It makes temporary tables, so it can be called once for a store. */
static pyr_status add_chapters(document *page, const pyr_list *runs, pyr_error *error) {
    PYR_TRY(make_tables(page, runs, error));
    PYR_TRY(add_opening(page, error));
    PYR_TRY(visit_section(page, "surveys", "swaps", add_survey, page, error));
    PYR_TRY(add_table(page, "records", NULL, error));
    PYR_TRY(add_table(page, "repaints", NULL, error));
    PYR_TRY(visit_section(page, "surveys", "others", add_survey, page, error));
    PYR_TRY(add_prose(page, "contest", NULL, error));
    PYR_TRY(add_table(page, "contest-repaints", NULL, error));
    PYR_TRY(add_table(page, "worst-cases", NULL, error));
    PYR_TRY(add_prose(page, "each-run", NULL, error));
    PYR_TRY(add_runs(page, "pyramid", error));
    PYR_TRY(visit_section(page, "minor-runs", NULL, add_minor_runs, page, error));
    PYR_TRY(visit_section(page, "quadrants", NULL, add_quadrants, page, error));
    PYR_TRY(add_prose(page, "other-puzzles", NULL, error));
    PYR_TRY(add_table(page, "chapter-runs", "other", error));
    PYR_TRY(add_runs(page, "other", error));
    return add_appendices(page, error);
}

/* ---- The command ---- */

static const char NAME[] = "pyramid-report";

typedef struct program {
    cli_arguments arguments;
    const char *out;
    const char *title;
    pyr_list runs; /* of strings */

    cli_folder folder;
    document page;

} program;

static pyr_status write_report(void *context, pyr_error *error) {
    program *self = context;
    document *page = &self->page;
    for (size_t i = 0; i < self->runs.count; i++) {
        const char **run = pyr_list_at(&self->runs, i);
        pyr_run_name found;
        PYR_TRY(pyr_db_find_run(&found, page->handle, *run, error));
        *run = found.name;
        PYR_TRY(pyr_db_check(page->handle, *run, error));
    }
    if (self->runs.count == 0)
        PYR_TRY(pyr_db_check(page->handle, NULL, error));
    begin_document(page, self->title);
    PYR_TRY(add_chapters(page, &self->runs, error));
    return end_document(page, error);
}

static pyr_status act(void *context, pyr_error *error) {
    program *self = context;

    PYR_TRY(pyr_check_name(self->title, error));
    PYR_TRY(cli_open(&self->page.handle, &self->arguments, error));
    PYR_TRY(pyr_db_open(self->page.handle, error));
    PYR_TRY(pyr_open(&self->page.pyramid, NULL, NULL, error));
    PYR_TRY(cli_folder_open(&self->folder, self->out, error));
    PYR_TRY(pyr_db_snapshot(self->page.handle, write_report, self, error));
    PYR_TRY(cli_folder_write(&self->folder, error));
    cli_note(self->arguments.quiet, "wrote index.html and README.md in %s", self->out);
    if (!self->arguments.json)
        return PYR_OK;
    return cli_emit_json(json_pack("{s:o}", "folder", pyr_json_string(self->out)), error);
}

int main(int argc, char **argv) {
    program self = {.out = "report",
                    .title = "Pyramid atlas",
                    .runs = pyr_list_of(sizeof(const char *)),
                    .page.folder = &self.folder};
    const cli_option options[] = {{"out", .text = &self.out},
                                  {"run", .texts = &self.runs},
                                  {"title", .text = &self.title},
                                  {0}};
    const cli_command command = {.act = act};
    const cli_tool tool = {NAME, &self, options, &command, 1};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    pyr_close(self.page.handle);
    pyr_close(self.page.pyramid);
    clear_document(&self.page);
    cli_folder_clear(&self.folder);
    pyr_list_clear(&self.runs);

    return cli_finish(NAME, status, &error);
}
