/* pyramid-survey: many re-paints at once. */
#include <inttypes.h>

#include "base/input.h"
#include "base/number.h"
#include "common/options.h"
#include "common/output.h"
#include "perm/notation.h"
#include "puzzle/catalogue/family.h"
#include "survey/budget.h"

typedef struct program {
    cli_arguments arguments;
    const char *family_given;
    const char *name;

    const char *shard_given;
    uint64_t shard; /* from 0 */
    uint64_t shards;
    uint64_t finish; /* kinds of at most so many classes go to the end */
    bool dry_run;
    pyr_job job;
    const char *scratch;
    budget budget;
    pyr_handle *handle;
    pyr_family family;
    pyr_text out;
    pyr_pool pool;
} program;

static const char NAME[] = "pyramid-survey";

static const char USAGE[] =
    "--family F [OPTION]...\n"
    "Reduces a family of re-paints by the symmetries of the solid, and counts and enumerates\n"
    "one of each kind. The results are in the view survey_results. It carries on where it\n"
    "was stopped.\n";

static const char EXAMPLES[] =
    "  pyramid-survey --family swaps --max-depth 4\n"
    "  pyramid-survey --family swaps --max-depth 4 --finish 4e9 --dry-run\n"
    "  pyramid-survey --family random:6 --max-depth 5 --shard 1/2 --db half.db\n";

static pyr_status read_shard(program *self, pyr_error *error) {
    const char *at = self->shard_given;
    self->shard = pyr_scan_digits(&at) - 1;
    const bool divided = *at == '/';
    if (divided)
        at++;
    self->shards = pyr_scan_digits(&at);
    if (!divided || *at != '\0' || self->shard >= self->shards || self->shards > UINT32_MAX)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--shard is I/N, with I from 1 to N");
    return PYR_OK;
}

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    pyr_rules *rules = &self->arguments.rules;
    const cli_option options[] = {
        {.name = "family",
         .value = "F",
         .help = "swaps, 3-cycles, symmetries, random:N, or @FILE with one a line or row",
         .text = &self->family_given},
        {.name = "max-depth",
         .value = "N",
         .help = "stop here, or where memory runs out (default: 9)",
         .size_number = &self->job.max_depth},
        {.name = "finish",
         .value = "N",
         .help = "go to the end of every kind with at most N classes, such as 4e9",
         .count = &self->finish},
        {.name = "scratch",
         .value = "DIR",
         .help = "for those that outgrow memory (default: beside the database)",
         .text = &self->arguments.options.scratch},
        {.name = "dry-run",
         .help = "print what each kind would cost, and stop",
         .flag = &self->dry_run},
        {.name = "shard",
         .value = "I/N",
         .help = "do every Nth kind, from the Ith; pyramid-db merge joins the shards",
         .text = &self->shard_given},
        {.name = "name",
         .value = "NAME",
         .help = "what to call the survey (default: after its family)",
         .text = &self->name},
        {.name = "table",
         .help = "keep each run's distance table too",
         .flag = &self->job.with_table},
        {.name = "symmetry",
         .value = "S",
         .help = "auto (the default), or off to search every class of every kind",
         .text = &self->job.symmetry},
        {.name = "seed",
         .value = "N",
         .help = "random:N is the re-paints random:SEED, random:SEED+1 ... (default: 1)",
         .number = &self->job.seed},
        {.name = "goal",
         .value = "G",
         .help = "any (renaming of the solved colours; the default), fixed, or rotations",
         .text = &rules->goal},
        {.name = "solved",
         .value = "S",
         .help = "another solved colouring, or @FILE with one",
         .text = &rules->solved},
        {.name = "omit",
         .value = "SETS",
         .help = "ignore these of tip, centre and edge, which no re-paint may mix with the rest",
         .text = &rules->omit},
        {.name = "moves",
         .value = "LIST",
         .help = "the base moves allowed, such as x,u,*",
         .text = &rules->moves},
        {.name = "metric",
         .value = "M",
         .help = "forward, quarter (the default) or half",
         .text = &rules->metric}};
    const cli_command tool = {
        .name = NAME, .usage = USAGE, .examples = EXAMPLES, CLI_OPTIONS(options)};
    cli_write_command(&self->out, NAME, argc, argv);
    PYR_TRY(pyr_text_keep(&self->job.command, &self->pool, &self->out, error));
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    PYR_TRY(pyr_job_check(&self->job, error));
    return read_shard(self, error);
}

/* The family, and then whatever a run's name says of rules that are not the defaults. */
static pyr_status choose_name(program *self, pyr_error *error) {
    if (self->name == NULL) {
        pyr_text_put(&self->out, self->family_given);
        if (strncmp(self->family_given, "random:", strlen("random:")) == 0 && self->job.seed != 1)
            pyr_text_printf(&self->out, "-seed-%" PRIu64, self->job.seed);
        pyr_text_put(&self->out, self->handle->description.name + strlen("identity"));
        PYR_TRY(pyr_text_keep(&self->name, &self->pool, &self->out, error));
    }
    return pyr_check_name(self->name, error);
}

