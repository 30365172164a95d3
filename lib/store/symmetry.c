#include "store/symmetry.h"

#include <inttypes.h>

#include "store/sql.h"
#include "symmetry/images.h"

pyr_status pyr_store_run_symmetry(pyr_store *store, int64_t id, const pyr_analysis *analysis,
                                  const char *taken_from, pyr_error *error) {
    const pyr_symmetries *symmetries = analysis->symmetries;
    const pyr_value count = symmetries->complete ? pyr_size(symmetries->count) : pyr_string(NULL);
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(id)), pyr_named("symmetries", count),
                 pyr_named("fingerprint", pyr_size(analysis->fingerprint)),
                 pyr_named("taken_from", pyr_string(taken_from)));
    return pyr_sql_insert(store, "REPLACE INTO run_symmetry", row, NULL, error);
}

pyr_status pyr_store_layer_symmetry(pyr_store *store, const pyr_run *stored, const pyr_table *table,
                                    pyr_error *error) {
    for (size_t depth = 0; table->up_to_symmetry != NULL && depth <= table->depth; depth++) {
        const uint64_t count = table->up_to_symmetry[depth];
        const uint64_t known = depth <= stored->depth ? stored->up_to_symmetry[depth] : 0;
        if (count == 0 || count == known)
            continue;
        if (known != 0)
            return PYR_FAIL(error, PYR_DAMAGED,
                            "%s is damaged: run %s has %" PRIu64
                            " symmetry classes at depth %zu, and there are %" PRIu64,
                            store->path, stored->name, known, depth, count);
        const pyr_value *row =
            PYR_ARGS(pyr_named("run_id", pyr_int(stored->id)), pyr_named("depth", pyr_size(depth)),
                     pyr_named("up_to_symmetry", pyr_size(count)));
        PYR_TRY(pyr_sql_insert(store, "INSERT INTO layer_symmetry", row, NULL, error));
    }
    return PYR_OK;
}

/* ---- Positions ---- */

typedef struct classifier {
    pyr_store *store;
    int64_t id;
    const pyr_symmetries *symmetries;
    pyr_text symmetry_class; /* these two are of the position in hand */
    size_t self_symmetries;
} classifier;

static pyr_status classify(classifier *self, const char *state, pyr_error *error) {
    pyr_colour colouring[PYR_MAX_POINTS];
    PYR_TRY(
        pyr_parse_stored_state(colouring, state, self->symmetries->problem, self->store, error));
    pyr_text_reset(&self->symmetry_class);
    pyr_symmetry_class_write(&self->symmetry_class, self->symmetries, colouring);
    self->self_symmetries = pyr_self_symmetries(self->symmetries, colouring);
    return pyr_text_check(&self->symmetry_class, error);
}

static pyr_status insert_position(void *context, sqlite3_stmt *position, pyr_error *error) {
    classifier *self = context;
    PYR_TRY(classify(self, pyr_column(position, 0), error));
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(self->id)),
                 pyr_named("state", pyr_string(pyr_column(position, 0))),
                 pyr_named("symmetry_class", pyr_string(pyr_text_string(&self->symmetry_class))),
                 pyr_named("self_symmetries", pyr_size(self->self_symmetries)));
    return pyr_sql_insert(self->store, "INSERT INTO position_symmetry", row, NULL, error);
}

static pyr_status visit_positions(classifier self, const char *query, pyr_row_reader *visit,
                                  pyr_error *error) {
    const pyr_status status =
        pyr_sql_rows(self.store, query, PYR_ARGS(pyr_int(self.id)), visit, &self, error);
    pyr_text_clear(&self.symmetry_class);
    return status;
}

pyr_status pyr_store_position_symmetry(pyr_store *store, int64_t id,
                                       const pyr_symmetries *symmetries, pyr_error *error) {
    PYR_TRY(pyr_sql_run(store, "DELETE FROM position_symmetry WHERE run_id = ?",
                        PYR_ARGS(pyr_int(id)), error));
    if (!symmetries->complete || symmetries->count == 1)
        return PYR_OK;
    return visit_positions((classifier){.store = store, .id = id, .symmetries = symmetries},
                           "SELECT state FROM instance WHERE run_id = ?1"
                           " UNION SELECT state FROM deep_position WHERE run_id = ?1",
                           insert_position, error);
}

/* ---- Checking ---- */

static pyr_status check_position(void *context, sqlite3_stmt *row, pyr_error *error) {
    classifier *self = context;
    const char *stored = pyr_column(row, 1);
    PYR_TRY(pyr_hooks_poll(&self->store->hooks, NULL, error));
    PYR_TRY(classify(self, pyr_column(row, 0), error));
    if (stored == NULL || strcmp(stored, pyr_text_string(&self->symmetry_class)) != 0 ||
        sqlite3_column_int64(row, 2) != (int64_t)self->self_symmetries)
        return PYR_FAIL(error, PYR_DAMAGED, "position %.200s is not in its symmetry class",
                        pyr_column(row, 0));
    return PYR_OK;
}

/* A reduced table has a key for each symmetry class. */
static bool is_possible(const pyr_run *run, size_t depth) {
    const pyr_descriptor *descriptor = &run->table.descriptor;
    const uint64_t count = run->up_to_symmetry[depth];
    if (descriptor->symmetries != NULL && descriptor->symmetries->complete &&
        depth <= run->table.depth)
        return count == descriptor->representatives[depth];
    return count <= run->layers[depth] && count > (run->layers[depth] - 1) / run->symmetries;
}

pyr_status pyr_check_stored_symmetry(pyr_store *store, const pyr_run *run,
                                     const pyr_symmetries *symmetries, pyr_error *error) {
    if (run->symmetries == 0 || !symmetries->complete)
        return PYR_OK;
    if (run->symmetries != symmetries->count)
        return PYR_FAIL(error, PYR_DAMAGED, "it has %zu symmetries, not %zu", symmetries->count,
                        run->symmetries);
    for (size_t depth = 0; depth <= run->depth; depth++)
        if (run->up_to_symmetry[depth] != 0 && !is_possible(run, depth))
            return PYR_FAIL(error, PYR_DAMAGED, "its layer %zu has a wrong count up to symmetry",
                            depth);
    return visit_positions((classifier){.store = store, .id = run->id, .symmetries = symmetries},
                           "SELECT state, symmetry_class, self_symmetries"
                           " FROM main.position_symmetry WHERE run_id = ?",
                           check_position, error);
}
