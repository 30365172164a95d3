/* The database, through a handle. */
#include "store/database.h"
#include "api/handle.h"
#include "store/findings.h"
#include "store/schema.h"

pyr_status pyr_db_open(pyr_handle *handle, pyr_error *error) {
    return pyr_handle_open_store(handle, PYR_REQUIRED, PYR_OR_IGNORED(error));
}

pyr_status pyr_db_exists(bool *exists, pyr_handle *handle, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_OPTIONAL, error));
    *exists = handle->store != NULL;
    return PYR_OK;
}

pyr_status pyr_db_find_run(pyr_run_name *found, pyr_handle *handle, const char *given,
                           pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    PYR_TRY(pyr_name_meant(&found->name, &handle->pool, handle->store, given, error));
    return pyr_label_of_name(&found->label, &handle->pool, handle->store, found->name, error);
}

pyr_status pyr_db_view(pyr_handle *handle, const char *view, const char *run,
                       const pyr_row_visitor *visitor, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    return pyr_view_visit(handle->store, view, run, visitor, error);
}

pyr_status pyr_db_query(pyr_handle *handle, const char *sql, const char *parameter,
                        const pyr_row_visitor *visitor, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    return pyr_query_visit(handle->store, sql, parameter, visitor, error);
}

pyr_status pyr_db_load_extension(pyr_handle *handle, const char *path, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    return pyr_store_load_extension(handle->store, path, error);
}

pyr_status pyr_db_snapshot(pyr_handle *handle, pyr_db_work *work, void *context, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    PYR_TRY(pyr_schema_provide(handle->store, error));
    PYR_SCOPED(pyr_snapshot) snapshot = {0};
    PYR_TRY(pyr_snapshot_begin(&snapshot, handle->store, error));
    return work(context, error);
}

pyr_status pyr_db_check(pyr_handle *handle, const char *run, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    return pyr_store_check_runs(handle->store, run, error);
}

pyr_status pyr_db_slim(pyr_handle *handle, const char *path, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    return pyr_store_slim(handle->store, path, error);
}

pyr_status pyr_db_remove(pyr_handle *handle, pyr_strings labels, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    handle->has_read_run = false;
    return pyr_store_remove(handle->store, labels, error);
}

pyr_status pyr_db_add_worst_cases(pyr_handle *handle, const pyr_worst_case *cases, size_t count,
                                  pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_CREATE, error));
    return pyr_store_worst_cases(handle->store, cases, count, error);
}

pyr_status pyr_handle_store_macros(pyr_handle *handle, const pyr_macros *macros, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_CREATE, error));
    return pyr_store_macros(handle->store, &handle->description, macros, error);
}

const char *pyr_row_text(const pyr_row *row, const char *column) {
    for (size_t i = 0; i < row->count; i++)
        if (strcmp(row->cells[i].column, column) == 0 && row->cells[i].text != NULL)
            return row->cells[i].text;
    return "";
}