static pyr_status print_kind(program *self, const pyr_surveyed *kind, pyr_error *error) {
    const pyr_counts *counts = &self->handle->analysis.orbit.counts;
    const pyr_run *run = &self->handle->run;
    const char *repaint = self->handle->description.repaint_cycles;
    if (!self->arguments.json) {
        pyr_text_printf(&self->out, "%zu/%zu  %s x%zu  %s depth %zu  order ", kind->kind,
                        kind->kinds, repaint, kind->members,
                        run->complete ? "complete at" : "partial, to", run->depth);
        pyr_text_integer(&self->out, counts->order);
        pyr_text_put(&self->out, "\n");
        return cli_emit(&self->out, error);
    }
    json_t *object = json_object();
    pyr_json_set(&object, "kind", pyr_json_number(kind->kind));
    pyr_json_set(&object, "run", pyr_json_string(run->name));
    pyr_json_set(&object, "repaint", pyr_json_string(repaint));
    pyr_json_set(&object, "members", pyr_json_number(kind->members));
    pyr_json_set(&object, "order", pyr_json_digits(counts->order));
    pyr_json_set(&object, "reachable", pyr_json_digits(counts->reachable));
    pyr_json_set(&object, "depth_searched", pyr_json_number(run->depth));
    pyr_json_set(&object, "complete", json_boolean(run->complete));
    pyr_json_set(&object, "taken_from", pyr_json_string(run->taken_from));
    return cli_emit_json(object, error);
}

static pyr_status turn_to(program *self, const pyr_point *repaint, pyr_error *error) {
    pyr_rules rules = self->arguments.rules;
    pyr_perm_write_list(&self->out, repaint, PYR_TRIANGLES);
    PYR_TRY(pyr_text_check(&self->out, error));
    rules.repaint = pyr_text_string(&self->out);
    PYR_TRY(pyr_handle_set_rules(self->handle, &rules, NULL, error));
    pyr_text_reset(&self->out);
    return PYR_OK;
}

/* Only a kind that is to be finished may use the disk. The others stop where memory runs out. */
static pyr_status choose_job(pyr_job *job, program *self, size_t kind, pyr_error *error) {
    pyr_handle *handle = self->handle;
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    const bool finishes = mpz_cmp_ui(handle->analysis.orbit.counts.classes, self->finish) <= 0;
    const size_t wanted = finishes ? PYR_ANY_DEPTH : self->job.max_depth;
    *job = self->job;
    job->max_depth = wanted;
    handle->resources.scratch = finishes ? self->scratch : NULL;
    PYR_TRY(pyr_handle_fit_job(job, handle, error));
    if (job->max_depth < wanted)
        cli_note(self->arguments.quiet, "kind %zu fits only to depth %zu", kind, job->max_depth);
    return PYR_OK;
}

static pyr_status enumerate_kind(program *self, const pyr_job *job, const pyr_surveyed *row,
                                 pyr_error *error) {
    pyr_handle *handle = self->handle;
    PYR_TRY(pyr_handle_enumerate(handle, job, error));
    PYR_TRY(pyr_handle_read_run(handle, error));
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    PYR_TRY(pyr_store_surveyed(handle->store, row, error));
    return print_kind(self, row, error);
}

static pyr_status survey_kind(program *self, size_t index, pyr_error *error) {
    const pyr_kind *kind = pyr_list_at(&self->family.kinds, index);
    const pyr_member *members = pyr_list_at(&self->family.members, kind->first);
    pyr_handle *handle = self->handle;
    pyr_job job;
    PYR_TRY(pyr_hooks_poll(&handle->resources.hooks, NULL, error));
    PYR_TRY(turn_to(self, members[0].repaint, error));
    PYR_TRY(choose_job(&job, self, index + 1, error));
    const pyr_surveyed row = {.definition = handle->description.definition,
                              .survey = self->name,
                              .kind = index + 1,
                              .kinds = self->family.kinds.count,
                              .members = kind->members,
                              .listed = members};
    if (self->dry_run)
        PYR_TRY(budget_kind(&self->budget, handle, &job, &row, self->arguments.json, error));
    else
        PYR_TRY(enumerate_kind(self, &job, &row, error));
    return cli_flush(error);
}

static pyr_status prepare(program *self, pyr_error *error) {
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    pyr_handle *handle = self->handle;
    self->scratch = handle->resources.scratch;
    if (pyr_problem_repaint(handle->problem) == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a survey of re-paints needs * among its --moves");
    PYR_TRY(pyr_family_init(&self->family, self->family_given, self->job.seed, handle->problem,
                            &handle->resources, error));
    PYR_TRY(choose_name(self, error));
    cli_note(self->arguments.quiet, "survey %s has %zu kinds", self->name,
             self->family.kinds.count);
    if (self->dry_run)
        return PYR_OK;
    return pyr_handle_open_store(handle, PYR_CREATE, error); /* an empty shard can be merged too */
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(prepare(self, error));
    for (size_t index = self->shard; index < self->family.kinds.count; index += self->shards) {
        const pyr_status status = survey_kind(self, index, error);
        if (status != PYR_OK) {
            pyr_error_wrap(error, "the survey is partial; at kind %zu of %zu", index + 1,
                           self->family.kinds.count);
            return status;
        }
    }
    return self->dry_run && !self->arguments.json ? print_budget(&self->budget, error) : PYR_OK;
}

int main(int argc, char **argv) {
    program self = {.family_given = "",
                    .shard_given = "1/1",
                    .budget = empty_budget(),
                    .job = {.max_depth = 9, .hardest = 10, .samples = 10, .seed = 1}};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.handle);
    clear_budget(&self.budget);
    pyr_family_clear(&self.family);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(NAME, status, &error);
}
