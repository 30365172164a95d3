#include "store/findings.h"

#include <stdio.h>
#include <stdlib.h>

#include "algebra/notation.h"
#include "store/checksums.h"
#include "store/positions.h"
#include "store/schema.h"
#include "store/sql.h"

/* How a row joins those that are there, as pyr_sql_insert takes it. */
static const char IF_WORSE[] =
    "NOT EXISTS (SELECT * FROM worst_case WHERE (max_moves, approach, measure) ="
    " (:max_moves, :approach, :measure) AND score > :score)";
static const char IF_SHORTER[] =
    "true ON CONFLICT DO UPDATE SET length = :length, brackets = :brackets,"
    " sequence = :sequence, checksum = excluded.checksum WHERE :length < length";
static const char IF_FURTHER[] =
    "true ON CONFLICT DO UPDATE SET candidates = max(candidates, :candidates)";

pyr_status pyr_store_worst_cases(pyr_store *store, const pyr_worst_case *cases, size_t count,
                                 pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    for (size_t i = 0; i < count; i++) {
        const pyr_worst_case *one = &cases[i];
        const pyr_label seed = pyr_number_label(one->seed);
        const pyr_value *row = PYR_ARGS(
            pyr_named("max_moves", pyr_size(one->max_moves)),
            pyr_named("approach", pyr_string(one->approach)),
            pyr_named("measure", pyr_string(one->measure)),
            pyr_named("score", pyr_size(one->score)), pyr_named("state", pyr_string(one->state)),
            pyr_named("repaint", pyr_string(one->repaint)),
            pyr_named("solution", pyr_string(one->solution)),
            pyr_named("random_instances", pyr_size(one->random_instances)),
            pyr_named("random_beaten", pyr_size(one->random_beaten)),
            pyr_named("random_median", pyr_size(one->random_median)),
            pyr_named("random_worst", pyr_size(one->random_worst)),
            pyr_named("steps", pyr_size(one->steps)), pyr_named("seed", pyr_string(seed.text)));
        PYR_TRY(pyr_sql_insert(store, "REPLACE INTO worst_case", row, IF_WORSE, error));
    }
    PYR_TRY(pyr_seal_worst_cases(store, error));
    return pyr_commit(&transaction, error);
}

pyr_status pyr_store_macros(pyr_store *store, const pyr_description *rules,
                            const pyr_macros *macros, pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    const pyr_digest owner = pyr_definition_digest(rules->definition);
    for (size_t i = 0; i < macros->count; i++) {
        const pyr_macro *one = &macros->items[i];
        const pyr_value *row = PYR_ARGS(pyr_named("owner", pyr_string(owner.text)),
                                        pyr_named("rules", pyr_string(rules->name)),
                                        pyr_named("cycles", pyr_string(one->cycles)),
                                        pyr_named("length", pyr_size(one->length)),
                                        pyr_named("effect", pyr_string(one->effect)),
                                        pyr_named("pieces", pyr_size(one->pieces)),
                                        pyr_named("brackets", pyr_string(one->brackets)),
                                        pyr_named("sequence", pyr_string(one->sequence)));
        PYR_TRY(pyr_sql_insert(store, "INSERT INTO macro", row, IF_SHORTER, error));
    }
    PYR_TRY(pyr_seal_macros(store, error));
    return pyr_commit(&transaction, error);
}

pyr_status pyr_store_hunt(pyr_store *store, const char *definition, uint64_t seed,
                          uint64_t candidates, pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    const pyr_label digits = pyr_number_label(seed);
    int64_t run = 0;
    PYR_TRY(pyr_find_run_to_change(&run, store, definition, error));
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(run)), pyr_named("seed", pyr_string(digits.text)),
                 pyr_named("candidates", pyr_size(candidates)));
    PYR_TRY(pyr_sql_insert(store, "INSERT INTO hunt", row, IF_FURTHER, error));
    return pyr_commit(&transaction, error);
}

pyr_status pyr_read_hunt(uint64_t *candidates, pyr_store *store, int64_t run, uint64_t seed,
                         pyr_error *error) {
    int64_t found = 0;
    PYR_TRY(pyr_schema_provide(store, error));
    PYR_TRY(
        pyr_sql_integer(&found, store, "SELECT candidates FROM hunt WHERE (run_id, seed) = (?, ?)",
                        PYR_ARGS(pyr_int(run), pyr_string(pyr_number_label(seed).text)), error));
    *candidates = (uint64_t)found;
    return PYR_OK;
}

static pyr_status insert_member(pyr_store *store, const pyr_surveyed *one, size_t index,
                                pyr_error *error) {
    PYR_SCOPED(pyr_text) cycles = {0};
    pyr_perm_write_cycles(&cycles, one->listed[index].repaint, PYR_TRIANGLES);
    const pyr_value *row =
        PYR_ARGS(pyr_named("survey", pyr_string(one->survey)),
                 pyr_named("kind", pyr_size(one->kind)), pyr_named("place", pyr_size(index + 1)),
                 pyr_named("repaint_cycles", pyr_string(pyr_text_string(&cycles))));
    PYR_TRY(pyr_text_check(&cycles, error));
    return pyr_sql_insert(store, "INSERT INTO survey_member", row, NULL, error);
}

