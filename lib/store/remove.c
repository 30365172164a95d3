/* Taking runs out of the database. */
#include "store/database.h"

#include "search/checkpoint_file.h"
#include "store/chunks.h"
#include "store/locks.h"
#include "store/migrate.h"
#include "store/run.h"
#include "store/schema.h"

static pyr_status remove_file(pyr_store *store, const char *kind, const pyr_claim *claim,
                              pyr_error *error) {
    PYR_SCOPED(pyr_checkpoint_file) file = {0};
    PYR_TRY(pyr_checkpoint_file_find(&file, pyr_store_file(store), kind, claim->owner.text, NULL,
                                     error));
    return pyr_checkpoint_file_remove(&file, error);
}

static pyr_status remove_name(pyr_store *store, const char *name, pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_SCOPED(pyr_claim) claim = {0};
    PYR_SCOPED(pyr_transaction) transaction = {0};
    pyr_strings definitions = {0};
    int64_t id = 0;
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    PYR_TRY(pyr_run_require(&id, store, name, error));
    const pyr_value *run = PYR_ARGS(pyr_int(id));
    PYR_TRY(pyr_sql_strings(&definitions, &pool, store, "SELECT definition FROM run WHERE id = ?",
                            run, error));
    const char *definition = definitions.count > 0 ? definitions.items[0] : "";
    PYR_TRY(pyr_claim_take(&claim, store, pyr_definition_digest(definition), name, error));
    PYR_TRY(pyr_sql_run(store, "DELETE FROM run_name WHERE name = ?", PYR_ARGS(pyr_string(name)),
                        error));
    PYR_TRY(pyr_sql_run(store,
                        "DELETE FROM run WHERE id = ? AND id NOT IN (SELECT run_id FROM run_name)",
                        run, error));
    const bool is_gone = sqlite3_changes(store->db) > 0;
    if (is_gone)
        PYR_TRY(pyr_parts_withdraw(store, &claim, error));
    PYR_TRY(pyr_commit(&transaction, error));

    if (is_gone) {
        PYR_TRY(remove_file(store, PYR_LAYERS_FILE, &claim, error));
        PYR_TRY(remove_file(store, PYR_ENTRIES_FILE, &claim, error));
    }
    pyr_hooks_notice(&store->hooks, "removed %s%s", name,
                     is_gone ? "" : "; the run stays, under another name");
    PYR_TRY(pyr_start_logging(store, claim.file, error));
    return pyr_parts_discard(store, &claim, error);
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
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TAKE(names, &pool, labels.count, error);
    /* If an earlier try was killed, the name is gone and the table may not be. That is no reason to
     * migrate an older file for a name that is mistyped. */
    if (store->version < PYR_FORMAT_VERSION)
        PYR_TRY(find_names(names, &pool, store, labels, error));
    PYR_TRY(pyr_parts_sweep(store, error));
    PYR_TRY(find_names(names, &pool, store, labels, error));
    for (size_t i = 0; i < labels.count; i++)
        PYR_TRY(remove_name(store, names[i], error));
    return PYR_OK;
}
