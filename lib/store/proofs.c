#include "store/proofs.h"

#include <string.h>
#include <xxhash.h>

#include "store/run.h"
#include "store/schema.h"

/* This is part of the format. */
static const char ROWS[] =
    "SELECT 'instance', depth, hardest, state, solution, solutions FROM instance WHERE run_id = ?1"
    " UNION ALL SELECT 'deep', depth, NULL, state, solution, solutions"
    "     FROM deep_position WHERE run_id = ?1"
    " UNION ALL SELECT 'open', at_least, at_most, state, solution, NULL"
    "     FROM open_position WHERE run_id = ?1"
    " UNION ALL SELECT 'counting', depth, NULL, NULL, NULL, NULL"
    "     FROM counting_bound WHERE run_id = ?1";

/* The rows' hashes are added up, so their order makes no difference. */
static pyr_status add_row(void *context, sqlite3_stmt *row, pyr_error *error) {
    uint64_t hash = 0;
    for (int column = 0; column < sqlite3_column_count(row); column++) {
        const bool is_null = sqlite3_column_type(row, column) == SQLITE_NULL;
        const char *text = pyr_column(row, column);
        if (text == NULL && !is_null)
            return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while reading a position");
        hash = XXH3_64bits_withSeed(text, is_null ? 0 : strlen(text) + 1, hash);
    }
    *(uint64_t *)context += hash;
    return PYR_OK;
}

pyr_status pyr_proofs_checksum(int64_t *checksum, pyr_store *store, int64_t run, pyr_error *error) {
    uint64_t sum = 0;
    PYR_TRY(pyr_sql_rows(store, ROWS, PYR_ARGS(pyr_int(run)), add_row, &sum, error));
    *checksum = (int64_t)sum;
    return PYR_OK;
}

typedef struct check {
    pyr_store *store;
    int64_t run;
} check;

static pyr_status refuse(void *context, sqlite3_stmt *row, pyr_error *error) {
    const char *name = pyr_column(row, 0);
    return PYR_FAIL(error, PYR_DAMAGED,
                    "%s is damaged: the positions and bounds of run %s fail their checksum",
                    ((const check *)context)->store->path, name != NULL ? name : "with no name");
}

static pyr_status compare_checksums(void *context, pyr_error *error) {
    const check *self = context;
    int64_t found = 0;
    PYR_TRY(pyr_proofs_checksum(&found, self->store, self->run, error));
    return pyr_sql_rows(
        self->store,
        "SELECT (SELECT name FROM run_name WHERE run_id = ?1 ORDER BY id) FROM run WHERE id = ?1"
        " AND ?2 IS NOT (SELECT checksum FROM proof_checksum WHERE run_id = ?1)",
        PYR_ARGS(pyr_int(self->run), pyr_int(found)), refuse, context, error);
}

/* An older file has no such checksums, until a writer migrates it. */
pyr_status pyr_proofs_check(pyr_store *store, int64_t run, pyr_error *error) {
    if (store->version < PYR_FIRST_FORMAT_WITH_PROOF_CHECKSUMS)
        return PYR_OK;
    return pyr_store_snapshot(store, compare_checksums, &(check){.store = store, .run = run},
                              error);
}

pyr_status pyr_proofs_seal(pyr_store *store, int64_t run, pyr_error *error) {
    int64_t checksum = 0;
    PYR_TRY(pyr_proofs_checksum(&checksum, store, run, error));
    return pyr_sql_run(store, "REPLACE INTO proof_checksum (run_id, checksum) VALUES (?, ?)",
                       PYR_ARGS(pyr_int(run), pyr_int(checksum)), error);
}

static pyr_status check_run(pyr_store *store, const char *name, pyr_error *error) {
    pyr_run run;
    pyr_status status = pyr_run_named(&run, store, name, error);
    if (status == PYR_OK)
        status = pyr_proofs_check(store, run.id, error);
    pyr_run_clear(&run);
    return status == PYR_BAD_INPUT ? PYR_OK : status; /* it has just been removed */
}

pyr_status pyr_store_check_runs(pyr_store *store, const char *name, pyr_error *error) {
    if (name != NULL)
        return check_run(store, name, error);
    pyr_list names;
    pyr_pool pool = {0};
    pyr_status status = pyr_run_names(&names, &pool, store, false, error);
    for (size_t i = 0; i < names.count && status == PYR_OK; i++)
        status = check_run(store, *(const char **)pyr_list_at(&names, i), error);
    pyr_list_clear(&names);
    pyr_pool_clear(&pool);
    return status;
}
