/* pyramid-survey: many re-paints at once. */
#include "base/number.h"
#include "common/options.h"
#include "common/output.h"

typedef struct program {
    cli_arguments arguments;
    pyr_survey survey;
    const char *shard;
    pyr_handle *handle;

    /* Of a dry run. */
    size_t kinds;
    size_t finished; /* of those: the kinds that will be complete */
    size_t stored;   /* and those that need no work */
    pyr_forecast total;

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

static pyr_status read_shard(pyr_survey *survey, const char *at, pyr_error *error) {
    survey->shard = pyr_scan_digits(&at) - 1;
    const bool divided = *at == '/';
    if (divided)
        at++;
    survey->shards = pyr_scan_digits(&at);
    if (!divided || *at != '\0' || survey->shard >= survey->shards || survey->shards > UINT32_MAX)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--shard is I/N, with I from 1 to N");
    return PYR_OK;
}

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    pyr_survey *survey = &self->survey;
    const cli_option options[] = {
        {.name = "family",
         .value = "F",
         .help = "swaps, 3-cycles, symmetries, random:N, or @FILE with one a line or row",
         .text = &survey->family},
        {.name = "max-depth",
         .value = "N",
         .help = "stop here, or where memory runs out (default: 9)",
         .size_number = &survey->job.max_depth},
        {.name = "finish",
         .value = "N",
         .help = "go to the end of every kind with at most N classes, such as 4e9",
         .count = &survey->finish},
        {.name = "scratch",
         .value = "DIR",
         .help = "for those that outgrow memory (default: beside the database)",
         .text = &self->arguments.options.scratch},
        {.name = "dry-run",
         .help = "print what each kind would cost, and stop",
         .flag = &survey->dry_run},
        {.name = "shard",
         .value = "I/N",
         .help = "do every Nth kind, from the Ith; pyramid-db merge joins the shards",
         .text = &self->shard},
        {.name = "name",
         .value = "NAME",
         .help = "what to call the survey (default: after its family)",
         .text = &survey->name},
        {.name = "table",
         .help = "keep each run's distance table too",
         .flag = &survey->job.with_table},
        {.name = "symmetry",
         .value = "S",
         .help = "auto (the default), or off to search every class of every kind",
         .text = &survey->job.symmetry},
        {.name = "seed",
         .value = "N",
         .help = "random:N is the re-paints random:SEED, random:SEED+1 ... (default: 1)",
         .number = &survey->job.seed}};
    const cli_command tool = {.name = NAME,
                              .usage = USAGE,
                              .examples = EXAMPLES,
                              .takes_some_rules = true,
                              CLI_OPTIONS(options)};
    cli_write_command(&self->out, NAME, argc, argv);
    PYR_TRY(pyr_text_keep(&survey->job.command, &self->pool, &self->out, error));
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    return read_shard(survey, self->shard, error);
}

/* ---- Results ---- */

static json_t *result_as_json(const pyr_survey_kind *kind) {
    json_t *object = json_object();
    pyr_json_set(&object, "kind", pyr_json_number(kind->number));
    pyr_json_set(&object, "run", pyr_json_string(kind->run.name));
    pyr_json_set(&object, "repaint", pyr_json_string(kind->repaint));
    pyr_json_set(&object, "members", pyr_json_number(kind->members));
    pyr_json_set(&object, "order", pyr_json_digits(kind->counts->order));
    pyr_json_set(&object, "reachable", pyr_json_digits(kind->counts->reachable));
    pyr_json_set(&object, "depth_searched", pyr_json_number(kind->run.depth));
    pyr_json_set(&object, "complete", json_boolean(kind->run.complete));
    pyr_json_set(&object, "taken_from", pyr_json_string(kind->run.taken_from));
    return object;
}

static void write_result(pyr_text *text, const pyr_survey_kind *kind) {
    pyr_text_printf(text, "%s depth %zu  order ",
                    kind->run.complete ? "complete at" : "partial, to", kind->run.depth);
    pyr_text_integer(text, kind->counts->order);
}

/* ---- Forecasts ---- */

static json_t *forecast_as_json(const pyr_survey_kind *kind) {
    json_t *object = json_object();
    pyr_json_set(&object, "kind", pyr_json_number(kind->number));
    pyr_json_set(&object, "repaint", pyr_json_string(kind->repaint));
    pyr_json_set(&object, "members", pyr_json_number(kind->members));
    pyr_json_set(&object, "classes", pyr_json_digits(kind->counts->classes));
    pyr_json_set(&object, "max_depth",
                 kind->max_depth == PYR_ANY_DEPTH ? json_null() : pyr_json_number(kind->max_depth));
    pyr_json_set(&object, "stored", json_boolean(kind->is_stored));
    pyr_json_set(&object, "taken_from_kind",
                 kind->taken_from_kind == 0 ? json_null() : pyr_json_number(kind->taken_from_kind));
    pyr_json_set(&object, "expected", cli_json_forecast(&kind->expected));
    return object;
}

static void write_forecast(pyr_text *text, const pyr_survey_kind *kind) {
    pyr_text_integer(text, kind->counts->classes);
    if (kind->max_depth == PYR_ANY_DEPTH)
        pyr_text_put(text, " classes, to the end: ");
    else
        pyr_text_printf(text, " classes, to depth %zu: ", kind->max_depth);
    if (kind->is_stored)
        pyr_text_put(text, "already stored");
    else if (kind->taken_from_kind != 0)
        pyr_text_printf(text, "taken from kind %zu", kind->taken_from_kind);
    else
        cli_write_forecast(text, &kind->expected);
}

/* The runs come one after another, and only their tables last. */
static void add_to_total(program *self, const pyr_survey_kind *kind) {
    pyr_cost *total = &self->total.cost;
    self->kinds++;
    self->finished += kind->max_depth == PYR_ANY_DEPTH;
    self->stored += kind->is_stored;
    self->total.seconds += kind->expected.seconds;
    total->memory = PYR_MAX(total->memory, kind->expected.cost.memory);
    total->scratch = PYR_MAX(total->scratch, kind->expected.cost.scratch);
    total->table += kind->expected.cost.table;
}

static pyr_status print_kind(void *context, const pyr_survey_kind *kind, pyr_error *error) {
    program *self = context;
    const bool dry_run = self->survey.dry_run;
    add_to_total(self, kind);
    if (self->arguments.json) {
        PYR_TRY(cli_emit_json(dry_run ? forecast_as_json(kind) : result_as_json(kind), error));
        return cli_flush(error);
    }
    pyr_text_printf(&self->out, "%zu/%zu  %s x%zu  ", kind->number, kind->kinds, kind->repaint,
                    kind->members);
    if (dry_run)
        write_forecast(&self->out, kind);
    else
        write_result(&self->out, kind);
    pyr_text_put(&self->out, "\n");
    PYR_TRY(cli_emit(&self->out, error));
    return cli_flush(error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(pyr_handle_survey(self->handle, &self->survey, error));
    if (!self->survey.dry_run || self->arguments.json)
        return PYR_OK;
    pyr_text_printf(&self->out,
                    "in all: %zu kinds, %zu to the end, %zu already stored: ", self->kinds,
                    self->finished, self->stored);
    cli_write_forecast(&self->out, &self->total);
    pyr_text_put(&self->out, "\n");
    return cli_emit(&self->out, error);
}

int main(int argc, char **argv) {
    program self = {.shard = "1/1",
                    .survey = {.family = "",
                               .job = {.max_depth = 9, .hardest = 10, .samples = 10, .seed = 1},
                               .visit = print_kind,
                               .context = &self}};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(NAME, status, &error);
}
