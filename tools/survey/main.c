/* pyramid-survey: many re-paints at once. */
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>

#include "base/number.h"
#include "common/options.h"
#include "common/output.h"
#include "common/progress.h"
#include "perm/notation.h"
#include "store/findings.h"
#include "store/job.h"
#include "survey/family.h"

typedef struct program {
    cli_arguments arguments;
    const char *family;
    const char *name;
    const char *command;
    const char *shard_given;
    uint64_t shard; /* from 0 */
    uint64_t shards;
    pyr_job job;
    cli_progress progress;
    pyr_problem *pyramid;
    pyr_list kinds;
    pyr_store *store;
    pyr_text out;
    pyr_pool pool;
} program;

/* One kind's run. */
typedef struct member {
    pyr_problem *problem;
    pyr_analysis analysis;
    pyr_description description;
    pyr_run run;
} member;

static const char NAME[] = "pyramid-survey";

static const char USAGE[] =
    "--family F [OPTION]...\n"
    "Reduces a family of re-paints by the symmetries of the solid, and counts and enumerates\n"
    "one of each kind. The results are in the view survey_results. It carries on where it\n"
    "was stopped.\n";

static const char EXAMPLES[] =
    "  pyramid-survey --family swaps --max-depth 4\n"
    "  pyramid-survey --family random:6 --max-depth 5 --shard 1/2 --db half.db\n";

static pyr_status read_shard(program *self, pyr_error *error) {
    const char *at = self->shard_given;
    self->shard = pyr_scan_digits(&at) - 1;
    const bool divided = *at == '/';
    at += divided;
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
         .help = "swaps, 3-cycles, symmetries, random:N, or @FILE with one a line",
         .text = &self->family},
        {.name = "max-depth",
         .value = "N",
         .help = "stop here, or where memory runs out (default: 9)",
         .number = &self->job.max_depth},
        {.name = "shard",
         .value = "I/N",
         .help = "do every Nth kind, from the Ith; pyramid-db merge joins the shards",
         .text = &self->shard_given},
        {.name = "name",
         .value = "NAME",
         .help = "what to call the survey (default: after its family)",
         .text = &self->name},
        {.name = "table",
         .value = NULL,
         .help = "keep each run's distance table too",
         .flag = &self->job.tabled},
        {.name = "seed",
         .value = "N",
         .help = "random:N is the re-paints random:SEED, random:SEED+1 ... (default: 1)",
         .number = &self->job.seed},
        {.name = "goal",
         .value = "G",
         .help = "any renaming of the solved colours (the default), or fixed",
         .text = &rules->goal},
        {.name = "moves",
         .value = "LIST",
         .help = "the base moves allowed, such as x,u,*",
         .text = &rules->moves},
        {.name = "metric",
         .value = "M",
         .help = "forward, quarter (the default) or half",
         .text = &rules->metric}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .groups = CLI_DATABASE | CLI_RESOURCES,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    cli_write_command(&self->out, NAME, argc, argv);
    PYR_TRY(pyr_text_keep(&self->command, &self->pool, &self->out, error));
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    PYR_TRY(cli_expect_operands(&self->arguments, 0, error));
    return read_shard(self, error);
}

/* The family, and then whatever a run's name says of rules that are not the defaults. */
static pyr_status choose_name(program *self, pyr_error *error) {
    pyr_description description;
    pyr_status status = pyr_description_init(&description, self->pyramid, error);
    if (status == PYR_OK && self->name == NULL) {
        pyr_text_put(&self->out, self->family);
        if (strncmp(self->family, "random:", 7) == 0 && self->job.seed != 1)
            pyr_text_printf(&self->out, "-seed-%" PRIu64, self->job.seed);
        pyr_text_put(&self->out, description.name + strlen("identity"));
        status = pyr_text_keep(&self->name, &self->pool, &self->out, error);
    }
    pyr_description_clear(&description);
    return status == PYR_OK ? cli_check_name(self->name, error) : status;
}

static pyr_status enumerate(program *self, member *one, pyr_error *error) {
    pyr_job job = self->job;
    pyr_plan plan;
    PYR_TRY(pyr_plan_make(&plan, &one->analysis, &job, error));
    while (!pyr_plan_fits(&plan) && job.max_depth > 0) {
        job.max_depth = PYR_MIN(job.max_depth - 1, plan.depth);
        PYR_TRY(pyr_plan_make(&plan, &one->analysis, &job, error));
    }
    const pyr_record record = {.analysis = &one->analysis,
                               .description = &one->description,
                               .name = NULL,
                               .command = self->command,
                               .engine = pyr_method_name(plan.method),
                               .seed = job.seed};
    PYR_TRY(pyr_store_enumerate(
        self->store, &record,
        (pyr_enumeration){.analysis = &one->analysis, .job = &job, .plan = &plan}, error));
    return pyr_run_defined_as(&one->run, self->store, one->description.definition, error);
}

