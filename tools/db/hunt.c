#include "db/hunt.h"

#include <inttypes.h>

#include "common/output.h"
#include "store/records.h"

typedef struct summary {
    const char *run;
    pyr_hunted hunted;
    size_t least_diameter;
    pyr_records records;
} summary;

/* NULL for a run that keeps no positions, and has had no luck. */
static const char *record_state(const pyr_records *records) {
    return records->states.count > 0 ? *(const char **)records->states.items : NULL;
}

static pyr_status print_json(const summary *self, pyr_error *error) {
    json_t *object = json_object();
    pyr_json_set(&object, "run", pyr_json_string(self->run));
    pyr_json_set(&object, "candidates", pyr_json_number(self->hunted.candidates));
    pyr_json_set(&object, "candidates_in_all", pyr_json_number(self->hunted.candidates_in_all));
    pyr_json_set(&object, "state", pyr_json_string(record_state(&self->records)));
    pyr_json_set(&object, "at_least", pyr_json_number(self->records.depth));
    pyr_json_set(&object, "exact", json_boolean(self->records.open == NULL));
    pyr_json_set(&object, "diameter_at_least", pyr_json_number(self->least_diameter));
    return cli_emit_json(object, error);
}

static pyr_status print_text(const summary *self, pyr_error *error) {
    const pyr_records *records = &self->records;
    pyr_text text = {0};
    pyr_text_printf(&text, "%s: %" PRIu64 " candidates tried now, %" PRIu64 " in all\n", self->run,
                    self->hunted.candidates, self->hunted.candidates_in_all);
    if (record_state(records) != NULL)
        pyr_text_printf(&text, "the record, %s, needs %s%zu moves\n", record_state(records),
                        records->open != NULL ? "at least " : "", records->depth);
    pyr_text_printf(&text, "the greatest depth is at least %zu\n", self->least_diameter);
    const pyr_status status = cli_emit(&text, error);
    pyr_text_clear(&text);
    return status;
}

static pyr_status summarise(summary *self, pyr_handle *handle, uint64_t seed, bool json,
                            pyr_error *error) {
    const char *definition = handle->description.definition;
    PYR_TRY(pyr_records_read(&self->records, handle->store, definition, seed, error));
    PYR_TRY(pyr_store_least_diameter(&self->least_diameter, handle->store, definition, error));
    return json ? print_json(self, error) : print_text(self, error);
}

pyr_status hunt_run(pyr_handle *handle, const char *name, const char *shown, const pyr_hunt *hunt,
                    double seconds, bool json, pyr_error *error) {
    summary self = {.run = shown};
    cli_set_time_limit(seconds);
    pyr_status status = pyr_handle_hunt(&self.hunted, handle, name, hunt, error);
    cli_set_time_limit(0);
    if (status == PYR_CANCELLED && cli_was_signalled())
        return PYR_FAIL(error, status,
                        "interrupted; what is proven is stored, and the same command carries on");
    if (status != PYR_CANCELLED)
        PYR_TRY(status);
    status = summarise(&self, handle, hunt->seed, json, error);
    pyr_records_clear(&self.records);
    return status;
}
