/* pyramid-db: look after a database. */
#include <inttypes.h>

#include "base/number.h"
#include "common/options.h"
#include "common/output.h"
#include "db/estimate.h"
#include "db/export.h"
#include "db/merge.h"
#include "store/remove.h"
#include "store/run.h"
#include "store/verify.h"

typedef struct program {
    cli_arguments arguments;
    const char *format;
    const char *run;
    estimate_request sampling;
    bool all;
    char **operands; /* after the command */
    size_t operand_count;
    pyr_store *store;
    size_t visited;
    size_t faults;
    pyr_text out;
} program;

static const char NAME[] = "pyramid-db";

static const char USAGE[] =
    "COMMAND [OPTION]...\n"
    "  list             the stored runs\n"
    "  verify [RUN]...  check the file, counts, checksums, solutions and tables\n"
    "  merge FILE...    add other databases to this one\n"
    "  remove RUN...    remove a name, and the run with its last name\n"
    "  estimate RUN     estimate the layers beyond a partial run, by solving samples\n"
    "  export [VIEW]    write a view (default: depth_distribution) as CSV or JSON\n";

static const char EXAMPLES[] = "  pyramid-db list\n"
                               "  pyramid-db verify\n"
                               "  pyramid-db export hardest --run edge-flip --format json\n"
                               "  pyramid-db remove edge-flip\n";

static pyr_status list_run(void *context, const pyr_row *row, pyr_error *error) {
    static const char format[] = "%-24s %-9s %5s  %-8s %-11s %s%s%s\n";
    program *self = context;
    const char *alias = pyr_row_text(row, "alias_of");
    const char *table = pyr_row_text(row, "table_depth");
    if (self->visited++ == 0)
        pyr_text_printf(&self->out, format, "run", "direction", "depth", "extent", "table depth",
                        "classes in all", "", "");
    pyr_text_printf(&self->out, format, pyr_row_text(row, "run"), pyr_row_text(row, "direction"),
                    pyr_row_text(row, "depth_searched"),
                    *pyr_row_text(row, "complete") == '1' ? "complete" : "partial",
                    *table != '\0' ? table : "none", pyr_row_text(row, "classes"),
                    *alias != '\0' ? "  alias of " : "", alias);
    return cli_emit(&self->out, error);
}

static pyr_status list(program *self, pyr_error *error) {
    if (self->arguments.json)
        return export_view(self->store, "runs", self->run, true, error);
    PYR_TRY(pyr_view_visit(self->store, "runs", self->run,
                           &(pyr_row_visitor){.head = NULL, .visit = list_run, .context = self},
                           error));
    cli_note(self->arguments.quiet || self->visited > 0, "%s holds no runs",
             self->arguments.database);
    return PYR_OK;
}

static pyr_status verify_named(program *self, const char *name, pyr_error *error) {
    pyr_verified checked;
    const pyr_status status =
        pyr_verify_run(&checked, self->store, name,
                       &(pyr_verify_options){.all = self->all,
                                             .samples = self->sampling.samples,
                                             .seed = self->sampling.seed,
                                             .resources = self->arguments.resources},
                       error);
    if (status != PYR_OK && status != PYR_DAMAGED)
        return status;
    self->faults += status != PYR_OK;
    cli_note(status == PYR_OK, "%s: run %s: %s", NAME, name, error->message);
    if (self->arguments.json) {
        pyr_text_put(&self->out, self->visited++ == 0 ? "[{" : ",\n {");
        cli_json_string(&self->out, "run", name);
        cli_json_bool(&self->out, "ok", status == PYR_OK);
        cli_json_string(&self->out, "fault", status == PYR_OK ? NULL : error->message);
        pyr_text_put(&self->out, "}");
    } else if (status == PYR_OK) {
        pyr_text_printf(&self->out,
                        "%s: ok (%zu layers, %s of table, %zu positions, %zu solutions, %" PRIu64
                        " states)\n",
                        name, checked.layers, pyr_size_label((double)checked.table_bytes).text,
                        checked.instances, checked.solutions, checked.states);
    } else {
        pyr_text_printf(&self->out, "%s: damaged\n", name);
    }
    return cli_emit(&self->out, error);
}

static pyr_status verify_row(void *context, const pyr_row *row, pyr_error *error) {
    return *pyr_row_text(row, "alias_of") != '\0'
               ? PYR_OK
               : verify_named(context, pyr_row_text(row, "run"), error);
}