static pyr_status report(program *self, const member *one, size_t index, pyr_error *error) {
    const pyr_counts *counts = &one->analysis.orbit.counts;
    const size_t members = ((const kind *)pyr_list_at(&self->kinds, index))->members;
    pyr_text *out = &self->out;
    pyr_findings row = {.kind = PYR_SURVEYED};
    pyr_findings_add(&row, "%" PRId64, one->run.id);
    pyr_findings_add(&row, "%s", self->name);
    pyr_findings_add(&row, "%zu", index + 1);
    pyr_findings_add(&row, "%zu", self->kinds.count);
    pyr_findings_add(&row, "%zu", members);
    PYR_TRY(pyr_findings_store(&row, self->store, error));
    if (self->arguments.json) {
        pyr_text_put(out, "{");
        cli_json_number(out, "kind", index + 1);
        cli_json_string(out, "run", one->run.name);
        cli_json_string(out, "repaint", one->description.repaint_cycles);
        cli_json_number(out, "members", members);
        cli_json_count(out, "order", counts->order);
        cli_json_count(out, "reachable", counts->reachable);
        cli_json_number(out, "depth_searched", one->run.depth);
        cli_json_bool(out, "complete", one->run.complete);
    } else {
        pyr_text_printf(out, "%zu/%zu  %s x%zu  %s depth %zu  order ", index + 1, self->kinds.count,
                        one->description.repaint_cycles, members,
                        one->run.complete ? "complete at" : "partial, to", one->run.depth);
        pyr_text_integer(out, counts->order);
    }
    pyr_text_put(out, self->arguments.json ? "}\n" : "\n");
    PYR_TRY(cli_emit(out, error));
    (void)fflush(stdout);
    return PYR_OK;
}

static pyr_status survey_kind(program *self, member *one, size_t index, pyr_error *error) {
    pyr_rules rules = self->arguments.rules;
    pyr_perm_write_list(&self->out, ((const kind *)pyr_list_at(&self->kinds, index))->repaint,
                        PYR_TRIANGLES);
    PYR_TRY(pyr_text_check(&self->out, error));
    rules.repaint = pyr_text_string(&self->out);
    PYR_TRY(pyr_problem_open(&one->problem, &rules, error));
    pyr_text_reset(&self->out);
    PYR_TRY(pyr_description_init(&one->description, one->problem, error));
    pyr_status status = pyr_analysis_init(&one->analysis, one->problem, error);
    if (status == PYR_OK)
        status = enumerate(self, one, error);
    (void)cli_progress_next(&self->progress);
    if (status == PYR_OK)
        status = report(self, one, index, error);
    pyr_analysis_clear(&one->analysis);
    return status;
}

static pyr_status prepare(program *self, pyr_error *error) {
    const char *path = NULL;
    PYR_TRY(pyr_problem_open(&self->pyramid, &self->arguments.rules, error));
    if (pyr_problem_repaint(self->pyramid) == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a survey of re-paints needs * among its --moves");
    PYR_TRY(list_kinds(&self->kinds, self->family, self->job.seed, self->pyramid, error));
    PYR_TRY(choose_name(self, error));
    PYR_TRY(pyr_pool_copy(&path, &self->pool, self->arguments.database, error));
    PYR_TRY(pyr_machine_disk(&self->job.store_disk, dirname((char *)path), error));
    self->job.resources = self->arguments.resources;
    self->job.resources.hooks = cli_progress_start(&self->progress, "depth", self->arguments.quiet);
    cli_note(self->arguments.quiet, "survey %s has %zu kinds", self->name, self->kinds.count);
    return pyr_store_open(&self->store, self->arguments.database, PYR_CREATE, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(prepare(self, error));
    for (size_t index = self->shard; index < self->kinds.count; index += self->shards) {
        member one = {0};
        pyr_status status = pyr_hooks_poll(&self->job.resources.hooks, NULL, error);
        if (status == PYR_OK)
            status = survey_kind(self, &one, index, error);
        pyr_run_clear(&one.run);
        pyr_description_clear(&one.description);
        pyr_problem_close(one.problem);
        if (status != PYR_OK) {
            pyr_error_wrap(error, "the survey is partial; at kind %zu of %zu", index + 1,
                           self->kinds.count);
            return status;
        }
    }
    return PYR_OK;
}

int main(int argc, char **argv) {
    program self = {.family = "",
                    .shard_given = "1/1",
                    .job = {.max_depth = 9, .hardest = 10, .samples = 10, .seed = 1},
                    .kinds = pyr_list_of(sizeof(kind))};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_store_close(self.store);
    pyr_problem_close(self.pyramid);
    pyr_list_clear(&self.kinds);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(NAME, status, &error);
}
