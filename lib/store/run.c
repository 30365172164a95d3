#include "store/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "puzzle/colouring.h"
#include "store/chunks.h"

enum {
    MAX_STORED_DEPTH = 1 << 24,
    FIRST_FORMAT_WITH_SYMMETRY = 4,
    FIRST_FORMAT_WITH_GOALS = 6
};

pyr_digest pyr_definition_digest(const char *definition) {
    const XXH128_hash_t hash = XXH3_128bits(definition, strlen(definition));
    pyr_digest digest;
    (void)snprintf(digest.text, sizeof digest.text, "%016" PRIx64 "%016" PRIx64, hash.high64,
                   hash.low64);
    return digest;
}

typedef struct loading {
    pyr_run *run;
    pyr_store *store;
    int64_t stored_checksum;
    size_t layer_count;
    pyr_list parts;
} loading;

static pyr_status damaged(const loading *self, const char *cause, pyr_error *error) {
    const char *name = self->run->name;
    return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: run %s %s", self->store->path,
                    name != NULL ? name : "with no name", cause);
}

static void add_to_checksum(pyr_run *run, const char *text) {
    run->checksum = (int64_t)XXH3_64bits_withSeed(text, text != NULL ? strlen(text) + 1 : 0,
                                                  (uint64_t)run->checksum);
}

static void add_row_to_checksum(pyr_run *run, sqlite3_stmt *row) {
    for (int column = 0; column < sqlite3_column_count(row); column++)
        add_to_checksum(run, pyr_column(row, column));
}

/* Negative if the row has no such column. */
static int column_named(sqlite3_stmt *row, const char *name) {
    for (int column = 0; column < sqlite3_column_count(row); column++) {
        const char *found = sqlite3_column_name(row, column);
        if (found != NULL && strcmp(found, name) == 0)
            return column;
    }
    return -1;
}

static int64_t integer_in(sqlite3_stmt *row, const char *name) {
    return sqlite3_column_int64(row, column_named(row, name));
}

/* The order of the columns here is part of the format, since they go into the checksum. */
static pyr_status read_texts(const loading *self, sqlite3_stmt *row, pyr_error *error) {
    pyr_run *run = self->run;
    pyr_rules *rules = &run->problem.rules;
    const struct {
        const char *name;
        const char **text;
        bool added_later; /* an older file lacks it, and it is in the checksum only if it is set */
    } columns[] = {{.name = "definition", .text = &run->problem.definition},
                   {.name = "puzzle", .text = &rules->puzzle},
                   {.name = "repaint", .text = &rules->repaint},
                   {.name = "goal", .text = &rules->goal},
                   {.name = "metric", .text = &rules->metric},
                   {.name = "moves", .text = &rules->moves},
                   {.name = "start", .text = &rules->from},
                   {.name = "source", .text = &rules->source},
                   {.name = "depth_searched"},
                   {.name = "complete"},
                   {.name = "table_depth"},
                   {.name = "encoding", .text = &run->encoding},
                   {.name = "group_order", .text = &run->counts[0]},
                   {.name = "reachable", .text = &run->counts[1]},
                   {.name = "goals", .text = &run->counts[2]},
                   {.name = "classes", .text = &run->counts[3]},
                   {.name = "solvable", .text = &run->counts[4]},
                   {.name = "model", .text = &run->problem.model, .added_later = true},
                   {.name = "descriptor", .text = &run->descriptor, .added_later = true}};
    for (size_t i = 0; i < PYR_COUNT(columns); i++) {
        const int column = column_named(row, columns[i].name);
        if (columns[i].added_later && (column < 0 || pyr_column(row, column) == NULL))
            continue;
        if (column < 0)
            return PYR_FAIL(error, PYR_INCOMPATIBLE, "%s lacks the column %s in its table of runs",
                            self->store->path, columns[i].name);
        add_to_checksum(self->run, pyr_column(row, column));
        if (columns[i].text != NULL)
            PYR_TRY(pyr_column_keep(columns[i].text, &run->pool, row, column, error));
    }
    return PYR_OK;
}

