#include "enumerate/command.h"

#include <inttypes.h>

#include "base/hooks.h"
#include "base/machine.h"
#include "common/options.h"
#include "common/output.h"
#include "common/progress.h"
#include "enumerate/show.h"

enum {
    MAX_INSTANCES = 1000000
};

typedef struct program {
    const char *name;
    pyr_communicator *communicator;
    cli_arguments arguments;
    pyr_job job;
    bool dry_run;
    bool list;

    pyr_handle *handle;
    pyr_job_plan plan; /* with its own copies of the names */
    double layer_began;
    json_t *result; /* with --json, all is printed at the end */
    pyr_text out;
    pyr_pool pool;
} program;

static const char USAGE[] =
    "[OPTION]...\n"
    "Counts a puzzle's states layer by layer, and stores the run in a database.\n"
    "Without --max-depth it goes to the end, or says at once what would fit.\n";

static const char EXAMPLES[] =
    "  pyramid-enumerate --repaint edge-flip\n"
    "  pyramid-enumerate --repaint shift --max-depth 7\n"
    "  pyramid-enumerate --repaint '(1,11)' --no-table --dry-run\n"
    "  pyramid-enumerate --repaint random:7 --from solved --max-depth 6 --name mine\n";

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    pyr_job *job = &self->job;
    const char *from = NULL;
    const char *scratch = NULL;
    bool no_table = false;
    const cli_option options[] = {
        {.name = "max-depth",
         .value = "N",
         .help = "stop at this depth",
         .size_number = &job->max_depth},
        {.name = "from",
         .value = "STATE",
         .help = "go forward from a colouring, or from 'solved'",
         .text = &from},
        {.name = "name",
         .value = "RUN",
         .help = "what to call the run (default: after its re-paint)",
         .text = &job->name},
        {.name = "no-table",
         .help = "keep only the layers and the deepest positions",
         .flag = &no_table},
        {.name = "hardest",
         .value = "N",
         .help = "positions to keep from the deepest layer (default: 1000)",
         .given = &job->insists_on_hardest,
         .size_number = &job->hardest,
         .most = MAX_INSTANCES},
        {.name = "samples",
         .value = "N",
         .help = "positions to keep from each other layer (default: 10)",
         .given = &job->insists_on_samples,
         .size_number = &job->samples,
         .most = MAX_INSTANCES},
        {.name = "seed",
         .value = "N",
         .help = "chooses those positions (default: 1)",
         .given = &job->insists_on_seed,
         .number = &job->seed},
        {.name = "engine",
         .value = "E",
         .help = "auto (the default), dense or sparse",
         .text = &job->engine},
        {.name = "symmetry",
         .value = "S",
         .help = "auto (the default), or off to search and keep every class",
         .text = &job->symmetry},
        {.name = "scratch",
         .value = "DIR",
         .help = "for what outgrows memory (default: beside the database)",
         .text = &scratch},
        {.name = "checkpoint-every",
         .value = "S",
         .help = "seconds between checkpoints (default: by what they cost)",
         .seconds = &job->checkpoint_seconds},
        {.name = "dry-run",
         .help = "print the counts, the plan and a forecast, and stop",
         .flag = &self->dry_run},
        {.name = "list", .help = "list the named re-paints", .flag = &self->list}};
    const cli_command tool = {.name = self->name,
                              .usage = USAGE,
                              .examples = EXAMPLES,
                              .takes_rules = true,
                              CLI_OPTIONS(options)};
    cli_write_command(&self->out, self->name, argc, argv); /* before parsing reorders it */
    PYR_TRY(pyr_text_keep(&job->command, &self->pool, &self->out, error));
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    self->arguments.rules.from = from;
    self->arguments.options.scratch = scratch;
    self->arguments.options.communicator = self->communicator;
    job->with_table = !no_table;
    if (self->list && self->arguments.options_given > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--list takes no rules, and makes no run");
    if (no_table && self->job.insists_on_samples && job->samples > 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--samples needs the table, to give their solutions");
    return PYR_OK;
}

static void announce(void *context, size_t depth, uint64_t classes) {
    program *self = context;
    const double seconds = pyr_machine_seconds() - self->layer_began;
    self->layer_began += seconds;
    cli_note(self->arguments.quiet, "depth %zu: %" PRIu64 " in %.2f s (%.3g a second)", depth,
             classes, seconds, (double)classes / seconds);
}

static void note_lines(const program *self, pyr_text *lines) {
    if (lines->bytes.count > 0)
        cli_note(self->arguments.quiet, "%.*s", (int)lines->bytes.count - 1,
                 pyr_text_string(lines));
    pyr_text_reset(lines);
}

/* Shows the counts and the plan, before any work is done. The plan is a result only in a dry run.
 */
static pyr_status introduce(program *self, const pyr_counts *counts, pyr_error *error) {
    const pyr_job_plan *plan = &self->plan;
    const pyr_puzzle_info puzzle = pyr_handle_puzzle(self->handle);
    const bool plan_is_result = plan->fits && self->dry_run;
    write_counts(&self->out, &puzzle, plan->name, counts);
    if (self->arguments.json) {
        self->result = json_object();
        add_counts(&self->result, &puzzle.rules, plan->name, counts);
        if (plan_is_result)
            add_plan(&self->result, plan);
    } else {
        if (plan_is_result) {
            write_plan(&self->out, plan);
            write_forecast(&self->out, &plan->expected);
        }
        PYR_TRY(cli_emit(&self->out, error));
    }
    if (plan->fits && plan->taken_from == NULL && !self->dry_run)
        write_plan(&self->out, plan);
    note_lines(self, &self->out);
    return cli_flush(error);
}

static pyr_status count_and_introduce(program *self, pyr_error *error) {
    const char **names[] = {&self->plan.name, &self->plan.stored_as, &self->plan.taken_from};
    for (size_t i = 0; i < PYR_COUNT(names); i++)
        if (*names[i] != NULL)
            PYR_TRY(pyr_pool_copy(names[i], &self->pool, *names[i], error));
    pyr_counts counts;
    pyr_counts_init(&counts);
    pyr_status status = pyr_handle_count(&counts, self->handle, error);
    if (status == PYR_OK || status == PYR_GAVE_UP)
        status = introduce(self, status == PYR_OK ? &counts : NULL, error);
    pyr_counts_clear(&counts);
    return status;
}

static pyr_status print_result(program *self, pyr_error *error) {
    json_t *result = self->result;
    self->result = NULL;
    return self->arguments.json ? cli_emit_json(result, error) : cli_emit(&self->out, error);
}

/* Shows what is stored now. */
static pyr_status conclude(program *self, bool interrupted, pyr_error *error) {
    const uint64_t class_size = pyr_handle_puzzle(self->handle).class_size;
    pyr_run_info run;
    PYR_TRY(pyr_handle_run(&run, self->handle, error));
    if (run.name == NULL && interrupted)
        return PYR_FAIL(error, PYR_CANCELLED, "interrupted; nothing is stored");
    if (run.name == NULL)
        return PYR_FAIL(error, PYR_BUSY, "run %s has been removed meanwhile", self->plan.name);
    if (self->arguments.json)
        add_layers(&self->result, &run, class_size, self->job.max_depth);
    else
        write_layers(&self->out, &run, class_size, self->job.max_depth);
    PYR_TRY(print_result(self, error));
    if (interrupted)
        return PYR_FAIL(
            error, PYR_CANCELLED,
            "interrupted; run %s is stored to depth %zu, and the same command does the rest",
            self->plan.name, run.depth);
    return PYR_OK;
}

/* A job that does not fit still shows its counts. */
static pyr_status forecast(program *self, pyr_error *error) {
    const pyr_job_plan *plan = &self->plan;
    pyr_error refusal;
    const pyr_status status = pyr_handle_forecast(&self->plan, self->handle, &self->job, &refusal);
    if (status == PYR_OK || (status == PYR_LIMIT && plan->engine != NULL && !plan->fits)) {
        PYR_TRY(count_and_introduce(self, error));
        if (self->arguments.json)
            pyr_json_set(&self->result, "taken_from", pyr_json_string(plan->taken_from));
        PYR_TRY(print_result(self, error));
    }
    if (status != PYR_OK)
        return PYR_FAIL(error, status, "%s", refusal.message);
    if (plan->taken_from != NULL)
        cli_note(self->arguments.quiet,
                 "nothing would be computed: a symmetry carries the stored run %s to this one",
                 plan->taken_from);
    return PYR_OK;
}

static pyr_status enumerate(program *self, pyr_error *error) {
    const pyr_job_plan *plan = &self->plan;
    const pyr_job *job = &self->job;
    PYR_TRY(pyr_handle_plan(&self->plan, self->handle, job, error));
    PYR_TRY(count_and_introduce(self, error));
    if (plan->stored_as != NULL)
        cli_note(self->arguments.quiet, "already stored as %s", plan->stored_as);
    else if (plan->resumes && job->with_table && (job->insists_on_samples || job->insists_on_seed))
        cli_note(self->arguments.quiet, "the stored layers of %s keep the samples chosen then",
                 plan->name);

    self->job.on_layer = announce;
    self->job.context = self;
    self->layer_began = pyr_machine_seconds();
    const pyr_status status = pyr_handle_enumerate(self->handle, job, error);
    if (status != PYR_OK && status != PYR_CANCELLED)
        return status;
    return conclude(self, status == PYR_CANCELLED, error);
}

/* Only the leader speaks, and only it reads the rules and the database, which may be on its disk
 * alone. The other ranks take no more from the command line than their own resources. */
static pyr_status follow(program *self, pyr_error *error) {
    cli_arguments *arguments = &self->arguments;
    arguments->rules = (pyr_rules){0};
    arguments->options.run = NULL;
    arguments->options.hooks = pyr_hooks_silent(&arguments->options.hooks);
    PYR_TRY(cli_open(&self->handle, arguments, error));
    return pyr_handle_follow(self->handle, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    if (self->list)
        return print_repaints(self->arguments.json, error);
    if (self->communicator != NULL && self->communicator->rank != PYR_LEADER)
        return follow(self, error);
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    return self->dry_run ? forecast(self, error) : enumerate(self, error);
}

int enumerate_command(int argc, char **argv, pyr_communicator *communicator) {
    program self = {.name = communicator != NULL ? "pyramid-enumerate-mpi" : "pyramid-enumerate",
                    .communicator = communicator,
                    .job = pyr_job_default()};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.handle);
    json_decref(self.result);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(self.name, status, &error);
}
