#include "db/verify.h"

#include <inttypes.h>

#include "base/number.h"
#include "common/output.h"

typedef struct verifier {
    pyr_store *store;
    const pyr_verify_options *options;
    const cli_arguments *arguments;
    size_t visited;
    size_t faults;
    pyr_text out;
} verifier;

static pyr_status print_verdict(verifier *self, const char *name, const pyr_verified *checked,
                                const char *fault, pyr_error *error) {
    if (self->arguments->json) {
        json_t *object = json_object();
        pyr_json_set(&object, "run", pyr_json_string(name));
        pyr_json_set(&object, "ok", json_boolean(fault == NULL));
        pyr_json_set(&object, "fault", pyr_json_string(fault));
        pyr_json_set(&object, "states_checked", pyr_json_number(checked->states));
        pyr_json_set(&object, "layers_recounted", pyr_json_number(checked->recounted));
        return cli_emit_item(&self->visited, object, error);
    }
    if (fault != NULL)
        pyr_text_printf(&self->out, "%s: damaged\n", name);
    else
        pyr_text_printf(&self->out,
                        "%s: ok (%zu layers, %s of table, %zu positions, %zu solutions, %" PRIu64
                        " states)\n",
                        name, checked->layers, pyr_size_label((double)checked->table_bytes).text,
                        checked->instances, checked->solutions, checked->states);
    return cli_emit(&self->out, error);
}

static pyr_status verify_named(verifier *self, const char *name, pyr_error *error) {
    pyr_verified checked;
    const pyr_status status = pyr_verify_run(&checked, self->store, name, self->options, error);
    if (status != PYR_OK && status != PYR_DAMAGED)
        return status;
    if (status != PYR_OK) {
        const pyr_error fault = *error;
        self->faults++;
        cli_note(false, "pyramid-db: run %s: %s", name, fault.message);
        return print_verdict(self, name, &checked, fault.message, error);
    }
    PYR_TRY(print_verdict(self, name, &checked, NULL, error));
    if (checked.recounted > 0 && checked.recounted < checked.layers)
        cli_note(self->arguments->quiet,
                 "%s has no table, so only the first %zu of its %zu layers were counted again",
                 name, checked.recounted, checked.layers);
    return PYR_OK;
}

static pyr_status verify_all(verifier *self, pyr_error *error) {
    pyr_list names;
    pyr_pool pool = {0};
    pyr_status status = pyr_run_names(&names, &pool, self->store, false, error);
    for (size_t i = 0; i < names.count && status == PYR_OK; i++)
        status = verify_named(self, *(const char **)pyr_list_at(&names, i), error);
    pyr_list_clear(&names);
    pyr_pool_clear(&pool);
    return status;
}

pyr_status verify_runs(pyr_store *store, const char *const *names, size_t count,
                       const pyr_verify_options *options, const cli_arguments *arguments,
                       pyr_error *error) {
    verifier self = {.store = store, .options = options, .arguments = arguments};
    pyr_status status = count == 0 ? verify_all(&self, error) : PYR_OK;
    for (size_t i = 0; i < count && status == PYR_OK; i++)
        status = verify_named(&self, names[i], error);
    pyr_text_clear(&self.out);
    PYR_TRY(status);
    if (arguments->json)
        PYR_TRY(cli_end_items(self.visited, error));
    if (self.faults > 0)
        return PYR_FAIL(error, PYR_DAMAGED, "%s has %zu damaged run%s", pyr_store_path(store),
                        self.faults, self.faults == 1 ? "" : "s");
    return count == 0 ? pyr_verify_file(store, error) : PYR_OK;
}
