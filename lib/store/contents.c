#include "store/contents.h"

#include <stdlib.h>

#include "store/schema.h"

typedef struct reading {
    pyr_contents *contents;
    pyr_store *store;
    const char *name;
} reading;

static pyr_status read_origin(void *context, sqlite3_stmt *row, pyr_error *error) {
    pyr_contents *contents = context;
    const char *seed = pyr_column(row, 2);
    contents->seed = seed != NULL ? strtoull(seed, NULL, 10) : 0;
    contents->seconds = sqlite3_column_double(row, 3);
    PYR_TRY(pyr_column_keep(&contents->command, &contents->run.pool, row, 0, error));
    return pyr_column_keep(&contents->engine, &contents->run.pool, row, 1, error);
}

static pyr_status read_instance(void *context, sqlite3_stmt *row, pyr_error *error) {
    pyr_instances *instances = context;
    pyr_instance instance = {.depth = (size_t)sqlite3_column_int64(row, 0),
                             .hardest = sqlite3_column_int(row, 1) != 0};
    PYR_TRY(pyr_column_keep(&instance.state, &instances->pool, row, 2, error));
    PYR_TRY(pyr_column_keep(&instance.solution, &instances->pool, row, 3, error));
    PYR_TRY(pyr_column_keep(&instance.solutions, &instances->pool, row, 4, error));
    return pyr_list_append(&instances->list, &instance, 1, error);
}

static pyr_status read_rows(void *context, pyr_error *error) {
    const reading *self = context;
    pyr_contents *contents = self->contents;
    PYR_TRY(pyr_run_named(&contents->run, self->store, self->name, error));
    const pyr_value *id = PYR_ARGS(pyr_int(contents->run.id));
    PYR_TRY(pyr_sql_rows(self->store, "SELECT command, engine, seed, seconds FROM run WHERE id = ?",
                         id, read_origin, contents, error));
    PYR_TRY(pyr_sql_rows(self->store,
                         "SELECT depth, hardest, coalesce(state, ''), solution, solutions"
                         " FROM instance WHERE run_id = ? ORDER BY depth",
                         id, read_instance, &contents->instances, error));
    if (self->store->version >= PYR_FIRST_FORMAT_WITH_BOUNDS)
        PYR_TRY(pyr_sql_rows(self->store,
                             "SELECT at_most, false, coalesce(state, ''), solution, NULL"
                             " FROM open_position WHERE run_id = ? AND solution NOT NULL",
                             id, read_instance, &contents->deep_positions, error));
    return pyr_sql_rows(
        self->store,
        "SELECT depth, false, coalesce(state, ''), coalesce(solution, ''), solutions"
        " FROM deep_position WHERE run_id = ? ORDER BY depth",
        id, read_instance, &contents->deep_positions, error);
}

pyr_status pyr_contents_read_rows(pyr_contents *contents, pyr_store *store, const char *name,
                                  pyr_error *error) {
    *contents =
        (pyr_contents){.instances = pyr_instances_empty(), .deep_positions = pyr_instances_empty()};
    reading self = {.contents = contents, .store = store, .name = name};
    PYR_TRY(pyr_store_snapshot(store, read_rows, &self, error));
    return pyr_run_restore(&contents->problem, &contents->run, NULL, error);
}

pyr_status pyr_contents_read(pyr_contents *contents, pyr_store *store, const char *name,
                             pyr_error *error) {
    PYR_TRY(pyr_contents_read_rows(contents, store, name, error));
    pyr_analysis_init(&contents->analysis, contents->problem, &store->hooks);
    PYR_TRY(pyr_analyse_all(&contents->analysis, error));
    return pyr_run_open_table(&contents->run, &contents->analysis.codec, error);
}

void pyr_contents_clear(pyr_contents *contents) {
    pyr_analysis_clear(&contents->analysis);
    pyr_problem_close(contents->problem);
    pyr_instances_clear(&contents->instances);
    pyr_instances_clear(&contents->deep_positions);
    pyr_run_clear(&contents->run);
}
