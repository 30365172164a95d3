/* pyramid-db: look after a database. */
#include <inttypes.h>

#include "base/number.h"
#include "common/options.h"
#include "common/output.h"
#include "db/estimate.h"
#include "db/export.h"
#include "db/solve.h"
#include "store/merge.h"
#include "store/remove.h"
#include "store/run.h"
#include "store/verify.h"

typedef struct program {
    cli_arguments arguments;
    const char *format;
    const char *run;
    pyr_sampling sampling;
    bool all;
    char **operands; /* after the command */
    size_t operand_count;
    pyr_handle *handle;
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
    "  solve RUN        find and store solutions for hardest positions that have none\n"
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
        return export_view(self->handle->store, "runs", self->run, true, error);
    PYR_TRY(pyr_view_visit(self->handle->store, "runs", self->run,
                           &(pyr_row_visitor){.visit = list_run, .context = self}, error));
    cli_note(self->arguments.quiet || self->visited > 0, "%s holds no runs",
             self->handle->database);
    return PYR_OK;
}

static pyr_status print_verdict(program *self, const char *name, const pyr_verified *checked,
                                const char *fault, pyr_error *error) {
    if (self->arguments.json) {
        json_t *object = json_object();
        pyr_json_set(&object, "run", pyr_json_string(name));
        pyr_json_set(&object, "ok", json_boolean(fault == NULL));
        pyr_json_set(&object, "fault", pyr_json_string(fault));
        pyr_json_set(&object, "states_checked", pyr_json_number(checked->states));
        pyr_json_set(&object, "layers_recounted", pyr_json_number(checked->recounted));
        return cli_emit_item(&self->visited, object, error);
    }
    if (fault != NULL)
        pyr_text_printf(&self->out, "%s: damaged\n", name);
    else
        pyr_text_printf(&self->out,
                        "%s: ok (%zu layers, %s of table, %zu positions, %zu solutions, %" PRIu64
                        " states)\n",
                        name, checked->layers, pyr_size_label((double)checked->table_bytes).text,
                        checked->instances, checked->solutions, checked->states);
    return cli_emit(&self->out, error);
}

static pyr_status verify_named(program *self, const char *name, pyr_error *error) {
    pyr_verified checked;
    const pyr_status status =
        pyr_verify_run(&checked, self->handle->store, name,
                       &(pyr_verify_options){.all = self->all,
                                             .samples = self->sampling.samples,
                                             .seed = self->sampling.seed,
                                             .resources = self->handle->resources},
                       error);
    if (status != PYR_OK && status != PYR_DAMAGED)
        return status;
    if (status != PYR_OK) {
        const pyr_error fault = *error;
        self->faults++;
        cli_note(false, "%s: run %s: %s", NAME, name, fault.message);
        return print_verdict(self, name, &checked, fault.message, error);
    }
    PYR_TRY(print_verdict(self, name, &checked, NULL, error));
    if (checked.recounted > 0 && checked.recounted < checked.layers)
        cli_note(self->arguments.quiet,
                 "%s has no table, so only the first %zu of its %zu layers were counted again",
                 name, checked.recounted, checked.layers);
    return PYR_OK;
}

static pyr_status verify_all(program *self, pyr_error *error) {
    pyr_list names;
    pyr_pool pool = {0};
    pyr_status status = pyr_run_names(&names, &pool, self->handle->store, false, error);
    for (size_t i = 0; i < names.count && status == PYR_OK; i++)
        status = verify_named(self, *(const char **)pyr_list_at(&names, i), error);
    pyr_list_clear(&names);
    pyr_pool_clear(&pool);
    return status;
}

static pyr_status verify(program *self, pyr_error *error) {
    for (size_t i = 0; i < self->operand_count; i++)
        PYR_TRY(verify_named(self, self->operands[i], error));
    if (self->operand_count == 0)
        PYR_TRY(self->run != NULL ? verify_named(self, self->run, error) : verify_all(self, error));
    if (self->arguments.json)
        PYR_TRY(cli_end_items(self->visited, error));
    if (self->faults > 0)
        return PYR_FAIL(error, PYR_DAMAGED, "%s has %zu damaged run%s", self->handle->database,
                        self->faults, self->faults == 1 ? "" : "s");
    const bool whole_file = self->operand_count == 0 && self->run == NULL;
    return whole_file ? pyr_verify_file(self->handle->store, error) : PYR_OK;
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

static pyr_status export(program *self, pyr_error *error) {
    const char *format = self->format;
    if (format == NULL)
        format = self->arguments.json ? "json" : "csv";
    if (strcmp(format, "csv") != 0 && strcmp(format, "json") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the format is csv or json, not '%.60s'", format);
    return export_view(self->handle->store,
                       self->operand_count > 0 ? self->operands[0] : "depth_distribution",
                       self->run, strcmp(format, "json") == 0, error);
}

static pyr_status estimate(program *self, pyr_error *error) {
    if (self->operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the run, as in: pyramid-db estimate RUN");
    return estimate_run(self->handle, self->operands[0], &self->sampling, self->arguments.json,
                        error);
}

static pyr_status solve(program *self, pyr_error *error) {
    if (self->operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the run, as in: pyramid-db solve RUN");
    return solve_run(self->handle, self->operands[0], self->arguments.json, error);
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
                {.name = "export", .act = export, .most_operands = 2}};

static pyr_status perform(program *self, const struct command *command, pyr_error *error) {
    self->operands = self->arguments.operands + 1;
    self->operand_count = self->arguments.operand_count - 1;
    PYR_TRY(cli_expect_operands(&self->arguments, command->most_operands, error));
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    if (!command->may_create)
        PYR_TRY(pyr_handle_open_store(self->handle, PYR_REQUIRED, error));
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
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;

    for (size_t i = 0; self->arguments.operand_count > 0 && i < PYR_COUNT(COMMANDS); i++)
        if (strcmp(self->arguments.operands[0], COMMANDS[i].name) == 0)
            return perform(self, &COMMANDS[i], error);
    return PYR_FAIL(
        error, PYR_BAD_INPUT,
        "give a command: list, verify, merge, remove, solve, estimate or export; see --help");
}

int main(int argc, char **argv) {
    program self = {.sampling = {.samples = 100, .max_depth = SIZE_MAX, .seed = 1}};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
