#include "store/findings.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "perm/notation.h"
#include "store/proofs.h"
#include "store/run.h"
#include "store/schema.h"

/* How a row joins those that are there, as pyr_sql_insert takes it, and how rows are read for a
 * merge. For a kind that belongs to a run, the query takes the run's id. */
typedef struct kind {
    const char *into;
    const char *condition;
    const char *query;
} kind;

static const kind WORST_CASE = {
    .into = "REPLACE INTO worst_case",
    .condition = "NOT EXISTS (SELECT * FROM worst_case WHERE (max_moves, approach, measure) ="
                 " (:max_moves, :approach, :measure) AND score > :score)",
    .query = "SELECT max_moves, approach, measure, score, state, repaint, solution,"
             " random_instances, random_beaten, random_median, random_worst, steps, seed"
             " FROM worst_case"};
static const kind MACRO = {
    .into = "INSERT INTO macro",
    .condition = "true ON CONFLICT DO UPDATE SET length = :length, brackets = :brackets,"
                 " sequence = :sequence WHERE :length < length",
    .query = "SELECT owner, rules, cycles, length, effect, pieces, brackets, sequence FROM macro"};
static const kind DEEP_POSITION = {
    .into = "INSERT INTO deep_position",
    .condition = "true ON CONFLICT DO UPDATE SET solutions = coalesce(solutions, :solutions)",
    .query =
        "SELECT run_id, depth, state, solution, solutions FROM deep_position WHERE run_id = ?"};
static const kind OPEN_POSITION = {
    .into = "INSERT INTO open_position",
    .condition = "true ON CONFLICT DO UPDATE SET at_least = max(at_least, :at_least),"
                 " solution = iif(at_most IS NULL OR :at_most < at_most, :solution, solution),"
                 " at_most = iif(at_most IS NULL OR :at_most < at_most, :at_most, at_most)",
    .query =
        "SELECT run_id, state, at_least, at_most, solution FROM open_position WHERE run_id = ?"};
static const kind HUNT = {
    .into = "INSERT INTO hunt",
    .condition = "true ON CONFLICT DO UPDATE SET candidates = max(candidates, :candidates)",
    .query = "SELECT run_id, seed, candidates FROM hunt WHERE run_id = ?"};
static const kind POSITION_SYMMETRY = {.into = "REPLACE INTO position_symmetry"};
static const kind SOLUTION = {
    .into = "INSERT INTO instance",
    .condition = "EXISTS (SELECT * FROM instance WHERE (run_id, depth, hardest, state) ="
                 " (:run_id, :depth, :hardest, :state) AND solutions IS NULL)"
                 " ON CONFLICT DO UPDATE SET solution = :solution, solutions = :solutions",
    .query = "SELECT run_id, depth, hardest, state, solution, solutions FROM instance"
             " WHERE run_id = ? AND solution IS NOT NULL"};
static const kind SURVEYED = {
    .into = "REPLACE INTO surveyed",
    .query = "SELECT run_id, survey, kind, kinds, members FROM surveyed WHERE run_id = ?"};
static const kind SURVEY_MEMBER = {
    .into = "INSERT INTO survey_member",
    .query = "SELECT survey, kind, place, repaint_cycles"
             " FROM survey_member JOIN surveyed USING (survey, kind) WHERE run_id = ?"};
static const kind ESTIMATE = {
    .into = "INSERT INTO estimate",
    .query = "SELECT run_id, depth, or_deeper, classes, low, high, method, samples, seed"
             " FROM estimate WHERE run_id = ?"};

/* What a transaction is to store. */
typedef struct rows {
    pyr_store *store;
    const void *items;
    size_t count;
    const char *definition;
    const pyr_description *rules;
    const pyr_sampling *sampling;
    uint64_t seed;
} rows;

static pyr_status insert(pyr_store *store, const kind *of, const pyr_value *row, pyr_error *error) {
    return pyr_sql_insert(store, of->into, row, of->condition, error);
}

static pyr_status find_run(int64_t *id, pyr_store *store, const char *definition,
                           pyr_error *error) {
    PYR_TRY(pyr_run_id_defined_as(id, store, definition, error));
    if (*id == 0)
        return PYR_FAIL(error, PYR_BUSY, "the run has been removed from %s meanwhile", store->path);
    return PYR_OK;
}