/* Replacing a kind deletes its members. */
pyr_status pyr_store_surveyed(pyr_store *store, const pyr_surveyed *one, pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    int64_t run = 0;
    PYR_TRY(pyr_find_run_to_change(&run, store, one->definition, error));
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(run)), pyr_named("survey", pyr_string(one->survey)),
                 pyr_named("kind", pyr_size(one->kind)), pyr_named("kinds", pyr_size(one->kinds)),
                 pyr_named("members", pyr_size(one->members)));
    PYR_TRY(pyr_sql_insert(store, "REPLACE INTO surveyed", row, NULL, error));
    for (size_t i = 0; i < one->members; i++)
        PYR_TRY(insert_member(store, one, i, error));
    PYR_TRY(pyr_seal_kind(store, one->survey, one->kind, error));
    return pyr_commit(&transaction, error);
}

/* More digits would mean nothing, and would differ between machines. */
static pyr_value six_digits(double value) {
    pyr_label label;
    (void)snprintf(label.text, sizeof label.text, "%.6g", value);
    return pyr_real(strtod(label.text, NULL));
}

static pyr_status clear_estimates(pyr_store *store, int64_t run, pyr_error *error) {
    return pyr_sql_run(store, "DELETE FROM estimate WHERE run_id = ?", PYR_ARGS(pyr_int(run)),
                       error);
}

pyr_status pyr_store_estimates(pyr_store *store, const char *definition,
                               const pyr_estimates *estimates, const pyr_sampling *sampling,
                               pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    const pyr_label seed = pyr_number_label(sampling->seed);
    int64_t run = 0;
    PYR_TRY(pyr_find_run_to_change(&run, store, definition, error));
    PYR_TRY(clear_estimates(store, run, error));
    for (size_t i = 0; i < estimates->count; i++) {
        const pyr_estimate *one = &estimates->layers[i];
        const pyr_value *row = PYR_ARGS(
            pyr_named("run_id", pyr_int(run)), pyr_named("depth", pyr_size(one->depth)),
            pyr_named("or_deeper", pyr_int(one->or_deeper)),
            pyr_named("classes", six_digits(one->classes)), pyr_named("low", six_digits(one->low)),
            pyr_named("high", six_digits(one->high)), pyr_named("method", pyr_string(one->method)),
            pyr_named("samples", pyr_size(sampling->samples)),
            pyr_named("seed", pyr_string(seed.text)));
        PYR_TRY(pyr_sql_insert(store, "INSERT INTO estimate", row, NULL, error));
    }
    return pyr_commit(&transaction, error);
}

/* ---- Copying ---- */

/* A row keeps its checksum, so a copy never vouches for damage. */
static pyr_status copy_of_no_run(pyr_store *into, pyr_store *from, pyr_error *error) {
    PYR_TRY(
        pyr_sql_copy(into, "REPLACE INTO worst_case", IF_WORSE, from,
                     "SELECT max_moves, approach, measure, score, state, repaint, solution,"
                     " random_instances, random_beaten, random_median, random_worst, steps, seed,"
                     " checksum FROM worst_case",
                     NULL, error));
    return pyr_sql_copy(
        into, "INSERT INTO macro", IF_SHORTER, from,
        "SELECT owner, rules, cycles, length, effect, pieces, brackets, sequence, checksum"
        " FROM macro",
        NULL, error);
}

static pyr_status copy_of_run(pyr_store *into, pyr_store *from, const char *definition,
                              pyr_error *error) {
    int64_t ours = 0;
    int64_t theirs = 0;
    int64_t estimates = 0;
    PYR_TRY(pyr_find_run_to_change(&ours, into, definition, error));
    PYR_TRY(pyr_find_run_to_change(&theirs, from, definition, error));
    const pyr_value *ids = PYR_ARGS(pyr_int(ours), pyr_int(theirs));
    PYR_TRY(pyr_sql_copy(into, "INSERT INTO hunt", IF_FURTHER, from,
                         "SELECT ?1 AS run_id, seed, candidates FROM hunt WHERE run_id = ?2", ids,
                         error));
    PYR_TRY(pyr_sql_copy(into, "REPLACE INTO surveyed", NULL, from,
                         "SELECT ?1 AS run_id, survey, kind, kinds, members, checksum"
                         " FROM surveyed WHERE run_id = ?2",
                         ids, error));
    PYR_TRY(pyr_sql_copy(into, "INSERT INTO survey_member", NULL, from,
                         "SELECT survey, kind, place, repaint_cycles"
                         " FROM survey_member JOIN surveyed USING (survey, kind) WHERE run_id = ?2",
                         ids, error));
    PYR_TRY(pyr_sql_integer(&estimates, from, "SELECT count(*) FROM estimate WHERE run_id = ?2",
                            ids, error));
    if (estimates > 0)
        PYR_TRY(clear_estimates(into, ours, error));
    return pyr_sql_copy(
        into, "INSERT INTO estimate", NULL, from,
        "SELECT ?1 AS run_id, depth, or_deeper, classes, low, high, method, samples, seed"
        " FROM estimate WHERE run_id = ?2",
        ids, error);
}

pyr_status pyr_findings_copy(pyr_store *into, pyr_store *from, const char *definition,
                             pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_SCOPED(pyr_snapshot) snapshot = {0};
    PYR_TRY(pyr_schema_provide(from, error));
    PYR_TRY(pyr_store_begin(&transaction, into, error));
    PYR_TRY(pyr_snapshot_begin(&snapshot, from, error));
    if (definition != NULL)
        PYR_TRY(copy_of_run(into, from, definition, error));
    else
        PYR_TRY(copy_of_no_run(into, from, error));
    return pyr_commit(&transaction, error);
}
