#include "db/estimate.h"

#include "common/output.h"
#include "db/export.h"

static pyr_status print_estimates(const pyr_list *estimates, pyr_error *error) {
    pyr_text text = {0};
    pyr_text_printf(&text, "Estimates, not counts; with 95%% intervals.\n%6s %10s %10s %10s  %s\n",
                    "depth", "classes", "low", "high", "from");
    for (size_t i = 0; i < estimates->count; i++) {
        const pyr_estimate *layer = pyr_list_at(estimates, i);
        pyr_text_printf(&text, "%5zu%c %10.3g %10.3g %10.3g  %s\n", layer->depth,
                        layer->or_deeper ? '+' : ' ', layer->classes, layer->low, layer->high,
                        pyr_estimate_method(layer));
    }
    const pyr_status status = cli_emit(&text, error);
    pyr_text_clear(&text);
    return status;
}

pyr_status estimate_run(pyr_handle *handle, const char *name, const pyr_sampling *sampling,
                        bool json, pyr_error *error) {
    pyr_list estimates = pyr_list_of(sizeof(pyr_estimate));
    PYR_TRY(pyr_handle_set_rules(handle, NULL, name, error));
    pyr_status status = pyr_handle_estimate(&estimates, handle, sampling, error);
    if (status == PYR_OK && json)
        status = export_json(handle->store, "depth_estimates", handle->run.name, error);
    else if (status == PYR_OK)
        status = print_estimates(&estimates, error);
    pyr_list_clear(&estimates);
    return status;
}
