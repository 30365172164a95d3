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
#include "store/remove.h"
#include "store/slim.h"

typedef struct program {
    cli_arguments arguments;
    const char *format;
    const char *run;
    size_t depth;
    pyr_sampling sampling;
    bool samples_given;
    double time_limit; /* 0 unless it is given */
    bool all;
    pyr_hardest_wanted wanted;
    char **operands; /* after the command */
    size_t operand_count;
    pyr_handle *handle;
    size_t visited;
    pyr_text out;
    pyr_pool pool;
} program;

static const char NAME[] = "pyramid-db";

static const double USUAL_HUNT_SECONDS = 60;

static const char USAGE[] =
    "COMMAND [OPTION]...\n"
    "  list             the stored runs\n"
    "  verify [RUN]...  check the file, counts, checksums, solutions and tables\n"
    "  merge FILE...    add other databases to this one\n"
    "  remove RUN...    remove a name, and the run with its last name\n"
    "  solve RUN        find and store solutions for hardest positions that have none\n"
    "  estimate RUN     estimate the layers beyond a partial run, by solving samples\n"
    "  hunt RUN         search for deep positions of a partial run, and keep the records\n"
    "  export [VIEW]    write a view (default: depth_distribution) as CSV, JSON, LaTeX or a "
    "b-file\n"
    "  states RUN       print every class of a run, or of one --depth\n"
    "  slim FILE        write a small copy, without the distance tables\n"
    "  shell [SQL]...   start sqlite3 on the database, with the extension loaded\n"
    "A RUN is a name, or a re-paint such as '(1,10)'.\n";

static const char EXAMPLES[] =
    "  pyramid-db list\n"
    "  pyramid-db verify\n"
    "  pyramid-db export hardest --run edge-flip --format json\n"
    "  pyramid-db states edge-flip --depth 11\n"
    "  pyramid-db shell \"SELECT state FROM pyramid_states('edge-flip', 1)\"\n"
    "  pyramid-db slim small.db\n"
    "  pyramid-db remove edge-flip\n";

static pyr_status find_name(const char **name, program *self, const char *given, pyr_error *error) {
    return pyr_name_meant(name, &self->pool, self->handle->store, given, error);
}