/* The same for a run whose proofs are about to change. The caller seals them again. */
static pyr_status find_and_check_run(int64_t *id, pyr_store *store, const char *definition,
                                     pyr_error *error) {
    PYR_TRY(find_run(id, store, definition, error));
    return pyr_proofs_check(store, *id, error);
}

static pyr_status insert_worst_cases(void *context, pyr_error *error) {
    const rows *given = context;
    for (size_t i = 0; i < given->count; i++) {
        const pyr_worst_case *one = (const pyr_worst_case *)given->items + i;
        const pyr_label seed = pyr_seed_label(one->seed);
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
        PYR_TRY(insert(given->store, &WORST_CASE, row, error));
    }
    return PYR_OK;
}

pyr_status pyr_store_worst_cases(pyr_store *store, const pyr_worst_case *cases, size_t count,
                                 pyr_error *error) {
    rows given = {.store = store, .items = cases, .count = count};
    return pyr_store_write(store, insert_worst_cases, &given, error);
}

static pyr_status insert_macros(void *context, pyr_error *error) {
    const rows *given = context;
    const pyr_digest owner = pyr_definition_digest(given->rules->definition);
    for (size_t i = 0; i < given->count; i++) {
        const pyr_found_macro *one = (const pyr_found_macro *)given->items + i;
        const pyr_value *row = PYR_ARGS(pyr_named("owner", pyr_string(owner.text)),
                                        pyr_named("rules", pyr_string(given->rules->name)),
                                        pyr_named("cycles", pyr_string(one->cycles)),
                                        pyr_named("length", pyr_size(one->length)),
                                        pyr_named("effect", pyr_string(one->effect)),
                                        pyr_named("pieces", pyr_size(one->pieces)),
                                        pyr_named("brackets", pyr_string(one->brackets)),
                                        pyr_named("sequence", pyr_string(one->sequence)));
        PYR_TRY(insert(given->store, &MACRO, row, error));
    }
    return PYR_OK;
}

pyr_status pyr_store_macros(pyr_store *store, const pyr_description *rules,
                            const pyr_found_macro *macros, size_t count, pyr_error *error) {
    rows given = {.store = store, .items = macros, .count = count, .rules = rules};
    return pyr_store_write(store, insert_macros, &given, error);
}

static pyr_status insert_deep_position(pyr_store *store, int64_t run, const pyr_deep_position *one,
                                       pyr_error *error) {
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(run)), pyr_named("depth", pyr_size(one->depth)),
                 pyr_named("state", pyr_string(one->state)),
                 pyr_named("solution", pyr_string(one->solution)),
                 pyr_named("solutions", pyr_string(one->solutions)));
    PYR_TRY(insert(store, &DEEP_POSITION, row, error));
    PYR_TRY(pyr_sql_run(store, "DELETE FROM open_position WHERE (run_id, state) = (?, ?)",
                        PYR_ARGS(pyr_int(run), pyr_string(one->state)), error));
    if (one->symmetry_class == NULL)
        return PYR_OK;
    const pyr_value *symmetry =
        PYR_ARGS(pyr_named("run_id", pyr_int(run)), pyr_named("state", pyr_string(one->state)),
                 pyr_named("symmetry_class", pyr_string(one->symmetry_class)),
                 pyr_named("self_symmetries", pyr_size(one->self_symmetries)));
    return insert(store, &POSITION_SYMMETRY, symmetry, error);
}

/* Neighbours that belong to one run are sealed together. */
static pyr_status insert_deep_positions(void *context, pyr_error *error) {
    const rows *given = context;
    const pyr_deep_position *all = given->items;
    for (size_t next = 0; next < given->count;) {
        const char *definition = all[next].definition;
        int64_t run = 0;
        PYR_TRY(find_and_check_run(&run, given->store, definition, error));
        for (; next < given->count && strcmp(all[next].definition, definition) == 0; next++)
            PYR_TRY(insert_deep_position(given->store, run, &all[next], error));
        PYR_TRY(pyr_proofs_seal(given->store, run, error));
    }
    return PYR_OK;
}

pyr_status pyr_store_deep_positions(pyr_store *store, const pyr_deep_position *positions,
                                    size_t count, pyr_error *error) {
    rows given = {.store = store, .items = positions, .count = count};
    return pyr_store_write(store, insert_deep_positions, &given, error);
}

