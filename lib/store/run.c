#include "store/run.h"

#include <stdlib.h>

#include "puzzle/catalogue/catalogue.h"
#include "puzzle/colouring.h"
#include "store/chunks.h"
#include "store/schema.h"

enum {
    MAX_STORED_DEPTH = 1 << 24
};

/* ---- Loading a run ----
 *
 * A run's checksum is a hash of its columns, its layers and its parts. The order in which they are
 * added here is part of the format. */

typedef struct loading {
    pyr_run *run;
    pyr_store *store;
    int64_t stored_checksum;
    size_t layer_count;
    bool has_fingerprint;
    const char *symmetries; /* in decimal */
} loading;

/* The texts come first, in the order of read_run. */
static const char RUN_ROW[] =
    "SELECT definition, puzzle, repaint, iif(goal = 'rotations', 'fixed', goal), metric, moves,"
    " start, source, depth_searched, complete, table_depth, encoding, group_order, reachable,"
    " goals, classes, solvable, model, descriptor, goal, solved, omit, symmetries, taken_from,"
    " engine, seed, command, (SELECT name FROM main.run_name WHERE run_id = ?1 ORDER BY id),"
    " checksum, fingerprint NOT NULL, seconds FROM main.run WHERE id = ?1";

enum {
    ALWAYS_HASHED = 17 /* the columns before `model` */
};

static pyr_status damaged(const loading *self, const char *cause, pyr_error *error) {
    const char *name = self->run->name;
    return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: run %s %s", self->store->path,
                    name != NULL ? name : "with no name", cause);
}

static void add_to_checksum(pyr_run *run, const char *text) {
    run->checksum = (int64_t)pyr_hash_text((uint64_t)run->checksum, text);
}

static void add_columns_to_checksum(pyr_run *run, sqlite3_stmt *row, int count) {
    for (int column = 0; column < count; column++)
        add_to_checksum(run, pyr_column(row, column));
}

/* NULL gives 0. */
static uint64_t number_in(const char *digits) {
    return digits != NULL ? strtoull(digits, NULL, 10) : 0;
}

static pyr_status read_run(void *context, sqlite3_stmt *row, pyr_error *error) {
    loading *self = context;
    pyr_run *run = self->run;
    pyr_rules *rules = &run->problem.rules;
    const char *depth = NULL;
    const char *complete = NULL;
    const char *table_depth = NULL;
    const char *seed = NULL;
    const char **texts[] = {&run->problem.definition,
                            &rules->puzzle,
                            &rules->repaint,
                            &rules->goal,
                            &rules->metric,
                            &rules->moves,
                            &rules->from,
                            &rules->source,
                            &depth,
                            &complete,
                            &table_depth,
                            &run->encoding,
                            &run->counts[0],
                            &run->counts[1],
                            &run->counts[2],
                            &run->counts[3],
                            &run->counts[4],
                            &run->problem.model,
                            &run->descriptor,
                            &rules->goal,
                            &rules->solved,
                            &rules->omit,
                            &self->symmetries,
                            &run->taken_from,
                            &run->engine,
                            &seed,
                            &run->command,
                            &run->name};
    int column = 0;
    for (; column < (int)PYR_COUNT(texts); column++)
        PYR_TRY(pyr_column_keep(texts[column], &run->pool, row, column, error));
    self->stored_checksum = sqlite3_column_int64(row, column++);
    self->has_fingerprint = sqlite3_column_int(row, column++) != 0;
    run->seconds = sqlite3_column_double(row, column);
    add_columns_to_checksum(run, row, ALWAYS_HASHED);
    if (run->problem.model != NULL)
        add_to_checksum(run, run->problem.model);
    if (run->descriptor != NULL)
        add_to_checksum(run, run->descriptor);

    run->seed = number_in(seed);
    run->depth = number_in(depth);
    run->complete = number_in(complete) != 0;
    run->symmetries = number_in(self->symmetries);
    run->has_table = table_depth != NULL;
    run->table.depth = number_in(table_depth);
    run->table.complete = run->complete && run->table.depth == run->depth;
    if (run->name == NULL || run->problem.definition == NULL || rules->goal == NULL ||
        run->depth > MAX_STORED_DEPTH || run->table.depth > run->depth ||
        (run->has_table && run->encoding == NULL))
        return damaged(self, "has a description that makes no sense", error);
    PYR_TAKE(run->layers, &run->pool, run->depth + 1, error);
    PYR_TAKE(run->up_to_symmetry, &run->pool, run->depth + 1, error);
    run->table.layers = run->layers;
    run->table.up_to_symmetry = run->up_to_symmetry;
    return PYR_OK;
}