static pyr_status read_run(void *context, sqlite3_stmt *row, pyr_error *error) {
    loading *self = context;
    pyr_run *run = self->run;
    PYR_TRY(pyr_column_keep(&run->name, &run->pool, row, 0, error));
    PYR_TRY(read_texts(self, row, error));
    self->stored_checksum = integer_in(row, "checksum");
    run->depth = (size_t)integer_in(row, "depth_searched");
    run->complete = integer_in(row, "complete") != 0;
    run->has_table = pyr_column(row, column_named(row, "table_depth")) != NULL;
    run->table.depth = (size_t)integer_in(row, "table_depth");
    run->table.complete = run->complete && run->table.depth == run->depth;
    if (run->name == NULL || run->problem.definition == NULL || run->depth > MAX_STORED_DEPTH ||
        run->table.depth > run->depth || (run->has_table && run->encoding == NULL))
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
    self->run->layers[self->layer_count++] = (uint64_t)sqlite3_column_int64(row, 0);
    add_row_to_checksum(self->run, row);
    return PYR_OK;
}

static pyr_status read_part(void *context, sqlite3_stmt *row, pyr_error *error) {
    loading *self = context;
    pyr_source part;
    PYR_TRY(pyr_part_open(&part, &self->run->pool, self->store, sqlite3_column_int64(row, 0),
                          (uint64_t)sqlite3_column_int64(row, 1), error));
    add_row_to_checksum(self->run, row);
    return pyr_list_append(&self->parts, &part, 1, error);
}

/* As in the view, some counts go without saying. */
static pyr_status read_run_symmetry(void *context, sqlite3_stmt *row, pyr_error *error) {
    pyr_run *run = ((loading *)context)->run;
    run->symmetries = (size_t)sqlite3_column_int64(row, 0);
    add_to_checksum(run, pyr_column(row, 0));
    run->up_to_symmetry[0] = run->symmetries != 0;
    if (run->symmetries == 1)
        memcpy(run->up_to_symmetry, run->layers, (run->depth + 1) * sizeof *run->layers);
    return pyr_column_keep(&run->taken_from, &run->pool, row, 1, error);
}

static pyr_status read_layer_symmetry(void *context, sqlite3_stmt *row, pyr_error *error) {
    loading *self = context;
    const size_t depth = (size_t)sqlite3_column_int64(row, 0);
    if (depth > self->run->depth)
        return damaged(self, "has more layers than its depth", error);
    self->run->up_to_symmetry[depth] = (uint64_t)sqlite3_column_int64(row, 1);
    add_row_to_checksum(self->run, row);
    return PYR_OK;
}

static pyr_status read_run_goal(void *context, sqlite3_stmt *row, pyr_error *error) {
    pyr_run *run = ((loading *)context)->run;
    pyr_rules *rules = &run->problem.rules;
    add_row_to_checksum(run, row);
    if (sqlite3_column_int64(row, 0) != 0)
        rules->goal = "rotations";
    PYR_TRY(pyr_column_keep(&rules->solved, &run->pool, row, 1, error));
    return pyr_column_keep(&rules->omit, &run->pool, row, 2, error);
}

/* Another process may have migrated the file since it was opened. */
static pyr_status load_later_tables(loading *self, pyr_error *error) {
    const pyr_value *id = PYR_ARGS(pyr_int(self->run->id));
    int64_t format = 0;
    PYR_TRY(pyr_sql_integer(&format, self->store, "PRAGMA main.user_version", NULL, error));
    if (format >= FIRST_FORMAT_WITH_GOALS)
        PYR_TRY(pyr_sql_rows(self->store,
                             "SELECT rotations, solved, omit FROM main.run_goal WHERE run_id = ?",
                             id, read_run_goal, self, error));
    if (format < FIRST_FORMAT_WITH_SYMMETRY)
        return PYR_OK;
    PYR_TRY(pyr_sql_rows(self->store,
                         "SELECT symmetries, taken_from FROM main.run_symmetry WHERE run_id = ?",
                         id, read_run_symmetry, self, error));
    return pyr_sql_rows(self->store,
                        "SELECT depth, up_to_symmetry FROM main.layer_symmetry"
                        " WHERE run_id = ? ORDER BY depth",
                        id, read_layer_symmetry, self, error);
}

