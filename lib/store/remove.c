#include "store/remove.h"

#include "store/chunks.h"
#include "store/claim.h"

typedef struct removal {
    pyr_store *store;
    const char *name;
    pyr_claim claim;
} removal;

static pyr_status claim_run(void *context, sqlite3_stmt *row, pyr_error *error) {
    removal *self = context;
    const char *definition = pyr_column(row, 0);
    return pyr_claim_take(&self->claim, self->store, definition != NULL ? definition : "",
                          self->name, error);
}

static pyr_status remove_rows(bool *run_removed, removal *self, pyr_error *error) {
    pyr_store *store = self->store;
    int64_t id = 0;
    PYR_TRY(pyr_run_require(&id, store, self->name, error));
    const pyr_value *run = PYR_ARGS(pyr_int(id));
    PYR_TRY(pyr_sql_rows(store, "SELECT definition FROM run WHERE id = ?", run, claim_run, self,
                         error));
    PYR_TRY(pyr_sql_run(store, "DELETE FROM run_name WHERE name = ?",
                        PYR_ARGS(pyr_string(self->name)), error));
    PYR_TRY(pyr_sql_run(store,
                        "DELETE FROM run WHERE id = ? AND id NOT IN (SELECT run_id FROM run_name)",
                        run, error));
    *run_removed = sqlite3_changes(store->db) > 0;
    if (!*run_removed)
        return PYR_OK;
    return pyr_sql_run(store, "UPDATE part SET number = NULL WHERE owner = ?",
                       PYR_ARGS(pyr_string(self->claim.owner.text)), error);
}

pyr_status pyr_store_remove(bool *run_removed, pyr_store *store, const char *name,
                            pyr_error *error) {
    removal self = {.store = store, .name = name};
    PYR_TRY(pyr_sql_begin(store, error));
    pyr_status status = pyr_sql_end(store, remove_rows(run_removed, &self, error), error);
    if (status == PYR_OK)
        status = pyr_parts_discard(store, self.claim.owner.text, error);
    pyr_claim_release(&self.claim);
    return status;
}