static pyr_status verify(program *self, pyr_error *error) {
    for (size_t i = 0; i < self->operand_count; i++)
        PYR_TRY(verify_named(self, self->operands[i], error));
    if (self->operand_count == 0)
        PYR_TRY(pyr_view_visit(
            self->store, "runs", self->run,
            &(pyr_row_visitor){.head = NULL, .visit = verify_row, .context = self}, error));
    if (self->arguments.json)
        pyr_text_put(&self->out, self->visited == 0 ? "[]\n" : "]\n");
    PYR_TRY(cli_emit(&self->out, error));
    if (self->faults > 0)
        return PYR_FAIL(error, PYR_DAMAGED, "%s has %zu damaged run%s", self->arguments.database,
                        self->faults, self->faults == 1 ? "" : "s");
    return self->operand_count == 0 && self->run == NULL ? pyr_verify_file(self->store, error)
                                                         : PYR_OK;
}

static pyr_status remove_runs(program *self, pyr_error *error) {
    if (self->operand_count == 0 || self->run != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the runs to remove, as in: pyramid-db remove RUN");
    for (size_t i = 0; i < self->operand_count; i++) {
        int64_t id = 0;
        PYR_TRY(pyr_run_require(&id, self->store, self->operands[i], error));
    }
    for (size_t i = 0; i < self->operand_count; i++) {
        bool whole = false;
        PYR_TRY(pyr_store_remove(&whole, self->store, self->operands[i], error));
        cli_note(self->arguments.quiet, "removed %s%s", self->operands[i],
                 whole ? "" : "; the run stays, under another name");
    }
    return PYR_OK;
}

static pyr_status export(program *self, pyr_error *error) {
    const char *format = self->format != NULL   ? self->format
                         : self->arguments.json ? "json"
                                                : "csv";
    if (strcmp(format, "csv") != 0 && strcmp(format, "json") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the format is csv or json, not '%.60s'", format);
    return export_view(self->store,
                       self->operand_count > 0 ? self->operands[0] : "depth_distribution",
                       self->run, strcmp(format, "json") == 0, error);
}

static pyr_status estimate(program *self, pyr_error *error) {
    if (self->operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the run, as in: pyramid-db estimate RUN");
    return estimate_run(self->store, self->operands[0], &self->sampling, &self->arguments, error);
}

static const struct command {
    const char *name;
    pyr_status (*act)(program *self, pyr_error *error);
    pyr_access access;
    size_t most_operands; /* the command is one */
} COMMANDS[] = {{"list", list, PYR_READ, 1},
                {"verify", verify, PYR_READ, SIZE_MAX},
                {"remove", remove_runs, PYR_WRITE, SIZE_MAX},
                {"estimate", estimate, PYR_READ, 2},
                {"export", export, PYR_READ, 2}};

static pyr_status perform(program *self, const struct command *command, pyr_error *error) {
    self->operands = self->arguments.operands + 1;
    self->operand_count = self->arguments.operand_count - 1;
    PYR_TRY(cli_expect_operands(&self->arguments, command->most_operands, error));
    PYR_TRY(pyr_store_require(&self->store, self->arguments.database, command->access, error));
    return command->act(self, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {
        {.name = "format",
         .value = "F",
         .help = "of an export: csv (the default) or json",
         .text = &self->format},
        {.name = "run",
         .value = "RUN",
         .help = "list, verify or export this run only",
         .text = &self->run},
        {.name = "all",
         .value = NULL,
         .help = "verify every state of each table, and not a sample",
         .flag = &self->all},
        {.name = "samples",
         .value = "N",
         .help = "states to verify, or to solve for an estimate (default: 100)",
         .number = &self->sampling.samples,
         .least = 10,
         .most = 100000000},
        {.name = "max-depth",
         .value = "N",
         .help = "estimate all depths past this as one",
         .number = &self->sampling.max_depth},
        {.name = "seed",
         .value = "N",
         .help = "chooses the samples (default: 1)",
         .number = &self->sampling.seed}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .groups = CLI_DATABASE | CLI_RESOURCES,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    if (self->arguments.operand_count > 0 && strcmp(self->arguments.operands[0], "merge") == 0)
        return merge_files(self->arguments.operands + 1, self->arguments.operand_count - 1,
                           &self->arguments, error);
    for (size_t i = 0; self->arguments.operand_count > 0 && i < PYR_COUNT(COMMANDS); i++)
        if (strcmp(self->arguments.operands[0], COMMANDS[i].name) == 0)
            return perform(self, &COMMANDS[i], error);
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "give a command: list, verify, merge, remove, estimate or export; see --help");
}

int main(int argc, char **argv) {
    program self = {.sampling = {.samples = 100, .max_depth = SIZE_MAX, .seed = 1}};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_store_close(self.store);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