static pyr_status read_layer(void *context, sqlite3_stmt *row, pyr_error *error) {
    loading *self = context;
    if (self->layer_count > self->run->depth)
        return damaged(self, "has more layers than its depth", error);
    self->run->layers[self->layer_count] = (uint64_t)sqlite3_column_int64(row, 0);
    self->run->up_to_symmetry[self->layer_count++] = (uint64_t)sqlite3_column_int64(row, 4);
    add_columns_to_checksum(self->run, row, 4);
    return PYR_OK;
}

static void add_goal_to_checksum(pyr_run *run) {
    const pyr_rules *rules = &run->problem.rules;
    const bool is_rotated = strcmp(rules->goal, "rotations") == 0;
    if (!is_rotated && rules->solved == NULL && rules->omit == NULL)
        return;
    add_to_checksum(run, is_rotated ? "1" : "0");
    add_to_checksum(run, rules->solved);
    add_to_checksum(run, rules->omit);
}

/* As in the view, some counts up to symmetry go without saying, and are not stored. */
static void complete_symmetry(const loading *self) {
    pyr_run *run = self->run;
    if (self->has_fingerprint || self->symmetries != NULL)
        add_to_checksum(run, self->symmetries);
    for (size_t depth = 0; depth <= run->depth; depth++) {
        if (run->up_to_symmetry[depth] != 0) {
            add_to_checksum(run, pyr_number_label(depth).text);
            add_to_checksum(run, pyr_number_label(run->up_to_symmetry[depth]).text);
        } else if (run->symmetries == 1 || (run->symmetries != 0 && depth == 0)) {
            run->up_to_symmetry[depth] = run->layers[depth];
        }
    }
}

static pyr_status load_parts(pyr_run *run, pyr_store *store, pyr_error *error) {
    const pyr_digest owner = pyr_definition_digest(run->problem.definition);
    PYR_SCOPED(pyr_list) parts = pyr_list_of(sizeof(pyr_source));
    PYR_OWNED(sqlite3_stmt) *row = NULL;
    PYR_TRY(pyr_sql_query(&row, store,
                          "SELECT id, size, number FROM main.part"
                          " WHERE owner = ? AND number NOT NULL ORDER BY number",
                          PYR_ARGS(pyr_string(owner.text)), error));
    while (sqlite3_step(row) == SQLITE_ROW) {
        pyr_source part;
        PYR_TRY(pyr_part_open(&part, &run->pool, store, sqlite3_column_int64(row, 0),
                              (uint64_t)sqlite3_column_int64(row, 1), error));
        add_columns_to_checksum(run, row, 3);
        PYR_TRY(pyr_list_append(&parts, &part, 1, error));
    }
    run->table.part_count = parts.count;
    PYR_KEEP(run->table.parts, &run->pool, &parts, error);
    return pyr_sql_end(store, row, error);
}

