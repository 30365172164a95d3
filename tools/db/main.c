/* pyramid-db: look after a database. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "common/output.h"
#include "common/progress.h"
#include "db/commands.h"
#include "db/export.h"
#include "db/shell.h"

static const char NAME[] = "pyramid-db";

static const double USUAL_HUNT_SECONDS = 60;

static void write_remark(pyr_text *out, const pyr_row *row) {
    const char *alias = pyr_row_text(row, "alias_of");
    const char *cycles = pyr_row_text(row, "repaint_cycles");
    const char *repaint = pyr_row_text(row, "repaint_name");
    if (*alias != '\0')
        pyr_text_printf(out, "  alias of %s", alias);
    else if (*repaint == '\0' && *cycles != '\0')
        pyr_text_printf(out, "  re-paint %s", cycles);
    else if (*repaint != '\0' && strcmp(repaint, pyr_row_text(row, "run")) != 0)
        pyr_text_printf(out, "  re-paint %s", repaint);
}

static pyr_status list_run(void *context, const pyr_row *row, pyr_error *error) {
    static const char format[] = "%-24s %-9s %5s  %-8s %-11s %s";
    program *self = context;
    const char *table = pyr_row_text(row, "table_depth");
    if (self->visited++ == 0)
        pyr_text_printf(&self->out, format, "run", "direction", "depth", "extent", "table depth",
                        "classes in all\n");
    pyr_text_printf(&self->out, format, pyr_row_text(row, "run"), pyr_row_text(row, "direction"),
                    pyr_row_text(row, "depth_searched"),
                    *pyr_row_text(row, "complete") == '1' ? "complete" : "partial",
                    *table != '\0' ? table : "none", pyr_row_text(row, "classes"));
    write_remark(&self->out, row);
    pyr_text_put(&self->out, "\n");
    return cli_emit(&self->out, error);
}

static pyr_status list(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    if (self->arguments.json)
        return export_json(self->handle, "runs", self->found.name, error);
    PYR_TRY(pyr_db_view(self->handle, "runs", self->found.name,
                        &(pyr_row_visitor){.visit = list_run, .context = self}, error));
    cli_note(self->arguments.quiet || self->visited > 0, "%s holds no runs",
             self->arguments.options.database);
    return PYR_OK;
}

static pyr_strings operands_of(const program *self) {
    return (pyr_strings){.items = (const char *const *)self->arguments.operands,
                         .count = self->arguments.operand_count};
}

/* The result of a command that has nothing else to say. */
static pyr_status print_operands(const program *self, const char *key, pyr_error *error) {
    if (!self->arguments.json)
        return PYR_OK;
    json_t *object = json_object();
    json_t *operands = json_array();
    for (size_t i = 0; i < self->arguments.operand_count; i++)
        pyr_json_append(&operands, pyr_json_string(self->arguments.operands[i]));
    pyr_json_set(&object, key, operands);
    return cli_emit_json(object, error);
}