static pyr_status insert_open_position(void *context, pyr_error *error) {
    const rows *given = context;
    const pyr_open_position *one = given->items;
    int64_t run = 0;
    PYR_TRY(find_and_check_run(&run, given->store, given->definition, error));
    const pyr_value *row = PYR_ARGS(
        pyr_named("run_id", pyr_int(run)), pyr_named("state", pyr_string(one->state)),
        pyr_named("at_least", pyr_size(one->at_least)),
        pyr_named("at_most", one->solution != NULL ? pyr_size(one->at_most) : pyr_string(NULL)),
        pyr_named("solution", pyr_string(one->solution)));
    PYR_TRY(insert(given->store, &OPEN_POSITION, row, error));
    return pyr_proofs_seal(given->store, run, error);
}

pyr_status pyr_store_open_position(pyr_store *store, const char *definition,
                                   const pyr_open_position *position, pyr_error *error) {
    rows given = {.store = store, .items = position, .count = 1, .definition = definition};
    return pyr_store_write(store, insert_open_position, &given, error);
}

static pyr_status insert_hunt(void *context, pyr_error *error) {
    const rows *given = context;
    const pyr_label seed = pyr_seed_label(given->seed);
    int64_t run = 0;
    PYR_TRY(find_run(&run, given->store, given->definition, error));
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(run)), pyr_named("seed", pyr_string(seed.text)),
                 pyr_named("candidates", pyr_size(given->count)));
    return insert(given->store, &HUNT, row, error);
}

pyr_status pyr_store_hunt(pyr_store *store, const char *definition, uint64_t seed,
                          uint64_t candidates, pyr_error *error) {
    rows given = {.store = store, .count = candidates, .definition = definition, .seed = seed};
    return pyr_store_write(store, insert_hunt, &given, error);
}

static pyr_status insert_solutions(void *context, pyr_error *error) {
    const rows *given = context;
    int64_t run = 0;
    PYR_TRY(find_and_check_run(&run, given->store, given->definition, error));
    for (size_t i = 0; i < given->count; i++) {
        const pyr_instance *one = (const pyr_instance *)given->items + i;
        const pyr_value *row = PYR_ARGS(
            pyr_named("run_id", pyr_int(run)), pyr_named("depth", pyr_size(one->depth)),
            pyr_named("hardest", pyr_int(one->hardest)), pyr_named("state", pyr_string(one->state)),
            pyr_named("solution", pyr_string(one->solution)),
            pyr_named("solutions", pyr_string(one->solutions)));
        PYR_TRY(insert(given->store, &SOLUTION, row, error));
    }
    return pyr_proofs_seal(given->store, run, error);
}

pyr_status pyr_store_solutions(pyr_store *store, const char *definition,
                               const pyr_instance *instances, size_t count, pyr_error *error) {
    rows given = {.store = store, .items = instances, .count = count, .definition = definition};
    return pyr_store_write(store, insert_solutions, &given, error);
}

static pyr_status insert_member(pyr_store *store, const pyr_surveyed *one, size_t index,
                                pyr_error *error) {
    pyr_text cycles = {0};
    pyr_perm_write_cycles(&cycles, one->listed[index].repaint, PYR_TRIANGLES);
    const pyr_value *row =
        PYR_ARGS(pyr_named("survey", pyr_string(one->survey)),
                 pyr_named("kind", pyr_size(one->kind)), pyr_named("place", pyr_size(index + 1)),
                 pyr_named("repaint_cycles", pyr_string(pyr_text_string(&cycles))));
    pyr_status status = pyr_text_check(&cycles, error);
    if (status == PYR_OK)
        status = insert(store, &SURVEY_MEMBER, row, error);
    pyr_text_clear(&cycles);
    return status;
}

/* Replacing a kind deletes its members. */
static pyr_status insert_surveyed(void *context, pyr_error *error) {
    const rows *given = context;
    const pyr_surveyed *one = given->items;
    int64_t run = 0;
    PYR_TRY(find_run(&run, given->store, one->definition, error));
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(run)), pyr_named("survey", pyr_string(one->survey)),
                 pyr_named("kind", pyr_size(one->kind)), pyr_named("kinds", pyr_size(one->kinds)),
                 pyr_named("members", pyr_size(one->members)));
    PYR_TRY(insert(given->store, &SURVEYED, row, error));
    for (size_t i = 0; i < one->members; i++)
        PYR_TRY(insert_member(given->store, one, i, error));
    return PYR_OK;
}