static pyr_status load_rows(loading *self, pyr_error *error) {
    pyr_run *run = self->run;
    const pyr_value *id = PYR_ARGS(pyr_int(run->id));
    PYR_TRY(pyr_sql_rows(self->store,
                         "SELECT (SELECT name FROM main.run_name WHERE run_id = ?1 ORDER BY id), *"
                         " FROM main.run WHERE id = ?1",
                         id, read_run, self, error));
    if (run->layers == NULL)
        return damaged(self, "is missing", error);
    PYR_TRY(pyr_sql_rows(self->store,
                         "SELECT classes, depth, states, cumulative FROM main.layer"
                         " WHERE run_id = ? ORDER BY depth",
                         id, read_layer, self, error));
    if (self->layer_count <= run->depth)
        return damaged(self, "has fewer layers than its depth", error);
    PYR_TRY(load_later_tables(self, error));
    const pyr_digest owner = pyr_definition_digest(run->problem.definition);
    PYR_TRY(pyr_sql_rows(self->store,
                         "SELECT id, size, number FROM main.part"
                         " WHERE owner = ? AND number NOT NULL ORDER BY number",
                         PYR_ARGS(pyr_string(owner.text)), read_part, self, error));
    pyr_source *parts = NULL;
    PYR_TAKE(parts, &run->pool, self->parts.count, error);
    for (size_t i = 0; i < self->parts.count; i++)
        parts[i] = *(const pyr_source *)pyr_list_at(&self->parts, i);
    run->table.parts = parts;
    run->table.part_count = self->parts.count;
    return PYR_OK;
}

static pyr_status load(loading *self, int64_t id, pyr_error *error) {
    *self->run = (pyr_run){.id = id};
    self->parts = pyr_list_of(sizeof(pyr_source));
    const pyr_status status = load_rows(self, error);
    pyr_list_clear(&self->parts);
    return status;
}

pyr_status pyr_run_seal(pyr_store *store, int64_t id, pyr_error *error) {
    pyr_run run;
    const pyr_status status = load(&(loading){.run = &run, .store = store}, id, error);
    const int64_t checksum = run.checksum;
    pyr_run_clear(&run);
    PYR_TRY(status);
    return pyr_sql_update(store, "run", id, PYR_ARGS(pyr_named("checksum", pyr_int(checksum))),
                          error);
}

typedef struct search {
    loading loading;
    pyr_status (*find)(int64_t *id, pyr_store *store, const char *key, pyr_error *error);
    const char *key;
} search;

static pyr_status find_and_load(void *context, pyr_error *error) {
    search *self = context;
    int64_t id = 0;
    PYR_TRY(self->find(&id, self->loading.store, self->key, error));
    if (id == 0)
        return PYR_OK;
    PYR_TRY(load(&self->loading, id, error));
    if (self->loading.stored_checksum != self->loading.run->checksum)
        return damaged(&self->loading, "has counts, layers or parts that fail their checksum",
                       error);
    return PYR_OK;
}

pyr_status pyr_run_id_defined_as(int64_t *id, pyr_store *store, const char *definition,
                                 pyr_error *error) {
    return pyr_sql_integer(id, store, "SELECT id FROM main.run WHERE definition = ?",
                           PYR_ARGS(pyr_string(definition)), error);
}

pyr_status pyr_run_defined_as(pyr_run *run, pyr_store *store, const char *definition,
                              pyr_error *error) {
    search self = {
        .loading = {.run = run, .store = store}, .find = pyr_run_id_defined_as, .key = definition};
    *run = (pyr_run){0};
    return store != NULL ? pyr_store_snapshot(store, find_and_load, &self, error) : PYR_OK;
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
    search self = {.loading = {.run = run, .store = store}, .find = pyr_run_require, .key = name};
    *run = (pyr_run){0};
    return pyr_store_snapshot(store, find_and_load, &self, error);
}

pyr_status pyr_run_names(pyr_list *names, pyr_pool *pool, pyr_store *store, bool with_aliases,
                         pyr_error *error) {
    static const char all[] =
        "SELECT name FROM run_name n JOIN run r ON r.id = run_id ORDER BY n.id";
    static const char first[] = "SELECT name, min(n.id) FROM run_name n JOIN run r ON r.id = run_id"
                                " GROUP BY run_id ORDER BY 2";
    *names = pyr_list_of(sizeof(const char *));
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

pyr_status pyr_run_has_unsolved_positions(bool *found, pyr_store *store, const pyr_run *run,
                                          pyr_error *error) {
    int64_t count = 0;
    if (run->has_table)
        PYR_TRY(pyr_sql_integer(
            &count, store,
            "SELECT count(*) FROM instance WHERE run_id = ? AND depth <= ? AND solutions IS NULL",
            PYR_ARGS(pyr_int(run->id), pyr_size(run->table.depth)), error));
    *found = count > 0;
    return PYR_OK;
}

void pyr_run_clear(pyr_run *run) {
    pyr_pool_clear(&run->pool);
    *run = (pyr_run){0};
}
