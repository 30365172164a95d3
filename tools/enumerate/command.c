#include "enumerate/command.h"

#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>

#include "common/options.h"
#include "common/output.h"
#include "common/progress.h"
#include "engine/sparse/sparse.h"
#include "enumerate/show.h"
#include "store/job.h"

enum {
    MAX_INSTANCES = 1000000
};

typedef struct program {
    const char *name;
    pyr_communicator *communicator;
    cli_arguments arguments;
    pyr_job job;
    const char *folder; /* of the database */
    bool dry_run;
    bool list;
    bool chose_instances; /* an option says which to keep */
    cli_progress progress;
    pyr_problem *problem;
    pyr_analysis analysis;
    pyr_description description;
    pyr_record record;
    run_summary summary;
    pyr_store *store;
    pyr_run stored;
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

static pyr_status choose_method(pyr_method *method, const char *given, pyr_error *error) {
    for (*method = PYR_AUTO; *method <= PYR_SPARSE; ++*method)
        if (strcmp(given, pyr_method_name(*method)) == 0)
            return PYR_OK;
    return PYR_FAIL(error, PYR_BAD_INPUT, "the engine is auto, dense or sparse, not '%.60s'",
                    given);
}

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    static const pyr_job defaults = {
        .max_depth = PYR_TO_THE_END, .hardest = 1000, .samples = 10, .seed = 1};
    uint64_t max_depth = defaults.max_depth;
    uint64_t hardest = defaults.hardest;
    uint64_t samples = defaults.samples;
    uint64_t seed = defaults.seed;
    const char *engine = "auto";
    const char *scratch = NULL;
    const char *from = NULL;
    bool no_table = false;
    const cli_option options[] = {
        {.name = "max-depth", .value = "N", .help = "stop at this depth", .number = &max_depth},
        {.name = "from",
         .value = "STATE",
         .help = "go forward from a colouring, or from 'solved'",
         .text = &from},
        {.name = "name",
         .value = "RUN",
         .help = "what to call the run (default: after its re-paint)",
         .text = &self->record.name},
        {.name = "no-table",
         .value = NULL,
         .help = "keep only the layers and the deepest positions",
         .flag = &no_table},
        {.name = "hardest",
         .value = "N",
         .help = "positions to keep from the deepest layer (default: 1000)",
         .number = &hardest,
         .most = MAX_INSTANCES},
        {.name = "samples",
         .value = "N",
         .help = "positions to keep from each other layer (default: 10)",
         .number = &samples,
         .most = MAX_INSTANCES},
        {.name = "seed",
         .value = "N",
         .help = "chooses those positions (default: 1)",
         .number = &seed},
        {.name = "engine",
         .value = "E",
         .help = "auto (the default), dense or sparse",
         .text = &engine},
        {.name = "scratch",
         .value = "DIR",
         .help = "for what outgrows memory (default: beside the database)",
         .text = &scratch},
        {.name = "dry-run",
         .value = NULL,
         .help = "print the counts and the plan, and stop",
         .flag = &self->dry_run},
        {.name = "list", .value = NULL, .help = "list the named re-paints", .flag = &self->list}};
    const cli_tool tool = {.name = self->name,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .groups = CLI_RULES | CLI_DATABASE | CLI_RESOURCES,
                           .options = options,
                           .option_count = PYR_COUNT(options),
                           .communicator = self->communicator};
    cli_write_command(&self->out, self->name, argc, argv); /* before parsing reorders it */
    PYR_TRY(pyr_text_keep(&self->record.command, &self->pool, &self->out, error));
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    PYR_TRY(cli_expect_operands(&self->arguments, 0, error));
    self->arguments.rules.from = from != NULL ? from : self->arguments.rules.from;
    self->job = (pyr_job){.max_depth = max_depth,
                          .tabled = !no_table,
                          .method = PYR_AUTO,
                          .hardest = hardest,
                          .samples = samples,
                          .seed = seed,
                          .resources = self->arguments.resources};
    self->job.resources.scratch = scratch;
    self->chose_instances =
        hardest != defaults.hardest || samples != defaults.samples || seed != defaults.seed;
    if (self->record.name != NULL)
        PYR_TRY(cli_check_name(self->record.name, error));
    return choose_method(&self->job.method, engine, error);
}

static pyr_status find_folder(program *self, pyr_error *error) {
    const char *path = NULL;
    PYR_TRY(pyr_pool_copy(&path, &self->pool, self->arguments.database, error));
    self->folder = dirname((char *)path);
    if (self->job.resources.scratch == NULL)
        self->job.resources.scratch = self->folder;
    return PYR_OK;
}

static pyr_status measure_disks(program *self, pyr_error *error) {
    PYR_TRY(find_folder(self, error));
    PYR_TRY(pyr_machine_disk(&self->job.store_disk, self->folder, error));
    return pyr_machine_disk(&self->job.scratch_disk, self->job.resources.scratch, error);
}

/* Reads the run afresh. */
static pyr_status look_up(program *self, pyr_error *error) {
    pyr_run_clear(&self->stored);
    return pyr_run_defined_as(&self->stored, self->store, self->description.definition, error);
}

static void announce(void *context, size_t depth, uint64_t size, bool stored) {
    program *self = context;
    const double seconds = cli_progress_next(&self->progress);
    if (stored)
        cli_note(self->arguments.quiet, "carrying on from the stored table, at depth %zu", depth);
    else
        cli_note(self->arguments.quiet, "depth %zu: %" PRIu64 " in %.2f s (%.3g a second)", depth,
                 size, seconds, (double)size / seconds);
}

