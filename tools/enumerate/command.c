#include "enumerate/command.h"

#include <inttypes.h>

#include "common/options.h"
#include "common/output.h"
#include "enumerate/choices.h"
#include "enumerate/follow.h"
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
    position_choices chosen;
    pyr_handle *handle;
    const char *run_name;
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
         .given = &self->chosen.hardest,
         .size_number = &job->hardest,
         .most = MAX_INSTANCES},
        {.name = "samples",
         .value = "N",
         .help = "positions to keep from each other layer (default: 10)",
         .given = &self->chosen.samples,
         .size_number = &job->samples,
         .most = MAX_INSTANCES},
        {.name = "seed",
         .value = "N",
         .help = "chooses those positions (default: 1)",
         .given = &self->chosen.seed,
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
                              CLI_OPTIONS(options),
                              .communicator = self->communicator};
    cli_write_command(&self->out, self->name, argc, argv); /* before parsing reorders it */
    PYR_TRY(pyr_text_keep(&job->command, &self->pool, &self->out, error));
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    self->arguments.rules.from = from;
    self->arguments.options.scratch = scratch;
    job->with_table = !no_table;
    if (self->list && self->arguments.options_given > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--list takes no rules, and makes no run");
    if (no_table && self->chosen.samples && job->samples > 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--samples needs the table, to give their solutions");
    return pyr_job_check(job, error);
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

/* Shows the counts, and the plan unless it is NULL, before any work is done. The plan is a result
 * only in a dry run, and then has a forecast. */
static pyr_status introduce(program *self, const pyr_plan *plan, pyr_error *error) {
    const bool plan_is_result = plan != NULL && self->dry_run;
    pyr_forecast forecast = {0};
    if (plan_is_result)
        PYR_TRY(pyr_forecast_make(&forecast, plan, error));
    write_counts(&self->out, self->handle, self->run_name);
    if (self->arguments.json) {
        self->result = json_object();
        add_counts(&self->result, self->handle, self->run_name);
        if (plan_is_result) {
            add_plan(&self->result, plan);
            pyr_json_set(&self->result, "expected", pyr_forecast_json(&forecast));
        }
    } else {
        if (plan_is_result) {
            write_plan(&self->out, plan);
            write_forecast(&self->out, &forecast);
        }
        PYR_TRY(cli_emit(&self->out, error));
    }
    if (plan != NULL && !self->dry_run)
        write_plan(&self->out, plan);
    note_lines(self, &self->out);
    return cli_flush(error);
}

static pyr_status print_result(program *self, pyr_error *error) {
    json_t *result = self->result;
    self->result = NULL;
    return self->arguments.json ? cli_emit_json(result, error) : cli_emit(&self->out, error);
}

/* Shows what is stored now. */
static pyr_status conclude(program *self, bool interrupted, pyr_error *error) {
    const pyr_run *run = &self->handle->run;
    PYR_TRY(pyr_handle_read_run(self->handle, error));
    if (run->id == 0 && interrupted)
        return PYR_FAIL(error, PYR_CANCELLED, "interrupted; nothing is stored");
    if (run->id == 0)
        return PYR_FAIL(error, PYR_BUSY, "run %s has been removed meanwhile", self->run_name);
    if (self->arguments.json)
        add_layers(&self->result, self->handle, self->job.max_depth);
    else
        write_layers(&self->out, self->handle, self->job.max_depth);
    PYR_TRY(print_result(self, error));
    if (interrupted)
        return PYR_FAIL(
            error, PYR_CANCELLED,
            "interrupted; run %s is stored to depth %zu, and the same command does the rest",
            self->run_name, run->depth);
    return PYR_OK;
}

static void note_what_is_kept(const program *self, bool covered, bool resumes) {
    const char *name = self->handle->run.name;
    const bool quiet = self->arguments.quiet;
    if (covered)
        cli_note(quiet, "already stored as %s", name);
    else if (resumes && self->job.with_table && (self->chosen.samples || self->chosen.seed))
        cli_note(quiet, "the stored layers of %s keep the samples chosen then", name);
}

/* `related` is the stored run that would spare all the work, or NULL. */
static pyr_status end_dry_run(program *self, const pyr_plan *plan, const char *related,
                              pyr_error *error) {
    if (self->arguments.json)
        pyr_json_set(&self->result, "taken_from", pyr_json_string(related));
    PYR_TRY(print_result(self, error));
    if (related == NULL)
        return pyr_handle_require_fit(self->handle, plan, error);
    cli_note(self->arguments.quiet,
             "nothing would be computed: a symmetry carries the stored run %s to this one",
             related);
    return PYR_OK;
}

static pyr_status enumerate(program *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const char *name = NULL;
    const char *related = NULL;
    pyr_plan plan = {0};
    PYR_TRY(pyr_handle_name_run(&name, handle, &self->job, error));
    PYR_TRY(pyr_pool_copy(&self->run_name, &self->pool, name, error));
    const bool covered = pyr_run_covers(&handle->run, &self->job) && !self->dry_run;
    if (covered)
        PYR_TRY(require_stored_choices(handle, &self->job, self->chosen, error));
    else
        PYR_TRY(pyr_handle_plan(&plan, handle, &self->job, error));
    PYR_TRY(pyr_handle_find_related(&related, handle, &self->job, error));
    PYR_TRY(pyr_analyse_group(&handle->analysis, error));
    const bool shows_plan = pyr_plan_fits(&plan) && (related == NULL || self->dry_run);
    PYR_TRY(introduce(self, shows_plan ? &plan : NULL, error));
    if (self->dry_run)
        return end_dry_run(self, &plan, related, error);
    note_what_is_kept(self, covered, plan.resumes);
    self->job.on_layer = announce;
    self->job.context = self;
    self->layer_began = pyr_machine_seconds();
    const pyr_status status = pyr_handle_enumerate(handle, &self->job, error);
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
    return pyr_follow(&self->handle->resources, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    if (self->list)
        return print_repaints(self->arguments.json, error);
    if (pyr_own_rank(self->communicator) != PYR_LEADER)
        return follow(self, error);
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    return enumerate(self, error);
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
