/* pyramid-db: look after a database. */
#include <errno.h>
#include <sys/stat.h>

#include "base/number.h"
#include "common/options.h"
#include "common/output.h"
#include "db/estimate.h"
#include "db/export.h"
#include "db/hunt.h"
#include "db/shell.h"
#include "db/solve.h"
#include "db/states.h"
#include "db/verify.h"
#include "store/merge.h"
#include "store/naming.h"
#include "store/proofs.h"
#include "store/remove.h"
#include "store/slim.h"

typedef struct program {
    cli_arguments arguments;
    const char *format;
    const char *run;
    size_t depth;
    pyr_sampling sampling;
    bool samples_given;
    bool seed_given;
    double time_limit;
    bool all;
    pyr_hardest_wanted wanted;
    pyr_handle *handle;
    size_t visited;
    pyr_text out;
    pyr_pool pool;
} program;

static const char NAME[] = "pyramid-db";

static const double USUAL_HUNT_SECONDS = 60;

static pyr_status find_name(const char **name, program *self, const char *given, pyr_error *error) {
    return pyr_name_meant(name, &self->pool, self->handle->store, given, error);
}

/* Opens the database, which must be there, and finds the run that --run means. */
static pyr_status open_database(program *self, pyr_error *error) {
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(pyr_handle_open_store(self->handle, PYR_REQUIRED, error));
    return self->run != NULL ? find_name(&self->run, self, self->run, error) : PYR_OK;
}

