/* Offering a solver the stored runs that may be quotients of its problem. The solver can do without
 * them, so one that cannot be read is passed over with a notice. */
#include "api/handle.h"
#include "store/positions.h"

static pyr_status unless_unreadable(pyr_status status, const pyr_handle *handle,
                                    const pyr_error *error) {
    if (status != PYR_DAMAGED && status != PYR_INCOMPATIBLE)
        return status;
    pyr_hooks_notice(&handle->resources.hooks, "a stored run cannot serve as a pruning table: %s",
                     error->message);
    return PYR_LIMIT;
}

static pyr_status add_run(pyr_list *runs, const pyr_handle *handle, const char *name,
                          pyr_error *error) {
    PYR_SCOPED(pyr_run) run = {0};
    PYR_TRY(pyr_run_named(&run, handle->store, name, error));
    const pyr_table layers = pyr_run_layers(&run);
    pyr_shelved_run shelved = {.outlook = pyr_outlook_of(&layers),
                               .has_matrix =
                                   run.has_table && run.table.depth == run.depth &&
                                   strcmp(run.encoding, pyr_encoding_name(PYR_KEYS)) != 0};
    PYR_TRY(pyr_list_reserve(runs, 1, error));
    PYR_TRY(pyr_run_restore(&shelved.problem, &run, NULL, error));
    return pyr_list_append(runs, &shelved, 1, error);
}

static pyr_status list_runs(void *context, pyr_list *runs, pyr_error *error) {
    const pyr_handle *handle = context;
    PYR_SCOPED(pyr_pool) pool = {0};
    pyr_strings names = {0};
    if (handle->store != NULL)
        PYR_TRY(
            pyr_complete_runs_of(&names, &pool, handle->store, &handle->description.rules, error));
    for (size_t i = 0; i < names.count; i++) {
        const pyr_status status =
            unless_unreadable(add_run(runs, handle, names.items[i], error), handle, error);
        if (status != PYR_LIMIT)
            PYR_TRY(status);
    }
    return PYR_OK;
}

pyr_status pyr_read_antipodes(pyr_quotient *quotient, pyr_store *store, int64_t run,
                              pyr_error *error) {
    PYR_SCOPED(pyr_deepest) deepest = {0};
    PYR_TRY(pyr_read_deepest(&deepest, store, run, error));
    quotient->antipodes.count = 0;
    for (size_t i = 0; i < deepest.positions.list.count; i++) {
        const pyr_instance *stored = pyr_list_at(&deepest.positions.list, i);
        pyr_colour antipode[PYR_MAX_POINTS];
        PYR_TRY(pyr_parse_stored_state(antipode, stored->state, quotient->problem, store, error));
        PYR_TRY(pyr_list_append(&quotient->antipodes, antipode, 1, error));
    }
    return PYR_OK;
}

static pyr_status read_table(pyr_quotient *quotient, const pyr_handle *handle,
                             const pyr_resources *resources, pyr_error *error) {
    PYR_SCOPED(pyr_description) description = {0};
    PYR_SCOPED(pyr_run) run = {0};
    PYR_TRY(pyr_description_init(&description, quotient->problem, error));
    PYR_TRY(pyr_run_defined_as(&run, handle->store, description.definition, error));
    if (run.has_table)
        PYR_TRY(pyr_run_open_table(&run, &quotient->analysis.codec, error));
    if (!run.has_table || !run.table.complete || pyr_table_has_keys(&run.table))
        return PYR_FAIL(error, PYR_LIMIT, "the run has lost its table");
    PYR_TRY(pyr_read_antipodes(quotient, handle->store, run.id, error));
    pyr_hooks_notice(&resources->hooks, "reading run %s as a pruning table", run.name);
    return pyr_quotient_load(quotient, &run.table, resources, error);
}

static pyr_status load_run(void *context, pyr_quotient *quotient, const pyr_resources *resources,
                           pyr_error *error) {
    return unless_unreadable(read_table(quotient, context, resources, error), context, error);
}

pyr_shelf pyr_handle_shelf(pyr_handle *handle) {
    return (pyr_shelf){.list = list_runs, .load = load_run, .context = handle};
}
