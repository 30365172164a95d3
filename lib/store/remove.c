#include "store/remove.h"

#include "search/checkpoint_file.h"
#include "store/chunks.h"
#include "store/locks.h"
#include "store/migrate.h"
#include "store/run.h"
#include "store/schema.h"

typedef struct removal {
    pyr_store *store;
    const char *name;
    pyr_claim claim;
    bool run_removed;
} removal;

static pyr_status claim_run(void *context, sqlite3_stmt *row, pyr_error *error) {
    removal *self = context;
    const char *definition = pyr_column(row, 0);
    return pyr_claim_take(&self->claim, self->store,
                          pyr_definition_digest(definition != NULL ? definition : ""), self->name,
                          error);
}

static pyr_status remove_rows(void *context, pyr_error *error) {
    removal *self = context;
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
    self->run_removed = sqlite3_changes(store->db) > 0;
    return self->run_removed ? pyr_parts_withdraw(store, &self->claim, error) : PYR_OK;
}

static pyr_status remove_checkpoint_file(const removal *self, pyr_error *error) {
    pyr_checkpoint_file file;
    pyr_status status = pyr_checkpoint_file_find(&file, pyr_store_file(self->store),
                                                 self->claim.owner.text, NULL, error);
    if (status == PYR_OK)
        status = pyr_checkpoint_file_remove(&file, error);
    pyr_checkpoint_file_clear(&file);
    return status;
}

static pyr_status remove_name(removal *self, pyr_error *error) {
    pyr_store *store = self->store;
    PYR_TRY(pyr_store_write(store, remove_rows, self, error));
    if (self->run_removed)
        PYR_TRY(remove_checkpoint_file(self, error));
    pyr_hooks_notice(&store->hooks, "removed %s%s", self->name,
                     self->run_removed ? "" : "; the run stays, under another name");
    PYR_TRY(pyr_start_logging(store, self->claim.file, error));
    return pyr_parts_discard(store, &self->claim, error);
}

/* Gives the names of the labels, all of which must be there. */
static pyr_status find_names(const char **names, pyr_pool *pool, pyr_store *store,
                             pyr_strings labels, pyr_error *error) {
    for (size_t i = 0; i < labels.count; i++)
        PYR_TRY(pyr_name_of_label(&names[i], pool, store, labels.items[i], error));
    return PYR_OK;
}

pyr_status pyr_store_remove(pyr_store *store, pyr_strings labels, pyr_error *error) {
    const char **names = NULL;
    pyr_pool pool = {0};
    PYR_TAKE(names, &pool, labels.count, error);
    pyr_status status = PYR_OK;
    /* If an earlier try was killed, the name is gone and the table may not be. That is no reason to
     * migrate an older file for a name that is mistyped. */
    if (store->version < PYR_FORMAT_VERSION)
        status = find_names(names, &pool, store, labels, error);
    if (status == PYR_OK)
        status = pyr_parts_sweep(store, error);
    if (status == PYR_OK)
        status = find_names(names, &pool, store, labels, error);
    for (size_t i = 0; i < labels.count && status == PYR_OK; i++) {
        removal self = {.store = store, .name = names[i]};
        status = remove_name(&self, error);
        pyr_claim_release(&self.claim);
    }

    pyr_pool_clear(&pool);
    return status;
}
