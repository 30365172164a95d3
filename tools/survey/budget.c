#include "survey/budget.h"

#include "common/output.h"

/* One kind's part of a budget. */
typedef struct item {
    const pyr_surveyed *kind;
    size_t max_depth;
    bool is_stored;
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
