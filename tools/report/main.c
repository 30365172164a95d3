/* pyramid-report: pages and plots from a database. */
#include "base/input.h"
#include "common/options.h"
#include "common/output.h"
#include "report/figures.h"

static const char NAME[] = "pyramid-report";

static const char USAGE[] =
    "[OPTION]...\n"
    "Writes a database as one self-contained page, index.html, and as README.md with SVG.\n"
    "The same results give the same bytes.\n";

static const char EXAMPLES[] = "  pyramid-report --out report\n";

typedef struct program {
    cli_arguments arguments;
    const char *out;
    const char *title;
    pyr_handle *handle;
    cli_folder folder;
    document page;
} program;

static pyr_status add_run(void *context, const pyr_row *row, pyr_error *error) {
    document *page = context;
    const char *run = pyr_row_text(row, "run");
    begin_fold(page, pyr_row_text(row, "summary"));
    add_paragraph(page, pyr_row_text(row, "rules"));
    PYR_TRY(add_distribution(page, run, pyr_row_text(row, "label"), error));
    PYR_TRY(add_section(page, "layers", run, error));
    PYR_TRY(add_section(page, "estimates", run, error));
    PYR_TRY(add_section(page, "positions", run, error));
    PYR_TRY(add_nets(page, run, error));
    end_fold(page);
    return PYR_OK;
}

static pyr_status write_report(void *context, pyr_error *error) {
    static const char *const sections[] = {"findings", "complete", "contest",
                                           "classes",  "partial",  "records"};
    static const char *const appendices[] = {"counts", "kinds", "macros", "worst"};
    program *self = context;
    document *page = &self->page;
    begin_document(page, self->title);
    for (size_t i = 0; i < PYR_COUNT(sections); i++)
        PYR_TRY(add_section(page, sections[i], NULL, error));
    PYR_TRY(add_comparisons(page, error));
    add_heading(page, 2, "Each run");
    PYR_TRY(visit_section(page, "featured", NULL,
                          &(pyr_row_visitor){.visit = add_run, .context = page}, error));
    for (size_t i = 0; i < PYR_COUNT(appendices); i++)
        PYR_TRY(add_section(page, appendices[i], NULL, error));
    return end_document(page, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {{.name = "out",
                                   .value = "DIR",
                                   .help = "the folder to write (default: report)",
                                   .text = &self->out},
                                  {.name = "title",
                                   .value = "TEXT",
                                   .help = "the heading (default: Pyramid atlas)",
                                   .text = &self->title}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(cli_expect_operands(&self->arguments, 0, error));
    PYR_TRY(pyr_check_name(self->title, error));
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(pyr_handle_open_store(self->handle, PYR_REQUIRED, error));
    self->page.store = self->handle->store;
    PYR_TRY(cli_folder_open(&self->folder, self->out, error));
    PYR_TRY(pyr_store_snapshot(self->page.store, write_report, self, error));
    PYR_TRY(cli_folder_write(&self->folder, error));
    cli_note(self->arguments.quiet, "wrote index.html and README.md in %s", self->out);
    return PYR_OK;
}

int main(int argc, char **argv) {
    program self = {.out = "report", .title = "Pyramid atlas", .page.folder = &self.folder};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.handle);
    pyr_text_clear(&self.page.html);
    pyr_text_clear(&self.page.markdown);
    pyr_text_clear(&self.page.picture);
    cli_folder_clear(&self.folder);
    return cli_finish(NAME, status, &error);
}
