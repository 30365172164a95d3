#include "store/checksums.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "store/sql.h"

/* These expressions are part of the format. */
#define OF_PROOFS                                                                                  \
    "hash((SELECT hash_of_rows(role, depth, state, at_most, solution, solutions, symmetry_class,"  \
    " self_symmetries) FROM run_position WHERE run_id = run.id),"                                  \
    " (SELECT hash_of_rows(side, method, depth, quotient) FROM run_bound WHERE run_id = run.id))"
#define OF_MACRO "hash(owner, cycles, length, brackets, sequence)"
#define OF_WORST_CASE "hash(max_moves, approach, measure, score, state, repaint, solution)"
#define OF_KIND                                                                                    \
    "hash(survey, kind, kinds, members, (SELECT definition FROM run WHERE id = run_id),"           \
    " (SELECT hash_of_rows(place, repaint_cycles) FROM survey_member m"                            \
    " WHERE (m.survey, m.kind) = (surveyed.survey, surveyed.kind)))"

pyr_digest pyr_definition_digest(const char *definition) {
    const XXH128_hash_t hash = XXH3_128bits(definition, strlen(definition));
    pyr_digest digest;
    (void)snprintf(digest.text, sizeof digest.text, "%016" PRIx64 "%016" PRIx64, hash.high64,
                   hash.low64);
    return digest;
}

uint64_t pyr_hash_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, text != NULL ? strlen(text) + 1 : 0, hash);
}

/* ---- The SQL functions ---- */

static void give_digest(sqlite3_context *context, int count, sqlite3_value **values) {
    const char *definition = (const char *)sqlite3_value_text(values[0]);
    (void)count;
    if (definition == NULL)
        sqlite3_result_error_nomem(context);
    else
        sqlite3_result_text(context, pyr_definition_digest(definition).text, -1, SQLITE_TRANSIENT);
}

/* False if there is no memory. */
static bool hash_values(uint64_t *hash, int count, sqlite3_value **values) {
    *hash = 0;
    for (int i = 0; i < count; i++) {
        const bool is_null = sqlite3_value_type(values[i]) == SQLITE_NULL;
        const char *text = (const char *)sqlite3_value_text(values[i]);
        if (text == NULL && !is_null)
            return false;
        *hash = pyr_hash_text(*hash, text);
    }
    return true;
}

static void give_hash(sqlite3_context *context, int count, sqlite3_value **values) {
    uint64_t hash = 0;
    if (hash_values(&hash, count, values))
        sqlite3_result_int64(context, (int64_t)hash);
    else
        sqlite3_result_error_nomem(context);
}

static void add_row(sqlite3_context *context, int count, sqlite3_value **values) {
    uint64_t *sum = sqlite3_aggregate_context(context, sizeof *sum);
    uint64_t hash = 0;
    if (sum != NULL && hash_values(&hash, count, values))
        *sum += hash;
    else
        sqlite3_result_error_nomem(context);
}

static void give_sum(sqlite3_context *context) {
    const uint64_t *sum = sqlite3_aggregate_context(context, 0);
    sqlite3_result_int64(context, sum != NULL ? (int64_t)*sum : 0);
}

pyr_status pyr_add_hash_functions(pyr_store *store, pyr_error *error) {
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY;
    sqlite3 *db = store->db;
    int result = sqlite3_create_function(db, "digest", 1, flags, NULL, give_digest, NULL, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_create_function(db, "hash", -1, flags, NULL, give_hash, NULL, NULL);
    if (result == SQLITE_OK)
        result =
            sqlite3_create_function(db, "hash_of_rows", -1, flags, NULL, NULL, add_row, give_sum);
    return pyr_sql_check(store, result, error);
}

/* ---- Checking and sealing ---- */

/* The row is a sentence about the damage. */
static pyr_status refuse(void *context, sqlite3_stmt *row, pyr_error *error) {
    const char *fault = pyr_column(row, 0);
    return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: %s", ((const pyr_store *)context)->path,
                    fault != NULL ? fault : "a row fails its checksum");
}

pyr_status pyr_proofs_check(pyr_store *store, int64_t run, pyr_error *error) {
    return pyr_sql_rows(store,
                        "SELECT printf('the positions and bounds of run %s fail their checksum',"
                        " (SELECT name FROM run_name WHERE run_id = ?1 ORDER BY id))"
                        " FROM run WHERE id = ?1 AND proof_checksum IS NOT " OF_PROOFS,
                        PYR_ARGS(pyr_int(run)), refuse, store, error);
}

pyr_status pyr_proofs_seal(pyr_store *store, int64_t run, pyr_error *error) {
    return pyr_sql_run(store, "UPDATE run SET proof_checksum = " OF_PROOFS " WHERE id = ?",
                       PYR_ARGS(pyr_int(run)), error);
}

pyr_status pyr_findings_check(pyr_store *store, pyr_error *error) {
    return pyr_sql_rows(
        store,
        "SELECT printf('%s fails its checksum; delete it from the table %s, and find it again',"
        " what, place) FROM (SELECT 'the macro for ' || cycles AS what, 'macro' AS place FROM macro"
        " WHERE checksum IS NOT " OF_MACRO
        " UNION ALL SELECT 'the worst case for ' || approach, 'worst_case' FROM worst_case"
        " WHERE checksum IS NOT " OF_WORST_CASE
        " UNION ALL SELECT printf('kind %s of survey %s', kind, survey), 'surveyed' FROM surveyed"
        " WHERE run_id IN (SELECT id FROM run) AND checksum IS NOT " OF_KIND ")",
        NULL, refuse, store, error);
}

pyr_status pyr_seal_macros(pyr_store *store, pyr_error *error) {
    return pyr_sql_script(store, "UPDATE macro SET checksum = " OF_MACRO " WHERE checksum IS NULL",
                          error);
}

pyr_status pyr_seal_worst_cases(pyr_store *store, pyr_error *error) {
    return pyr_sql_script(
        store, "UPDATE worst_case SET checksum = " OF_WORST_CASE " WHERE checksum IS NULL", error);
}

pyr_status pyr_seal_kind(pyr_store *store, const char *survey, size_t kind, pyr_error *error) {
    return pyr_sql_run(store,
                       "UPDATE surveyed SET checksum = " OF_KIND " WHERE (survey, kind) = (?, ?)",
                       PYR_ARGS(pyr_string(survey), pyr_size(kind)), error);
}

pyr_status pyr_seal_everything(pyr_store *store, pyr_error *error) {
    PYR_TRY(pyr_seal_macros(store, error));
    PYR_TRY(pyr_seal_worst_cases(store, error));
    return pyr_sql_script(store,
                          "UPDATE surveyed SET checksum = " OF_KIND " WHERE checksum IS NULL;"
                          "UPDATE run SET proof_checksum = " OF_PROOFS
                          " WHERE proof_checksum IS NULL",
                          error);
}