/* Of the run that the command is for. */
static pyr_status find_operand(const char **name, program *self, pyr_error *error) {
    *name = self->run;
    if (self->operand_count > 0)
        return find_name(name, self, self->operands[0], error);
    if (self->run == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the run, as in: pyramid-db %s RUN",
                        self->arguments.operands[0]);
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

static pyr_status list(program *self, pyr_error *error) {
    if (self->arguments.json)
        return export_json(self->handle->store, "runs", self->run, error);
    PYR_TRY(pyr_view_visit(self->handle->store, "runs", self->run,
                           &(pyr_row_visitor){.visit = list_run, .context = self}, error));
    cli_note(self->arguments.quiet || self->visited > 0, "%s holds no runs",
             self->handle->database);
    return PYR_OK;
}

static pyr_status verify(program *self, pyr_error *error) {
    const pyr_verify_options options = {.all = self->all,
                                        .samples = self->sampling.samples,
                                        .seed = self->sampling.seed,
                                        .resources = self->handle->resources};
    pyr_store *store = self->handle->store;
    const char **names = NULL;
    if (self->operand_count == 0)
        return verify_runs(store, &self->run, self->run != NULL, &options, &self->arguments, error);
    PYR_TAKE(names, &self->pool, self->operand_count, error);
    for (size_t i = 0; i < self->operand_count; i++)
        PYR_TRY(find_name(&names[i], self, self->operands[i], error));
    return verify_runs(store, names, self->operand_count, &options, &self->arguments, error);
}

static pyr_status remove_runs(program *self, pyr_error *error) {
    if (self->operand_count == 0 || self->run != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the runs to remove, as in: pyramid-db remove RUN");
    return pyr_store_remove(self->handle->store, self->operands, self->operand_count, error);
}

static pyr_status merge(program *self, pyr_error *error) {
    if (self->operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the files, as in: pyramid-db merge --db all.db a.db b.db");
    return pyr_merge(self->handle->database, self->operands, self->operand_count,
                     &self->handle->resources, error);
}

static const char *format_or(const program *self, const char *usual) {
    if (self->format != NULL)
        return self->format;
    return self->arguments.json ? "json" : usual;
}

static pyr_status export(program *self, pyr_error *error) {
    static const struct {
        const char *name;
        view_writer *write;
    } formats[] = {
        {"csv", export_csv}, {"json", export_json}, {"latex", export_latex}, {"oeis", export_oeis}};
    const char *format = format_or(self, "csv");
    const char *view = self->operand_count > 0 ? self->operands[0] : "depth_distribution";
    for (size_t i = 0; i < PYR_COUNT(formats); i++)
        if (strcmp(format, formats[i].name) == 0)
            return formats[i].write(self->handle->store, view, self->run, error);
    return PYR_FAIL(error, PYR_BAD_INPUT, "the format is csv, json, latex or oeis, not '%.60s'",
                    format);
}

static pyr_status estimate(program *self, pyr_error *error) {
    const char *name = NULL;
    PYR_TRY(find_operand(&name, self, error));
    return estimate_run(self->handle, name, &self->sampling, self->arguments.json, error);
}

static pyr_status hunt(program *self, pyr_error *error) {
    const pyr_hunt request = {.candidates =
                                  self->samples_given ? self->sampling.samples : UINT64_MAX,
                              .max_depth = self->sampling.max_depth,
                              .seed = self->sampling.seed};
    const double seconds = self->time_limit != 0 ? self->time_limit : USUAL_HUNT_SECONDS;
    const char *name = NULL;
    const char *shown = NULL;
    PYR_TRY(find_operand_to_show(&name, &shown, self, error));
    return hunt_run(self->handle, name, shown, &request, seconds, self->arguments.json, error);
}

static pyr_status solve(program *self, pyr_error *error) {
    const char *name = NULL;
    const char *shown = NULL;
    PYR_TRY(find_operand_to_show(&name, &shown, self, error));
    return solve_run(self->handle, name, shown, &self->wanted, self->arguments.json, error);
}

static pyr_status states(program *self, pyr_error *error) {
    states_request request = {.depth = self->depth, .format = format_or(self, "text")};
    PYR_TRY(find_operand(&request.run, self, error));
    return print_states(self->handle, &request, error);
}

static pyr_status slim(program *self, pyr_error *error) {
    struct stat copy;
    if (self->operand_count == 0 || *self->operands[0] == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the copy, as in: pyramid-db slim small.db");
    if (self->run != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "slim copies every run, and takes no --run");
    const char *path = self->operands[0];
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

static pyr_status shell(program *self, pyr_error *error) {
    pyr_close(self->handle);
    self->handle = NULL;
    return become_shell(&self->arguments, self->operands, self->operand_count, error);
}

static const struct command {
    const char *name;
    pyr_status (*act)(program *self, pyr_error *error);
    size_t most_operands; /* the command is one */
    bool may_create;      /* the database */
} COMMANDS[] = {{.name = "list", .act = list, .most_operands = 1},
                {.name = "verify", .act = verify, .most_operands = SIZE_MAX},
                {.name = "merge", .act = merge, .most_operands = SIZE_MAX, .may_create = true},
                {.name = "remove", .act = remove_runs, .most_operands = SIZE_MAX},
                {.name = "solve", .act = solve, .most_operands = 2},
                {.name = "estimate", .act = estimate, .most_operands = 2},
                {.name = "hunt", .act = hunt, .most_operands = 2},
                {.name = "export", .act = export, .most_operands = 2},
                {.name = "states", .act = states, .most_operands = 2},
                {.name = "slim", .act = slim, .most_operands = 2},
                {.name = "shell", .act = shell, .most_operands = SIZE_MAX}};

static pyr_status perform(program *self, const struct command *command, pyr_error *error) {
    self->operands = self->arguments.operands + 1;
    self->operand_count = self->arguments.operand_count - 1;
    PYR_TRY(cli_expect_operands(&self->arguments, command->most_operands, error));
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    if (!command->may_create)
        PYR_TRY(pyr_handle_open_store(self->handle, PYR_REQUIRED, error));
    if (self->run != NULL && !command->may_create && command->act != remove_runs)
        PYR_TRY(find_name(&self->run, self, self->run, error));
    if (self->depth != PYR_ANY_DEPTH && command->act != states)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--depth is only for the command states");
    if (self->time_limit != 0 && command->act != hunt)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--time-limit is only for the command hunt");
    if ((self->wanted.any || self->wanted.limit != UINT64_MAX) && command->act != solve)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--any and --limit are only for the command solve");
    return command->act(self, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {
        {.name = "format",
         .value = "F",
         .help =
             "of an export: csv (the default), json, latex or oeis; of states: text, csv or json",
         .text = &self->format},
        {.name = "run",
         .value = "RUN",
         .help = "list, verify or export this run only",
         .text = &self->run},
        {.name = "depth",
         .value = "D",
         .help = "print the states of this layer only",
         .number = &self->depth,
         .most = UINT32_MAX},
        {.name = "scratch",
         .value = "DIR",
         .help = "for states that outgrow memory (default: beside the database)",
         .text = &self->arguments.options.scratch},
        {.name = "all",
         .help = "verify every state of each table, and not a sample",
         .flag = &self->all},
        {.name = "samples",
         .value = "N",
         .help = "states to verify, or to solve for an estimate (default: 100); candidates to hunt",
         .given = &self->samples_given,
         .number = &self->sampling.samples,
         .least = 10,
         .most = 100000000},
        {.name = "max-depth",
         .value = "N",
         .help = "estimate all depths past this as one; end a hunt once it is past this",
         .number = &self->sampling.max_depth},
        {.name = "time-limit",
         .value = "SECONDS",
         .help = "end a hunt after this long (default: 60)",
         .seconds = &self->time_limit},
        {.name = "limit",
         .value = "N",
         .help = "solve hardest positions only until this many have solutions",
         .number = &self->wanted.limit,
         .least = 1},
        {.name = "any",
         .help = "solve them sooner, by taking any shortest solution and counting none",
         .flag = &self->wanted.any},
        {.name = "seed",
         .value = "N",
         .help = "chooses the samples (default: 1)",
         .number = &self->sampling.seed}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;

    for (size_t i = 0; self->arguments.operand_count > 0 && i < PYR_COUNT(COMMANDS); i++)
        if (strcmp(self->arguments.operands[0], COMMANDS[i].name) == 0)
            return perform(self, &COMMANDS[i], error);
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "give a command: list, verify, merge, remove, solve, estimate, hunt, export, "
                    "states, slim or shell; see --help");
}

int main(int argc, char **argv) {
    program self = {.depth = PYR_ANY_DEPTH,
                    .wanted.limit = UINT64_MAX,
                    .sampling = {.samples = 100, .max_depth = SIZE_MAX, .seed = 1}};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(NAME, status, &error);
}
