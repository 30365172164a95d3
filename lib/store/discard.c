#include "store/discard.h"

#include <stdio.h>

#include "base/hooks.h"
#include "store/schema.h"
#include "store/sql.h"

static const double GRACE_SECONDS = 0.5;

pyr_status pyr_parts_withdraw(pyr_store *store, const pyr_claim *claim, pyr_error *error) {
    return pyr_sql_run(store, "UPDATE part SET number = NULL WHERE owner = ?",
                       PYR_ARGS(pyr_string(claim->owner.text)), error);
}

typedef struct doomed_part {
    pyr_store *store;
    int64_t id;
} doomed_part;

/* Deletes some of a part's chunks, and the part itself once they are gone. */
static pyr_status discard_some(void *context, pyr_error *error) {
    const doomed_part *part = context;
    pyr_store *store = part->store;
    PYR_TRY(pyr_sql_run(store,
                        "DELETE FROM chunk WHERE id IN (SELECT id FROM chunk"
                        " WHERE id >= ?1 << 32 AND id < (?1 + 1) << 32 ORDER BY id DESC LIMIT 256)",
                        PYR_ARGS(pyr_int(part->id)), error));
    if (sqlite3_changes(store->db) > 0)
        return pyr_sql_run(store, "PRAGMA incremental_vacuum", NULL, error);
    return pyr_sql_run(store, "DELETE FROM part WHERE id = ?", PYR_ARGS(pyr_int(part->id)), error);
}

pyr_status pyr_parts_discard(pyr_store *store, const pyr_claim *claim, pyr_error *error) {
    pyr_grace grace = {.hooks = &store->hooks, .seconds = GRACE_SECONDS};
    const pyr_hooks patient = pyr_hooks_with_grace(&grace);
    for (;;) {
        doomed_part part = {.store = store};
        PYR_TRY(pyr_sql_integer(&part.id, store,
                                "SELECT max(id) FROM part WHERE owner = ? AND number IS NULL",
                                PYR_ARGS(pyr_string(claim->owner.text)), error));
        if (part.id == 0)
            return PYR_OK;
        PYR_TRY(pyr_hooks_poll(&patient, NULL, error));
        PYR_TRY(pyr_store_write(store, discard_some, &part, error));
    }
}

static pyr_status withdraw_parts_of_no_run(void *context, pyr_error *error) {
    return pyr_sql_run(
        context,
        "UPDATE part SET number = NULL WHERE owner NOT IN (SELECT digest(definition) FROM run)",
        NULL, error);
}

static pyr_status sweep_owner(pyr_store *store, const char *owner, pyr_error *error) {
    pyr_claim claim;
    pyr_digest digest;
    (void)snprintf(digest.text, sizeof digest.text, "%s", owner);
    pyr_status status = pyr_claim_take(&claim, store, digest, owner, error);
    if (status == PYR_OK)
        status = pyr_parts_discard(store, &claim, error);
    pyr_claim_release(&claim);
    return status == PYR_BUSY ? PYR_OK : status;
}

pyr_status pyr_parts_sweep(pyr_store *store, pyr_error *error) {
    if (store->swept)
        return PYR_OK;
    PYR_TRY(pyr_store_write(store, withdraw_parts_of_no_run, store, error));
    pyr_list owners = pyr_list_of(sizeof(const char *));
    pyr_pool pool = {0};
    pyr_status status = pyr_sql_strings(
        &owners, &pool, store,
        "SELECT DISTINCT owner FROM part WHERE number IS NULL AND owner NOT GLOB '*[^0-9a-f]*'",
        NULL, error);
    for (size_t i = 0; i < owners.count && status == PYR_OK; i++)
        status = sweep_owner(store, *(const char **)pyr_list_at(&owners, i), error);
    pyr_list_clear(&owners);
    pyr_pool_clear(&pool);
    store->swept = status == PYR_OK;
    return status;
}
