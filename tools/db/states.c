#include "db/states.h"

#include "common/output.h"
#include "db/export.h"

typedef struct printer {
    bool csv;
    bool json;
    size_t printed;
    pyr_text out;
} printer;

static pyr_status print_state(printer *self, const pyr_listed_state *state, pyr_error *error) {
    if (self->json) {
        json_t *object = json_object();
        pyr_json_set(&object, "state", pyr_json_string(state->text));
        pyr_json_set(&object, "depth", pyr_json_number(state->depth));
        return cli_emit_item(&self->printed, object, error);
    }
    if (self->csv) {
        write_csv_field(&self->out, state->text, true);
        pyr_text_printf(&self->out, ",%zu", state->depth);
    } else {
        pyr_text_put(&self->out, state->text);
    }
    pyr_text_put(&self->out, "\n");
    self->printed++;
    return cli_emit(&self->out, error);
}

static pyr_status print_listing(printer *self, pyr_handle *handle, pyr_error *error) {
    pyr_listed_state state;
    pyr_text_put(&self->out, self->csv ? "state,depth\n" : "");
    PYR_TRY(cli_emit(&self->out, error));
    PYR_TRY(pyr_handle_next_state(&state, handle, error));
    while (state.text != NULL) {
        PYR_TRY(print_state(self, &state, error));
        PYR_TRY(pyr_handle_next_state(&state, handle, error));
    }
    return self->json ? cli_end_items(self->printed, error) : PYR_OK;
}

/* What cannot be finished is refused before anything is printed. */
static pyr_status begin(pyr_handle *handle, const states_request *request, pyr_error *error) {
    const bool whole = request->last_depth == PYR_ANY_DEPTH;
    const pyr_run *run = &handle->run;
    PYR_TRY(pyr_handle_set_rules(handle, NULL, request->run, error));
    PYR_TRY(pyr_handle_begin_listing(handle, request->first_depth, request->last_depth, error));
    if (run->id == 0)
        return PYR_FAIL(error, PYR_BUSY, "run %s has been removed meanwhile", request->run);
    PYR_TRY(pyr_lister_require_fit(handle->lister, error));
    if (whole && !run->complete)
        pyr_hooks_notice(&handle->resources.hooks,
                         "run %s is partial, so these are its classes only to depth %zu", run->name,
                         run->depth);
    return PYR_OK;
}

pyr_status print_states(pyr_handle *handle, const states_request *request, pyr_error *error) {
    printer self = {.csv = strcmp(request->format, "csv") == 0,
                    .json = strcmp(request->format, "json") == 0};
    if (!self.csv && !self.json && strcmp(request->format, "text") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the format of states is text, csv or json, not '%.60s'", request->format);
    PYR_TRY(begin(handle, request, error));
    const pyr_status status = print_listing(&self, handle, error);
    pyr_text_clear(&self.out);
    if (status != PYR_OK && self.printed > 0)
        pyr_error_wrap(error, "the list is partial");
    return status;
}
