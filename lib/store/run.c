#include "store/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "store/chunks.h"

static const char *const ENCODINGS[PYR_ENCODINGS] = {"keys", "matrix-mod3", "matrix-depth"};

enum {
    MAX_STORED_DEPTH = 1 << 24
};

const char *pyr_encoding_name(pyr_encoding encoding) {
    return ENCODINGS[encoding];
}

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
    size_t layer_count;
    pyr_list parts;
} loading;

static pyr_status damaged(const loading *self, const char *cause, pyr_error *error) {
    const char *name = self->run->name;
    return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: run %s %s", self->store->path,
                    name != NULL ? name : "with no name", cause);
}

/* Every column that is read goes into the checksum, apart from the run's name. */
static void add_to_checksum(pyr_run *run, sqlite3_stmt *row, int first) {
    for (int column = first; column < sqlite3_column_count(row); column++) {
        const char *text = pyr_column(row, column);
        run->checksum = (int64_t)XXH3_64bits_withSeed(text, text != NULL ? strlen(text) + 1 : 0,
                                                      (uint64_t)run->checksum);
    }
}

static pyr_status read_run(void *context, sqlite3_stmt *row, pyr_error *error) {
    const loading *self = context;
    pyr_run *run = self->run;
    const char **texts[] = {&run->name,          &run->definition, &run->rules.puzzle,
                            &run->rules.repaint, &run->rules.goal, &run->rules.metric,
                            &run->rules.moves,   &run->rules.from, &run->rules.source};
    int column = 0;
    for (; column < (int)PYR_COUNT(texts); column++)
        if (pyr_column(row, column) != NULL)
            PYR_TRY(pyr_pool_copy(texts[column], &run->pool, pyr_column(row, column), error));
    run->depth = (size_t)sqlite3_column_int64(row, column++);
    run->complete = sqlite3_column_int(row, column++);
    run->has_table = sqlite3_column_type(row, column) != SQLITE_NULL;
    run->table.depth = (size_t)sqlite3_column_int64(row, column++);
    run->table.complete = run->complete && run->table.depth == run->depth;
    const char *encoding = pyr_column(row, column);
    while (encoding != NULL && run->table.encoding < PYR_ENCODINGS &&
           strcmp(encoding, ENCODINGS[run->table.encoding]) != 0)
        run->table.encoding++;
    if (run->name == NULL || run->definition == NULL || run->depth > MAX_STORED_DEPTH ||
        run->table.depth > run->depth || run->table.encoding == PYR_ENCODINGS)
        return damaged(self, "has a description that makes no sense", error);
    add_to_checksum(run, row, 1);
    PYR_TAKE(run->layers, &run->pool, run->depth + 1, error);
    run->table.layers = run->layers;
    return PYR_OK;
}

static pyr_status read_layer(void *context, sqlite3_stmt *row, pyr_error *error) {
    loading *self = context;
    if (self->layer_count > self->run->depth)
        return damaged(self, "has more layers than its depth", error);
    self->run->layers[self->layer_count++] = (uint64_t)sqlite3_column_int64(row, 0);
    add_to_checksum(self->run, row, 0);
    return PYR_OK;
}

static pyr_status read_part(void *context, sqlite3_stmt *row, pyr_error *error) {
    loading *self = context;
    pyr_source part;
    PYR_TRY(pyr_part_open(&part, &self->run->pool, self->store, sqlite3_column_int64(row, 0),
                          (uint64_t)sqlite3_column_int64(row, 1), error));
    add_to_checksum(self->run, row, 0);
    return pyr_list_append(&self->parts, &part, 1, error);
}

static pyr_status load(loading *self, pyr_error *error) {
    pyr_run *run = self->run;
    const pyr_value *id = PYR_ARGS(pyr_int(run->id));
    PYR_TRY(pyr_sql_rows(
        self->store,
        "SELECT (SELECT name FROM run_name WHERE run_id = ?1 ORDER BY id), definition,"
        " puzzle, repaint, goal, metric, moves, start, source, depth_searched, complete,"
        " table_depth, encoding, group_order, reachable, goals, classes, solvable"
        " FROM run WHERE id = ?1",
        id, read_run, self, error));
    if (run->layers == NULL)
        return damaged(self, "is missing", error);
    PYR_TRY(pyr_sql_rows(
        self->store,
        "SELECT classes, depth, states, cumulative FROM layer WHERE run_id = ? ORDER BY depth", id,
        read_layer, self, error));
    const pyr_digest owner = pyr_definition_digest(run->definition);
    PYR_TRY(pyr_sql_rows(
        self->store,
        "SELECT id, size, number FROM part WHERE owner = ? AND number NOT NULL ORDER BY number",
        PYR_ARGS(pyr_string(owner.text)), read_part, self, error));
    pyr_source *parts = NULL;
    PYR_TAKE(parts, &run->pool, self->parts.count, error);
    for (size_t i = 0; i < self->parts.count; i++)
        parts[i] = *(const pyr_source *)pyr_list_at(&self->parts, i);
    run->table.parts = parts;
    run->table.part_count = self->parts.count;
    return PYR_OK;
}

pyr_status pyr_run_load(pyr_run *run, pyr_store *store, int64_t id, pyr_error *error) {
    *run = (pyr_run){.id = id};
    loading self = {
        .run = run, .store = store, .layer_count = 0, .parts = pyr_list_of(sizeof(pyr_source))};
    const pyr_status status = load(&self, error);
    pyr_list_clear(&self.parts);
    return status;
}

static pyr_status load_checked(pyr_run *run, pyr_store *store, int64_t id, pyr_error *error) {
    int64_t checksum = 0;
    if (id == 0)
        return PYR_OK;
    PYR_TRY(pyr_run_load(run, store, id, error));
    PYR_TRY(pyr_sql_integer(&checksum, store, "SELECT checksum FROM run WHERE id = ?",
                            PYR_ARGS(pyr_int(id)), error));
    if (checksum == run->checksum)
        return PYR_OK;
    return damaged(&(loading){.run = run, .store = store},
                   "has counts, layers or parts that fail their checksum", error);
}

pyr_status pyr_run_defined_as(pyr_run *run, pyr_store *store, const char *definition,
                              pyr_error *error) {
    int64_t id = 0;
    *run = (pyr_run){0};
    if (store != NULL)
        PYR_TRY(pyr_sql_integer(&id, store, "SELECT id FROM run WHERE definition = ?",
                                PYR_ARGS(pyr_string(definition)), error));
    return load_checked(run, store, id, error);
}

pyr_status pyr_run_id(int64_t *id, pyr_store *store, const char *name, pyr_error *error) {
    *id = 0;
    if (store == NULL)
        return PYR_OK;
    return pyr_sql_integer(id, store, "SELECT run_id FROM run_name WHERE name = ?",
                           PYR_ARGS(pyr_string(name)), error);
}

pyr_status pyr_run_require(int64_t *id, pyr_store *store, const char *name, pyr_error *error) {
    PYR_TRY(pyr_run_id(id, store, name, error));
    if (*id == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s has no run named %s", store->path, name);
    return PYR_OK;
}

pyr_status pyr_run_named(pyr_run *run, pyr_store *store, const char *name, pyr_error *error) {
    int64_t id = 0;
    *run = (pyr_run){0};
    PYR_TRY(pyr_run_require(&id, store, name, error));
    return load_checked(run, store, id, error);
}

void pyr_run_clear(pyr_run *run) {
    pyr_pool_clear(&run->pool);
    *run = (pyr_run){0};
}