pyr_status pyr_store_surveyed(pyr_store *store, const pyr_surveyed *surveyed, pyr_error *error) {
    rows given = {.store = store, .items = surveyed, .count = 1};
    return pyr_store_write(store, insert_surveyed, &given, error);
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

static pyr_status insert_estimates(void *context, pyr_error *error) {
    const rows *given = context;
    const pyr_label seed = pyr_seed_label(given->sampling->seed);
    int64_t run = 0;
    PYR_TRY(find_run(&run, given->store, given->definition, error));
    PYR_TRY(clear_estimates(given->store, run, error));
    for (size_t i = 0; i < given->count; i++) {
        const pyr_estimate *one = (const pyr_estimate *)given->items + i;
        const pyr_value *row = PYR_ARGS(
            pyr_named("run_id", pyr_int(run)), pyr_named("depth", pyr_size(one->depth)),
            pyr_named("or_deeper", pyr_int(one->or_deeper)),
            pyr_named("classes", six_digits(one->classes)), pyr_named("low", six_digits(one->low)),
            pyr_named("high", six_digits(one->high)),
            pyr_named("method", pyr_string(pyr_estimate_method(one))),
            pyr_named("samples", pyr_size(given->sampling->samples)),
            pyr_named("seed", pyr_string(seed.text)));
        PYR_TRY(insert(given->store, &ESTIMATE, row, error));
    }
    return PYR_OK;
}

pyr_status pyr_store_estimates(pyr_store *store, const char *definition, const pyr_list *estimates,
                               const pyr_sampling *sampling, pyr_error *error) {
    rows given = {.store = store,
                  .items = estimates->items,
                  .count = estimates->count,
                  .definition = definition,
                  .sampling = sampling};
    return pyr_store_write(store, insert_estimates, &given, error);
}

/* ---- Copying ---- */

typedef struct copying {
    pyr_store *into;
    pyr_store *from;
    const char *definition;
    int64_t our_run;
    int64_t their_run;
    const kind *kind;
    size_t copied; /* rows of that kind */
} copying;

static pyr_status copy_row(void *context, sqlite3_stmt *theirs, pyr_error *error) {
    copying *self = context;
    pyr_value row[PYR_MAX_COLUMNS + 1];
    PYR_TRY(pyr_row_values(row, theirs, error));
    if (strcmp(row[0].column, "run_id") == 0)
        row[0] = pyr_named("run_id", pyr_int(self->our_run));
    if (self->kind == &ESTIMATE && self->copied == 0)
        PYR_TRY(clear_estimates(self->into, self->our_run, error));
    self->copied++;
    return insert(self->into, self->kind, row, error);
}

static pyr_status copy_kind(copying *self, const kind *of, pyr_error *error) {
    self->kind = of;
    self->copied = 0;
    return pyr_sql_rows(self->from, of->query,
                        self->definition != NULL ? PYR_ARGS(pyr_int(self->their_run)) : NULL,
                        copy_row, self, error);
}

static pyr_status copy_all(void *context, pyr_error *error) {
    copying *self = context;
    if (self->definition == NULL) {
        PYR_TRY(copy_kind(self, &WORST_CASE, error));
        return copy_kind(self, &MACRO, error);
    }
    PYR_TRY(find_and_check_run(&self->our_run, self->into, self->definition, error));
    PYR_TRY(find_run(&self->their_run, self->from, self->definition, error));
    PYR_TRY(copy_kind(self, &DEEP_POSITION, error));
    PYR_TRY(copy_kind(self, &OPEN_POSITION, error));
    PYR_TRY(copy_kind(self, &HUNT, error));
    PYR_TRY(copy_kind(self, &SOLUTION, error));
    PYR_TRY(pyr_proofs_seal(self->into, self->our_run, error));
    PYR_TRY(copy_kind(self, &SURVEYED, error));
    PYR_TRY(copy_kind(self, &SURVEY_MEMBER, error));
    return copy_kind(self, &ESTIMATE, error);
}

static pyr_status copy_in_transaction(void *context, pyr_error *error) {
    const copying *self = context;
    return pyr_store_snapshot(self->from, copy_all, context, error);
}

pyr_status pyr_findings_copy(pyr_store *into, pyr_store *from, const char *definition,
                             pyr_error *error) {
    copying self = {.into = into, .from = from, .definition = definition};
    PYR_TRY(pyr_schema_provide(from, error));
    return pyr_store_write(into, copy_in_transaction, &self, error);
}
