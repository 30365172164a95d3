/* pyramid-report: pages and plots from a database. */
#include "base/input.h"
#include "common/options.h"
#include "common/output.h"
#include "common/progress.h"
#include "report/chapters.h"

static const char NAME[] = "pyramid-report";

static const char USAGE[] =
    "[OPTION]...\n"
    "Writes a database as one self-contained page, index.html, and as README.md with SVG.\n"
    "The same results give the same bytes.\n";

static const char EXAMPLES[] =
    "  pyramid-report --out report\n"
    "  pyramid-report --out flip --run edge-flip --title 'One edge flipped'\n";

typedef struct program {
    cli_arguments arguments;
    const char *out;
    const char *title;
    pyr_list runs; /* of strings */

    cli_folder folder;
    document page;

} program;

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {
        {.name = "out",
         .value = "DIR",
         .help = "the folder to write (default: report)",
         .text = &self->out},
        {.name = "run",
         .value = "RUN",
         .help = "report only this run, by its name or re-paint; may be given several times",
         .texts = &self->runs},
        {.name = "title",
         .value = "TEXT",
         .help = "the heading (default: Pyramid atlas)",
         .text = &self->title}};
    const cli_command tool = {
        .name = NAME, .usage = USAGE, .examples = EXAMPLES, CLI_OPTIONS(options)};
    return cli_parse(&self->arguments, &tool, argc, argv, error);
}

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

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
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
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.page.handle);
    pyr_close(self.page.pyramid);
    clear_document(&self.page);
    cli_folder_clear(&self.folder);
    pyr_list_clear(&self.runs);

    return cli_finish(NAME, status, &error);
}