static pyr_status load(loading *self, int64_t run_id, pyr_error *error) {
    pyr_run *run = self->run;
    const pyr_value *id = PYR_ARGS(pyr_int(run_id));
    *run = (pyr_run){.id = run_id};
    PYR_TRY(pyr_sql_rows(self->store, RUN_ROW, id, read_run, self, error));
    if (run->layers == NULL)
        return damaged(self, "is missing", error);
    PYR_TRY(pyr_sql_rows(self->store,
                         "SELECT classes, depth, states, cumulative, up_to_symmetry FROM main.layer"
                         " WHERE run_id = ? ORDER BY depth",
                         id, read_layer, self, error));
    if (self->layer_count <= run->depth)
        return damaged(self, "has fewer layers than its depth", error);
    add_goal_to_checksum(run);
    complete_symmetry(self);
    return load_parts(run, self->store, error);
}

pyr_status pyr_run_seal(pyr_store *store, int64_t id, pyr_error *error) {
    PYR_SCOPED(pyr_run) run = {0};
    PYR_TRY(load(&(loading){.run = &run, .store = store}, id, error));
    return pyr_sql_update(store, "run", id, PYR_ARGS(pyr_named("checksum", pyr_int(run.checksum))),
                          error);
}

static pyr_status load_checked(pyr_run *run, pyr_store *store, int64_t id, pyr_error *error) {
    loading self = {.run = run, .store = store};
    PYR_TRY(load(&self, id, error));
    if (self.stored_checksum != run->checksum)
        return damaged(&self, "has counts, layers or parts that fail their checksum", error);
    return PYR_OK;
}

pyr_status pyr_run_id_defined_as(int64_t *id, pyr_store *store, const char *definition,
                                 pyr_error *error) {
    return pyr_sql_integer(id, store, "SELECT id FROM main.run WHERE definition = ?",
                           PYR_ARGS(pyr_string(definition)), error);
}

pyr_status pyr_run_defined_as(pyr_run *run, pyr_store *store, const char *definition,
                              pyr_error *error) {
    PYR_SCOPED(pyr_snapshot) snapshot = {0};
    int64_t id = 0;
    *run = (pyr_run){0};
    if (store == NULL)
        return PYR_OK;
    PYR_TRY(pyr_snapshot_begin(&snapshot, store, error));
    PYR_TRY(pyr_run_id_defined_as(&id, store, definition, error));
    return id != 0 ? load_checked(run, store, id, error) : PYR_OK;
}

pyr_status pyr_run_id(int64_t *id, pyr_store *store, const char *name, pyr_error *error) {
    *id = 0;
    if (store == NULL)
        return PYR_OK;
    return pyr_sql_integer(id, store,
                           "SELECT run_id FROM main.run_name JOIN main.run ON run.id = run_id"
                           " WHERE name = ?",
                           PYR_ARGS(pyr_string(name)), error);
}

