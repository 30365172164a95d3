#include "survey/budget.h"

#include "common/output.h"
#include "symmetry/match.h"

/* A kind that would be computed, and could then give its layers to a later one. */
typedef struct source {
    size_t kind;
    size_t max_depth;
    uint64_t fingerprint;
    const char *repaint;
} source;

/* One kind's part of a budget. */
typedef struct item {
    const pyr_surveyed *kind;
    size_t max_depth;
    bool is_stored;
    size_t taken_from; /* the earlier kind that would give it its layers, or 0 */
    pyr_forecast forecast;
} item;

static pyr_status print_as_json(const item *one, const pyr_handle *handle, pyr_error *error) {
    json_t *object = json_object();
    pyr_json_set(&object, "kind", pyr_json_number(one->kind->kind));
    pyr_json_set(&object, "repaint", pyr_json_string(handle->description.repaint_cycles));
    pyr_json_set(&object, "members", pyr_json_number(one->kind->members));
    pyr_json_set(&object, "classes", pyr_json_digits(handle->analysis.orbit.counts.classes));
    pyr_json_set(&object, "max_depth",
                 one->max_depth == PYR_ANY_DEPTH ? json_null() : pyr_json_number(one->max_depth));
    pyr_json_set(&object, "stored", json_boolean(one->is_stored));
    pyr_json_set(&object, "taken_from_kind",
                 one->taken_from == 0 ? json_null() : pyr_json_number(one->taken_from));
    pyr_json_set(&object, "expected", pyr_forecast_json(&one->forecast));
    return cli_emit_json(object, error);
}

static pyr_status print_as_text(const item *one, const pyr_handle *handle, pyr_error *error) {
    pyr_text text = {0};
    pyr_text_printf(&text, "%zu/%zu  %s x%zu  ", one->kind->kind, one->kind->kinds,
                    handle->description.repaint_cycles, one->kind->members);
    pyr_text_integer(&text, handle->analysis.orbit.counts.classes);
    if (one->max_depth == PYR_ANY_DEPTH)
        pyr_text_put(&text, " classes, to the end: ");
    else
        pyr_text_printf(&text, " classes, to depth %zu: ", one->max_depth);
    if (one->is_stored)
        pyr_text_put(&text, "already stored");
    else if (one->taken_from != 0)
        pyr_text_printf(&text, "taken from kind %zu", one->taken_from);
    else
        pyr_forecast_write(&text, &one->forecast);
    pyr_text_put(&text, "\n");
    const pyr_status status = cli_emit(&text, error);
    pyr_text_clear(&text);
    return status;
}

/* The runs come one after another, and only their tables last. */
static void add_item(budget *self, const item *one) {
    pyr_cost *total = &self->total.cost;
    self->kinds++;
    self->finished += one->max_depth == PYR_ANY_DEPTH;
    self->stored += one->is_stored;
    self->total.seconds += one->forecast.seconds;
    total->memory = PYR_MAX(total->memory, one->forecast.cost.memory);
    total->scratch = PYR_MAX(total->scratch, one->forecast.cost.scratch);
    total->table += one->forecast.cost.table;
}

/* The two kinds have the same rules, but for the re-paint. */
static pyr_status is_related(bool *related, const source *earlier, pyr_handle *handle,
                             pyr_error *error) {
    pyr_rules rules = handle->description.rules;
    pyr_problem *problem = NULL;
    pyr_relabelling relabelling;
    pyr_pool pool = {0};
    rules.repaint = earlier->repaint;
    PYR_TRY(pyr_problem_open(&problem, &rules, error));
    const pyr_status status = pyr_match_problems(related, &relabelling, &pool, problem,
                                                 handle->problem, &handle->resources.hooks, error);
    pyr_pool_clear(&pool);
    pyr_problem_close(problem);
    return status;
}

/* Finds the earlier kind that the item would be taken from, or else lists it as a source. */
static pyr_status find_source(budget *self, item *one, pyr_handle *handle, const pyr_job *job,
                              pyr_error *error) {
    bool uses_symmetry = true;
    PYR_TRY(pyr_symmetry_is_used(&uses_symmetry, job->symmetry, error));
    if (job->with_table || !uses_symmetry)
        return PYR_OK;
    PYR_TRY(pyr_analyse_symmetries(&handle->analysis, error));
    source own = {.kind = one->kind->kind,
                  .max_depth = job->max_depth,
                  .fingerprint = handle->analysis.fingerprint};
    for (size_t i = 0; i < self->sources.count; i++) {
        const source *earlier = pyr_list_at(&self->sources, i);
        bool related = false;
        if (earlier->fingerprint == own.fingerprint && earlier->max_depth >= own.max_depth)
            PYR_TRY(is_related(&related, earlier, handle, error));
        if (related) {
            one->taken_from = earlier->kind;
            return PYR_OK;
        }
    }
    PYR_TRY(pyr_pool_copy(&own.repaint, &self->pool, handle->description.rules.repaint, error));
    return pyr_list_append(&self->sources, &own, 1, error);
}

budget empty_budget(void) {
    return (budget){.sources = pyr_list_of(sizeof(source))};
}

void clear_budget(budget *self) {
    pyr_list_clear(&self->sources);
    pyr_pool_clear(&self->pool);
}

pyr_status budget_kind(budget *self, pyr_handle *handle, const pyr_job *job,
                       const pyr_surveyed *kind, bool json, pyr_error *error) {
    pyr_plan plan;
    PYR_TRY(pyr_handle_plan(&plan, handle, job, error));
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    const char *related = NULL;
    PYR_TRY(pyr_handle_find_related(&related, handle, job, error));
    item one = {.kind = kind,
                .max_depth = job->max_depth,
                .is_stored = related != NULL || pyr_run_covers(&handle->run, job)};
    if (!one.is_stored)
        PYR_TRY(find_source(self, &one, handle, job, error));
    if (!one.is_stored && one.taken_from == 0)
        PYR_TRY(pyr_forecast_make(&one.forecast, &plan, error));
    add_item(self, &one);
    return json ? print_as_json(&one, handle, error) : print_as_text(&one, handle, error);
}

pyr_status print_budget(const budget *self, pyr_error *error) {
    pyr_text text = {0};
    pyr_text_printf(&text, "in all: %zu kinds, %zu to the end, %zu already stored: ", self->kinds,
                    self->finished, self->stored);
    pyr_forecast_write(&text, &self->total);
    pyr_text_put(&text, "\n");
    const pyr_status status = cli_emit(&text, error);
    pyr_text_clear(&text);
    return status;
}