static pyr_status record(program *self, const pyr_plan *plan, pyr_error *error) {
    const pyr_enumeration enumeration = {.analysis = &self->analysis,
                                         .job = &self->job,
                                         .plan = plan,
                                         .announce = announce,
                                         .context = self};
    pyr_run_clear(&self->stored);
    pyr_store_close(self->store);
    self->job.resources.hooks = cli_progress_start(&self->progress, "depth", self->arguments.quiet);
    PYR_TRY(pyr_store_open(&self->store, self->arguments.database, PYR_CREATE, error));
    self->record.engine = pyr_method_name(plan->method);
    const pyr_status status = pyr_store_enumerate(self->store, &self->record, enumeration, error);
    (void)cli_progress_next(&self->progress);
    if (status == PYR_OK || status == PYR_CANCELLED)
        PYR_TRY(look_up(self, error));
    return status;
}

/* Prints the counts, and the plan if there is one, before any work is done. */
static pyr_status introduce(program *self, const pyr_plan *plan, pyr_error *error) {
    const bool json = self->arguments.json;
    pyr_text aside = {0};
    pyr_text_put(&self->out, json ? "{" : "");
    show_counts(&self->out, &self->summary, json);
    if (json)
        show_counts(&aside, &self->summary, false);
    if (plan != NULL)
        show_plan(self->dry_run ? &self->out : &aside, &self->summary, plan, json && self->dry_run);
    const pyr_status status = json ? PYR_OK : cli_emit(&self->out, error);
    cli_note(self->arguments.quiet || aside.bytes.count == 0, "%.*s", (int)aside.bytes.count - 1,
             pyr_text_string(&aside));
    pyr_text_clear(&aside);
    (void)fflush(stdout);
    return status;
}

static pyr_status conclude(program *self, pyr_status status, pyr_error *error) {
    if (status != PYR_OK && status != PYR_CANCELLED)
        return status;
    if (!self->dry_run)
        show_layers(&self->out, &self->summary, &self->stored, self->arguments.json);
    pyr_text_put(&self->out, self->arguments.json ? "}\n" : "");
    PYR_TRY(cli_emit(&self->out, error));
    if (status == PYR_CANCELLED)
        pyr_error_set(error, "interrupted; run %s is stored to depth %zu", self->summary.name,
                      self->stored.depth);
    return status;
}

static pyr_status reuse(program *self, pyr_error *error) {
    int64_t named = 0;
    PYR_TRY(introduce(self, NULL, error));
    cli_note(self->arguments.quiet, "already stored as %s%s", self->stored.name,
             self->chose_instances
                 ? ", with the positions chosen then; pyramid-db remove it to choose again"
                 : "");
    PYR_TRY(pyr_run_id(&named, self->store, self->summary.name, error));
    return conclude(self, named == 0 ? record(self, &(pyr_plan){0}, error) : PYR_OK, error);
}

static pyr_status enumerate(program *self, pyr_error *error) {
    PYR_TRY(pyr_description_init(&self->description, self->problem, error));
    self->record.analysis = &self->analysis;
    self->record.description = &self->description;
    self->record.seed = self->job.seed;
    PYR_TRY(pyr_store_open(&self->store, self->arguments.database, PYR_READ, error));
    PYR_TRY(look_up(self, error));
    PYR_TRY(pyr_record_check_name(&self->record, self->store, &self->stored, error));
    self->summary = (run_summary){.name = NULL,
                                  .analysis = &self->analysis,
                                  .description = &self->description,
                                  .job = &self->job};
    PYR_TRY(pyr_pool_copy(&self->summary.name, &self->pool,
                          pyr_record_name(&self->record, &self->stored), error));
    if (pyr_run_covers(&self->stored, &self->job) && !self->dry_run)
        return reuse(self, error);
    pyr_plan plan;
    PYR_TRY(measure_disks(self, error));
    PYR_TRY(pyr_plan_make(&plan, &self->analysis, &self->job, error));
    PYR_TRY(introduce(self, pyr_plan_fits(&plan) ? &plan : NULL, error));
    if (!pyr_plan_fits(&plan)) {
        PYR_TRY(self->dry_run ? conclude(self, PYR_OK, error) : PYR_OK);
        return refuse_job(&self->summary, &plan, error);
    }
    return conclude(self, self->dry_run ? PYR_OK : record(self, &plan, error), error);
}

static pyr_status follow(program *self, pyr_error *error) {
    PYR_TRY(find_folder(self, error));
    const pyr_engine_setup setup = pyr_job_setup(&self->job, &self->analysis);
    return pyr_sparse_follow(&setup, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    if (self->list) {
        show_repaints(&self->out, self->arguments.json);
        return cli_emit(&self->out, error);
    }
    PYR_TRY(pyr_problem_open(&self->problem, &self->arguments.rules, error));
    if (self->arguments.rules.repaint != NULL && pyr_problem_repaint(self->problem) == NULL)
        cli_note(self->arguments.quiet, "the re-paint is not used, because --moves leaves out *");
    pyr_status status = pyr_analysis_init(&self->analysis, self->problem, error);
    if (status == PYR_OK)
        status = self->communicator != NULL && self->communicator->rank > 0
                     ? follow(self, error)
                     : enumerate(self, error);
    pyr_analysis_clear(&self->analysis);
    return status;
}

int enumerate_command(int argc, char **argv, pyr_communicator *communicator) {
    program self = {.name = communicator != NULL ? "pyramid-enumerate-mpi" : "pyramid-enumerate",
                    .communicator = communicator};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_run_clear(&self.stored);
    pyr_store_close(self.store);
    pyr_description_clear(&self.description);
    pyr_problem_close(self.problem);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    cli_arguments_clear(&self.arguments);
    return cli_finish(self.name, status, &error);
}