pyr_status pyr_run_require(int64_t *id, pyr_store *store, const char *name, pyr_error *error) {
    PYR_TRY(pyr_run_id(id, store, name, error));
    if (*id == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s has no run named %s", store->path, name);
    return PYR_OK;
}

pyr_status pyr_run_named(pyr_run *run, pyr_store *store, const char *name, pyr_error *error) {
    PYR_SCOPED(pyr_snapshot) snapshot = {0};
    int64_t id = 0;
    *run = (pyr_run){0};
    PYR_TRY(pyr_snapshot_begin(&snapshot, store, error));
    PYR_TRY(pyr_run_require(&id, store, name, error));
    return load_checked(run, store, id, error);
}

pyr_status pyr_run_names(pyr_strings *names, pyr_pool *pool, pyr_store *store, bool with_aliases,
                         pyr_error *error) {
    static const char all[] =
        "SELECT name FROM run_name n JOIN run r ON r.id = run_id ORDER BY n.id";
    static const char first[] = "SELECT name, min(n.id) FROM run_name n JOIN run r ON r.id = run_id"
                                " GROUP BY run_id ORDER BY 2";

    return pyr_sql_strings(names, pool, store, with_aliases ? all : first, NULL, error);
}

pyr_status pyr_run_restore(pyr_problem **problem, const pyr_run *run, const pyr_rules *changes,
                           pyr_error *error) {
    const pyr_status status = pyr_problem_restore(problem, &run->problem, changes, error);
    if (status == PYR_DAMAGED)
        pyr_error_wrap(error, "run %s is damaged", run->name);
    return status;
}

pyr_status pyr_run_open_table(pyr_run *run, const pyr_codec *codec, pyr_error *error) {
    pyr_table *table = &run->table;
    if (!run->has_table)
        return PYR_OK;
    if (table->part_count == 0)
        return PYR_FAIL(error, PYR_DAMAGED, "run %s is damaged: its table has no parts", run->name);
    const pyr_stored_descriptor stored = {.json = run->descriptor,
                                          .encoding = run->encoding,
                                          .first_part = table->parts,
                                          .depth = table->depth};
    PYR_TRY(pyr_descriptor_read(&table->descriptor, &run->pool, &stored, codec, error));
    return pyr_table_check_parts(table, error);
}

pyr_status pyr_parse_stored_state(pyr_colour *colouring, const char *state,
                                  const pyr_problem *problem, const pyr_store *store,
                                  pyr_error *error) {
    const pyr_status status =
        pyr_colouring_parse(colouring, state != NULL ? state : "", &problem->puzzle, error);
    if (status != PYR_BAD_INPUT)
        return status;
    pyr_error_wrap(error, "%s is damaged: a stored position", store->path);
    return PYR_DAMAGED;
}

/* A run that has only layer 0 may have been added just to hold a finding. */
bool pyr_run_covers(const pyr_run *run, const pyr_job *job) {
    if (job->with_table)
        return run->has_table && (run->table.complete || run->table.depth >= job->max_depth);
    return run->complete || (run->depth >= job->max_depth && run->depth > 0);
}

void pyr_run_clear(pyr_run *run) {
    pyr_pool_clear(&run->pool);
    *run = (pyr_run){0};
}

pyr_status pyr_complete_runs_of(pyr_strings *names, pyr_pool *pool, pyr_store *store,
                                const pyr_rules *rules, pyr_error *error) {
    PYR_TRY(pyr_schema_provide(store, error));
    return pyr_sql_strings(names, pool, store,
                           "SELECT name, min(n.id) FROM run_name n JOIN run r ON r.id = run_id"
                           " WHERE complete AND puzzle = ?1 AND repaint IS ?2"
                           " GROUP BY run_id ORDER BY table_depth IS NULL, 2",
                           PYR_ARGS(pyr_string(rules->puzzle), pyr_string(rules->repaint)), error);
}

pyr_status pyr_runs_and_deeper_runs(pyr_strings *names, pyr_pool *pool, pyr_store *store,
                                    const char *definition, pyr_error *error) {
    PYR_TRY(pyr_schema_provide(store, error));
    return pyr_sql_strings(
        names, pool, store,
        "WITH pair AS (SELECT p.id AS partial, c.id AS complete FROM run p JOIN run c"
        " ON c.puzzle = p.puzzle AND c.repaint IS p.repaint AND c.complete AND NOT p.complete"
        " WHERE (?1 IS NULL OR ?1 IN (p.definition, c.definition))"
        " AND c.depth_searched > max(p.depth_searched, (SELECT total(depth) FROM run_bound"
        " WHERE run_id = p.id AND method = 'quotient')))"
        " SELECT (SELECT name FROM run_name WHERE run_id = iif(second, complete, partial) ORDER BY "
        "id)"
        " FROM pair, (SELECT 0 AS second UNION SELECT 1) ORDER BY partial, complete, second",
        PYR_ARGS(pyr_string(definition)), error);
}

pyr_status pyr_runs_like(pyr_strings *names, pyr_pool *pool, pyr_store *store, uint64_t fingerprint,
                         const char *classes, size_t depth, pyr_error *error) {
    PYR_TRY(pyr_schema_provide(store, error));
    return pyr_sql_strings(
        names, pool, store,
        "SELECT name, min(n.id) FROM run_name n JOIN run r ON r.id = run_id"
        " WHERE coalesce(fingerprint, ?1) = ?1 AND classes IS ?2"
        " AND (complete OR depth_searched >= ?3) GROUP BY run_id ORDER BY 2",
        PYR_ARGS(pyr_size(fingerprint), pyr_string(classes), pyr_size(PYR_MIN(depth, INT64_MAX))),
        error);
}

static pyr_status check_run(pyr_store *store, const char *name, pyr_error *error) {
    PYR_SCOPED(pyr_run) run = {0};
    const pyr_status status = pyr_run_named(&run, store, name, error);
    if (status == PYR_BAD_INPUT) /* it has just been removed */
        return PYR_OK;
    PYR_TRY(status);
    return pyr_proofs_check(store, run.id, error);
}

pyr_status pyr_store_check_runs(pyr_store *store, const char *name, pyr_error *error) {
    PYR_TRY(pyr_schema_provide(store, error));
    if (name != NULL)
        return check_run(store, name, error);
    pyr_strings names = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TRY(pyr_run_names(&names, &pool, store, false, error));
    for (size_t i = 0; i < names.count; i++)
        PYR_TRY(check_run(store, names.items[i], error));
    return pyr_findings_check(store, error);
}

/* ---- Names and labels ---- */

#define FIRST_NAME_OF(id) "(SELECT name FROM main.run_name WHERE run_id = " id " ORDER BY id)"

typedef struct inquiry {
    pyr_store *store;
    const char *given;
    bool only_labels;
    pyr_text names; /* that have been found, with commas between */
    size_t found;

    /* Of the re-paint that is given, under the default rules. */
    pyr_problem *problem;
    pyr_description description;
    const char *suffix; /* what follows the cycles of a label */
    pyr_pool pool;
} inquiry;

static void inquiry_clear(inquiry *self) {
    pyr_text_clear(&self->names);
    pyr_description_clear(&self->description);
    pyr_problem_close(self->problem);
    pyr_pool_clear(&self->pool);
}

static pyr_status add_name(void *context, sqlite3_stmt *row, pyr_error *error) {
    inquiry *self = context;
    const char *name = pyr_column(row, 0);
    if (name != NULL)
        pyr_text_printf(&self->names, "%s%s", self->found++ > 0 ? ", " : "", name);
    return pyr_text_check(&self->names, error);
}

static pyr_status try_query(inquiry *self, const char *sql, const pyr_value *arguments,
                            pyr_error *error) {
    return self->found > 0 ? PYR_OK
                           : pyr_sql_rows(self->store, sql, arguments, add_name, self, error);
}

/* A word is always a name, even if some re-paint has it too. */
static bool may_be_repaint(const char *given) {
    return given[0] == '(' || given[0] == '[' ||
           strncmp(given, "random:", strlen("random:")) == 0 ||
           (pyr_is_digit(given[0]) && given[strspn(given, "0123456789 ,")] == '\0');
}

static pyr_status read_repaint(inquiry *self, pyr_error *error) {
    const char *end = strstr(self->given, ")-");
    const char *repaint = NULL;
    self->suffix = end != NULL ? end + 1 : "";
    const int length = (int)(strlen(self->given) - strlen(self->suffix));
    PYR_TRY(pyr_keep_printed(&repaint, &self->pool, error, "%.*s", length, self->given));
    const pyr_status status =
        pyr_catalogue_problem(&self->problem, &(pyr_rules){.repaint = repaint}, NULL, error);
    PYR_TRY(pyr_blame(status, error, "%s has no run named %.200s", self->store->path, self->given));
    return pyr_description_init(&self->description, self->problem, error);
}

/* The run of its kind would answer for other states than the re-paint's own, so it is only named.
 */
static pyr_status explain_absence(inquiry *self, pyr_error *error) {
    const char *cycles = self->description.repaint_cycles;

    PYR_TRY(pyr_schema_provide(self->store, error));
    PYR_TRY(
        try_query(self,
                  "SELECT " FIRST_NAME_OF("s.run_id") " FROM main.survey_member"
                                                      " JOIN main.surveyed s USING (survey, kind)"
                                                      " WHERE repaint_cycles = ? LIMIT 1",
                  PYR_ARGS(pyr_string(cycles)), error));
    if (self->found == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s has no run with the re-paint %s",
                        self->store->path, cycles);
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "%s has no run with the re-paint %s; run %s is of its kind, and has the same "
                    "layers (see the view survey_members)",
                    self->store->path, cycles, pyr_text_string(&self->names));
}

