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

} program;

static const char NAME[] = "pyramid-survey";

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

static pyr_status act(void *context, pyr_error *error) {
    program *self = context;
    self->survey.job.command = self->arguments.command_line;
    PYR_TRY(read_shard(&self->survey, self->shard, error));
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
    const cli_option options[] = {{"family", .text = &self.survey.family},
                                  {"max-depth", .size_number = &self.survey.job.max_depth},
                                  {"finish", .count = &self.survey.finish},
                                  {"dry-run", .flag = &self.survey.dry_run},
                                  {"shard", .text = &self.shard},
                                  {"name", .text = &self.survey.name},
                                  {"table", .flag = &self.survey.job.with_table},
                                  {"symmetry", .text = &self.survey.job.symmetry},
                                  {"seed", .number = &self.survey.job.seed},
                                  {0}};
    const cli_command command = {.act = act};
    const cli_tool tool = {NAME, &self, options, &command, 1};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);

    return cli_finish(NAME, status, &error);
}