static pyr_status remove_runs(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    if (self->arguments.operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the runs to remove, as in: pyramid-db remove RUN");
    PYR_TRY(pyr_db_remove(self->handle, operands_of(self), error));
    return print_operands(self, "removed", error);
}

static pyr_status merge(void *context, pyr_error *error) {
    program *self = context;
    if (self->arguments.operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the files, as in: pyramid-db merge --db all.db a.db b.db");
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(pyr_db_merge(self->handle, operands_of(self), error));
    return print_operands(self, "merged", error);
}

static pyr_status export(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    static const struct {
        const char *name;
        view_writer *write;
    } formats[] = {
        {"csv", export_csv}, {"json", export_json}, {"latex", export_latex}, {"oeis", export_oeis}};
    const char *format = NULL;
    PYR_TRY(choose_format(&format, self, "csv", error));
    const char *view =
        self->arguments.operand_count > 0 ? self->arguments.operands[0] : "depth_distribution";
    PYR_TRY(pyr_db_check(self->handle, self->found.name, error));
    PYR_TRY(let_view_use_extension(self->handle, view, error));
    for (size_t i = 0; i < PYR_COUNT(formats); i++)
        if (strcmp(format, formats[i].name) == 0)
            return formats[i].write(self->handle, view, self->found.name, error);
    return PYR_FAIL(error, PYR_BAD_INPUT, "the format is csv, json, latex or oeis, not '%.60s'",
                    format);
}

static pyr_status slim(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    struct stat copy;
    if (self->arguments.operand_count == 0 || *self->arguments.operands[0] == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the copy, as in: pyramid-db slim small.db");
    const char *path = self->arguments.operands[0];
    PYR_TRY(pyr_db_slim(self->handle, path, error));
    if (stat(path, &copy) != 0)
        return PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(errno));
    cli_note(self->arguments.quiet, "wrote %s, of %s", path,
             pyr_size_label((double)copy.st_size).text);
    if (!self->arguments.json)
        return PYR_OK;
    json_t *object = json_object();
    pyr_json_set(&object, "file", pyr_json_string(path));
    pyr_json_set(&object, "bytes", pyr_json_number((uint64_t)copy.st_size));
    return cli_emit_json(object, error);
}

static pyr_status shell(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    pyr_close(self->handle);
    self->handle = NULL;
    return become_shell(&self->arguments, self->arguments.operands, self->arguments.operand_count,
                        error);
}

static cli_option run_option(program *self, const char *help) {
    return (cli_option){.name = "run", .value = "RUN", .help = help, .text = &self->run};
}

static cli_option format_option(program *self, const char *help) {
    return (cli_option){.name = "format", .value = "F", .help = help, .text = &self->format};
}

static cli_option max_depth_option(program *self, const char *help) {
    return (cli_option){
        .name = "max-depth", .value = "N", .help = help, .size_number = &self->sampling.max_depth};
}

static cli_option samples_option(program *self, uint64_t least, const char *help) {
    return (cli_option){.name = "samples",
                        .value = "N",
                        .help = help,
                        .given = &self->samples_given,
                        .size_number = &self->sampling.samples,
                        .least = least,
                        .most = 100000000};
}

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option run = run_option(self, "another way to name the run");
    const cli_option seed = {.name = "seed",
                             .value = "N",
                             .help = "chooses the samples (default: 1)",
                             .given = &self->seed_given,
                             .number = &self->sampling.seed};
    const cli_option for_list[] = {run_option(self, "list only this run")};
    const cli_option for_verify[] = {
        {.name = "all",
         .help = "check every state of each table, and not a sample",
         .flag = &self->all},
        samples_option(self, 10, "states to check in each table (default: 100)"),
        seed,
        run};
    const cli_option for_solve[] = {
        {.name = "limit",
         .value = "N",
         .help = "stop once this many positions have solutions",
         .number = &self->wanted.limit,
         .least = 1},
        {.name = "any",
         .help = "finish sooner, by taking any shortest solution and counting none",
         .flag = &self->wanted.any},
        run};
    const cli_option for_estimate[] = {
        samples_option(self, 10, "positions to solve (default: 100)"),
        max_depth_option(self, "estimate all depths past this as one"), seed, run};
    const cli_option for_hunt[] = {
        {.name = "time-limit",
         .value = "SECONDS",
         .help = "end after this long (default: 60)",
         .seconds = &self->time_limit},
        samples_option(self, 1, "end after so many candidates"),
        max_depth_option(self, "end once a position is proven to need more moves"),
        seed,
        run};
    const cli_option for_export[] = {format_option(self, "csv (the default), json, latex or oeis"),
                                     run_option(self, "export only this run")};
    const cli_option for_states[] = {
        {.name = "depth",
         .value = "D",
         .help = "print only this layer",
         .size_number = &self->depth,
         .most = UINT32_MAX},
        max_depth_option(self, "print only the layers up to this one"),
        format_option(self, "text (the default), csv or json"),
        {.name = "scratch",
         .value = "DIR",
         .help = "for what outgrows memory (default: beside the database)",
         .text = &self->arguments.options.scratch},
        run};
    const cli_command commands[] = {
        {.name = "list",
         .usage = "",
         .summary = "list the stored runs",
         .examples = "  pyramid-db list\n",
         CLI_OPTIONS(for_list),
         .act = list},
        {.name = "verify",
         .usage = "[RUN]...",
         .summary = "check the file, counts, checksums, solutions, bounds and tables",
         .examples = "  pyramid-db verify\n",
         CLI_OPTIONS(for_verify),
         .most_operands = SIZE_MAX,
         .act = verify_runs},
        {.name = "solve",
         .usage = "RUN",
         .summary = "find and store solutions for hardest positions that have none",
         .examples = "  pyramid-db solve edge-flip --limit 10\n",
         CLI_OPTIONS(for_solve),
         .most_operands = 1,
         .act = solve_hardest},
        {.name = "estimate",
         .usage = "RUN",
         .summary = "estimate the layers beyond a partial run, by solving samples",
         .examples = "  pyramid-db estimate shift --samples 10 --max-depth 9\n",
         CLI_OPTIONS(for_estimate),
         .most_operands = 1,
         .act = estimate_layers},
        {.name = "hunt",
         .usage = "RUN",
         .summary = "search for deep positions of a partial run, and keep the records",
         .examples = "  pyramid-db hunt shift --max-depth 12\n",
         CLI_OPTIONS(for_hunt),
         .most_operands = 1,
         .act = hunt_positions},
        {.name = "export",
         .usage = "[VIEW]",
         .summary = "write a view (default: depth_distribution) as CSV, JSON, LaTeX or a b-file",
         .examples = "  pyramid-db export hardest --run edge-flip --format json\n",
         CLI_OPTIONS(for_export),
         .most_operands = 1,
         .act = export},
        {.name = "states",
         .usage = "RUN",
         .summary = "print every class of a run, or of some of its layers",
         .examples = "  pyramid-db states edge-flip --depth 11\n",
         CLI_OPTIONS(for_states),
         .most_operands = 1,
         .act = print_states},
        {.name = "shell",
         .usage = "[SQL]...",
         .summary = "start sqlite3 on the database, with the extension loaded",
         .examples = "  pyramid-db shell \"SELECT state FROM pyramid_states('edge-flip', 1)\"\n",
         .most_operands = SIZE_MAX,
         .act = shell},
        {.name = "slim",
         .usage = "FILE",
         .summary = "write a small copy, without the distance tables",
         .examples = "  pyramid-db slim small.db\n",
         .most_operands = 1,
         .act = slim},
        {.name = "merge",
         .usage = "FILE...",
         .summary = "add other databases to this one",
         .examples = "  pyramid-db merge --db all.db small.db\n",
         .most_operands = SIZE_MAX,
         .act = merge},
        {.name = "remove",
         .usage = "RUN...",
         .summary = "remove a name, and the run with its last name",
         .examples = "  pyramid-db remove edge-flip\n",
         .most_operands = SIZE_MAX,
         .act = remove_runs}};
    const cli_command tool = {
        .name = NAME,
        .usage = "COMMAND [OPTION]...\nA RUN is a name, or a re-paint such as '(1,10)'.\n",
        .commands = commands,
        .command_count = PYR_COUNT(commands)};
    return cli_parse(&self->arguments, &tool, argc, argv, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    return self->arguments.answered ? PYR_OK : self->arguments.act(self, error);
}

int main(int argc, char **argv) {
    program self = {.depth = PYR_ANY_DEPTH,
                    .time_limit = USUAL_HUNT_SECONDS,
                    .wanted.limit = UINT64_MAX,
                    .sampling = {.samples = 100, .max_depth = SIZE_MAX, .seed = 1}};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(NAME, status, &error);
}