static pyr_status find_by_repaint(inquiry *self, pyr_error *error) {
    const pyr_description *usual = &self->description;
    PYR_TRY(read_repaint(self, error));
    PYR_TRY(try_query(self,
                      "SELECT name FROM main.run_name JOIN main.run ON run.id = run_id"
                      " WHERE name = ? || ? AND repaint = ?",
                      PYR_ARGS(pyr_string(usual->name), pyr_string(self->suffix),
                               pyr_string(usual->rules.repaint)),
                      error));
    if (self->only_labels || *self->suffix != '\0')
        return PYR_OK;
    PYR_TRY(try_query(self, "SELECT " FIRST_NAME_OF("r.id") " FROM main.run r WHERE definition = ?",
                      PYR_ARGS(pyr_string(usual->definition)), error));
    PYR_TRY(try_query(self, "SELECT " FIRST_NAME_OF("r.id") " FROM main.run r WHERE repaint = ?",
                      PYR_ARGS(pyr_string(usual->rules.repaint)), error));
    if (self->found > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%zu runs have the re-paint %s, so name one: %s",
                        self->found, usual->repaint_cycles, pyr_text_string(&self->names));
    return self->found == 0 ? explain_absence(self, error) : PYR_OK;
}

static pyr_status find(const char **name, pyr_pool *pool, inquiry *self, pyr_error *error) {
    PYR_SCOPED(pyr_snapshot) snapshot = {0};
    int64_t id = 0;
    PYR_TRY(pyr_snapshot_begin(&snapshot, self->store, error));
    const pyr_status named = pyr_run_require(&id, self->store, self->given, error);
    if (named == PYR_OK)
        return pyr_pool_copy(name, pool, self->given, error);
    if (named != PYR_BAD_INPUT || !may_be_repaint(self->given))
        return named;
    const pyr_error no_such_name = *error;
    PYR_TRY(find_by_repaint(self, error));
    if (self->found > 0)
        return pyr_text_keep(name, pool, &self->names, error);
    *error = no_such_name;
    return named;
}

pyr_status pyr_name_of_label(const char **name, pyr_pool *pool, pyr_store *store, const char *given,
                             pyr_error *error) {
    PYR_SCOPED(inquiry) self = {.store = store, .given = given, .only_labels = true};
    return find(name, pool, &self, error);
}

pyr_status pyr_name_meant(const char **name, pyr_pool *pool, pyr_store *store, const char *given,
                          pyr_error *error) {
    PYR_SCOPED(inquiry) self = {.store = store, .given = given};
    return find(name, pool, &self, error);
}

pyr_status pyr_label_of_name(const char **label, pyr_pool *pool, pyr_store *store, const char *name,
                             pyr_error *error) {
    pyr_strings labels = {0};
    PYR_TRY(pyr_schema_provide(store, error));
    PYR_TRY(pyr_sql_strings(&labels, pool, store,
                            "SELECT label FROM runs WHERE run = ? AND label NOT NULL",
                            PYR_ARGS(pyr_string(name)), error));
    *label = labels.count > 0 ? labels.items[0] : name;
    return PYR_OK;
}