static pyr_status refuse_two_runs(const program *self, pyr_error *error) {
    if (self->arguments.operand_count > 0 && self->run != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the run once, with or without --run");
    return PYR_OK;
}

/* Opens the database, and gives the name of the run that the command is for. */
static pyr_status find_operand(const char **name, program *self, pyr_error *error) {
    PYR_TRY(refuse_two_runs(self, error));
    PYR_TRY(open_database(self, error));
    *name = self->run;
    if (self->arguments.operand_count > 0)
        return find_name(name, self, self->arguments.operands[0], error);
    if (self->run == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the run, as in the examples of --help");
    return PYR_OK;
}

/* The same, with what to call the run in the result: its name in JSON, and otherwise its label. */
static pyr_status find_operand_to_show(const char **name, const char **shown, program *self,
                                       pyr_error *error) {
    PYR_TRY(find_operand(name, self, error));
    *shown = *name;
    if (self->arguments.json)
        return PYR_OK;
    return pyr_label_of_name(shown, &self->pool, self->handle->store, *name, error);
}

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
        return export_json(self->handle->store, "runs", self->run, error);
    PYR_TRY(pyr_view_visit(self->handle->store, "runs", self->run,
                           &(pyr_row_visitor){.visit = list_run, .context = self}, error));
    cli_note(self->arguments.quiet || self->visited > 0, "%s holds no runs",
             self->handle->database);
    return PYR_OK;
}

static pyr_status verify(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    PYR_TRY(refuse_two_runs(self, error));
    if (self->all && (self->samples_given || self->seed_given))
        return PYR_FAIL(error, PYR_BAD_INPUT, "--all does not go with --samples or --seed");
    const pyr_verify_options options = {.all = self->all,
                                        .samples = self->sampling.samples,
                                        .seed = self->sampling.seed,
                                        .resources = self->handle->resources};
    pyr_store *store = self->handle->store;
    const char **names = NULL;
    if (self->arguments.operand_count == 0)
        return verify_runs(store, &self->run, self->run != NULL, &options, &self->arguments, error);
    PYR_TAKE(names, &self->pool, self->arguments.operand_count, error);
    for (size_t i = 0; i < self->arguments.operand_count; i++)
        PYR_TRY(find_name(&names[i], self, self->arguments.operands[i], error));
    return verify_runs(store, names, self->arguments.operand_count, &options, &self->arguments,
                       error);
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
    PYR_TRY(pyr_store_remove(self->handle->store, self->arguments.operands,
                             self->arguments.operand_count, error));
    return print_operands(self, "removed", error);
}

static pyr_status merge(void *context, pyr_error *error) {
    program *self = context;
    if (self->arguments.operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the files, as in: pyramid-db merge --db all.db a.db b.db");
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(pyr_merge(self->handle->database, self->arguments.operands,
                      self->arguments.operand_count, &self->handle->resources, error));
    return print_operands(self, "merged", error);
}

static pyr_status choose_format(const char **format, const program *self, const char *usual,
                                pyr_error *error) {
    if (self->arguments.json && self->format != NULL && strcmp(self->format, "json") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give only one of --json and --format");
    if (self->format != NULL)
        *format = self->format;
    else
        *format = self->arguments.json ? "json" : usual;
    return PYR_OK;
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
    PYR_TRY(pyr_store_check_runs(self->handle->store, self->run, error));
    PYR_TRY(let_view_use_extension(self->handle->store, view, error));
    for (size_t i = 0; i < PYR_COUNT(formats); i++)
        if (strcmp(format, formats[i].name) == 0)
            return formats[i].write(self->handle->store, view, self->run, error);
    return PYR_FAIL(error, PYR_BAD_INPUT, "the format is csv, json, latex or oeis, not '%.60s'",
                    format);
}

static pyr_status estimate(void *context, pyr_error *error) {
    program *self = context;
    const char *name = NULL;
    PYR_TRY(find_operand(&name, self, error));
    return estimate_run(self->handle, name, &self->sampling, self->arguments.json, error);
}

static pyr_status hunt(void *context, pyr_error *error) {
    program *self = context;
    const pyr_hunt request = {.candidates =
                                  self->samples_given ? self->sampling.samples : UINT64_MAX,
                              .max_depth = self->sampling.max_depth,
                              .seed = self->sampling.seed};
    const char *name = NULL;
    const char *shown = NULL;
    PYR_TRY(find_operand_to_show(&name, &shown, self, error));
    return hunt_run(self->handle, name, shown, &request, self->time_limit, self->arguments.json,
                    error);
}

static pyr_status solve(void *context, pyr_error *error) {
    program *self = context;
    const char *name = NULL;
    const char *shown = NULL;
    PYR_TRY(find_operand_to_show(&name, &shown, self, error));
    return solve_run(self->handle, name, shown, &self->wanted, self->arguments.json, error);
}

static pyr_status states(void *context, pyr_error *error) {
    program *self = context;
    states_request request = {.last_depth = self->sampling.max_depth};
    if (self->depth != PYR_ANY_DEPTH && request.last_depth != PYR_ANY_DEPTH)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give only one of --depth and --max-depth");
    if (self->depth != PYR_ANY_DEPTH)
        request.first_depth = request.last_depth = self->depth;
    PYR_TRY(choose_format(&request.format, self, "text", error));
    PYR_TRY(find_operand(&request.run, self, error));
    return print_states(self->handle, &request, error);
}

static pyr_status slim(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    struct stat copy;
    if (self->arguments.operand_count == 0 || *self->arguments.operands[0] == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the copy, as in: pyramid-db slim small.db");
    const char *path = self->arguments.operands[0];
    PYR_TRY(pyr_store_slim(self->handle->store, path, error));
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
         .act = verify},
        {.name = "solve",
         .usage = "RUN",
         .summary = "find and store solutions for hardest positions that have none",
         .examples = "  pyramid-db solve edge-flip --limit 10\n",
         CLI_OPTIONS(for_solve),
         .most_operands = 1,
         .act = solve},
        {.name = "estimate",
         .usage = "RUN",
         .summary = "estimate the layers beyond a partial run, by solving samples",
         .examples = "  pyramid-db estimate shift --samples 10 --max-depth 9\n",
         CLI_OPTIONS(for_estimate),
         .most_operands = 1,
         .act = estimate},
        {.name = "hunt",
         .usage = "RUN",
         .summary = "search for deep positions of a partial run, and keep the records",
         .examples = "  pyramid-db hunt shift --max-depth 12\n",
         CLI_OPTIONS(for_hunt),
         .most_operands = 1,
         .act = hunt},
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
         .act = states},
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
