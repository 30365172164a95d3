#include "store/positions.h"

#include "puzzle/colouring.h"
#include "store/checksums.h"
#include "store/schema.h"
#include "store/sql.h"

static const char *const ROLES[] = {
    [PYR_SAMPLE] = "sample", [PYR_HARDEST] = "hardest", [PYR_DEEP] = "deep", [PYR_OPEN] = "open"};

static const char *const METHODS[] = {[PYR_BY_COUNTING] = "counting",
                                      [PYR_BY_QUOTIENT] = "quotient",
                                      [PYR_BY_STAGES] = "stages",
                                      [PYR_BY_ORBITS] = "orbits"};

#define OF_RUN " FROM runs WHERE run = (SELECT name FROM run_name WHERE run_id = ?1)"

/* ---- Reading ---- */

#define POSITIONS_OF_RUN                                                                           \
    "SELECT role, depth, at_most, self_symmetries, coalesce(state, ''), solution, solutions,"      \
    " symmetry_class FROM run_position WHERE run_id = ?1"

static pyr_status read_position(void *context, sqlite3_stmt *row, pyr_error *error) {
    pyr_instances *positions = context;
    const char *role = pyr_column(row, 0);
    pyr_instance one = {.depth = (size_t)sqlite3_column_int64(row, 1),
                        .at_most = (size_t)sqlite3_column_int64(row, 2),
                        .self_symmetries = (size_t)sqlite3_column_int64(row, 3)};
    while (one.role < PYR_OPEN && role != NULL && strcmp(role, ROLES[one.role]) != 0)
        one.role++;
    PYR_TRY(pyr_column_keep(&one.state, &positions->pool, row, 4, error));
    PYR_TRY(pyr_column_keep(&one.solution, &positions->pool, row, 5, error));
    PYR_TRY(pyr_column_keep(&one.solutions, &positions->pool, row, 6, error));
    PYR_TRY(pyr_column_keep(&one.symmetry_class, &positions->pool, row, 7, error));
    return pyr_list_append(&positions->list, &one, 1, error);
}

static pyr_status read_bound(void *context, sqlite3_stmt *row, pyr_error *error) {
    pyr_contents *contents = context;
    const char *method = pyr_column(row, 0);
    pyr_stored_bound one = {.depth = (size_t)sqlite3_column_int64(row, 1)};
    while (one.method < PYR_BY_ORBITS && method != NULL && strcmp(method, METHODS[one.method]) != 0)
        one.method++;
    PYR_TRY(pyr_column_keep(&one.quotient, &contents->positions.pool, row, 2, error));
    return pyr_list_append(&contents->bounds, &one, 1, error);
}

pyr_status pyr_contents_read(pyr_contents *contents, pyr_store *store, const char *name,
                             pyr_error *error) {
    PYR_SCOPED(pyr_snapshot) snapshot = {0};
    *contents = (pyr_contents){.positions = pyr_instances_empty(),
                               .bounds = pyr_list_of(sizeof(pyr_stored_bound))};
    PYR_TRY(pyr_schema_provide(store, error));
    PYR_TRY(pyr_snapshot_begin(&snapshot, store, error));
    PYR_TRY(pyr_run_named(&contents->run, store, name, error));
    const pyr_value *id = PYR_ARGS(pyr_int(contents->run.id));
    PYR_TRY(pyr_sql_rows(store, "SELECT method, depth, quotient FROM run_bound WHERE run_id = ?",
                         id, read_bound, contents, error));
    PYR_TRY(pyr_sql_rows(store, POSITIONS_OF_RUN " ORDER BY depth, role DESC, state", id,
                         read_position, &contents->positions, error));
    return pyr_run_restore(&contents->problem, &contents->run, NULL, error);
}

pyr_status pyr_contents_analyse(pyr_contents *contents, const pyr_hooks *hooks, pyr_error *error) {
    pyr_analysis_init(&contents->analysis, contents->problem, hooks);
    PYR_TRY(pyr_analyse_all(&contents->analysis, error));
    return pyr_run_open_table(&contents->run, &contents->analysis.codec, error);
}

void pyr_contents_clear(pyr_contents *contents) {
    pyr_analysis_clear(&contents->analysis);
    pyr_problem_close(contents->problem);
    pyr_instances_clear(&contents->positions);
    pyr_list_clear(&contents->bounds);
    pyr_run_clear(&contents->run);
}

pyr_status pyr_read_deepest(pyr_deepest *deepest, pyr_store *store, int64_t run, pyr_error *error) {
    int64_t least = 0;
    int64_t most = 0;
    int64_t depth = 0;
    *deepest = (pyr_deepest){.positions = pyr_instances_empty()};
    PYR_TRY(pyr_schema_provide(store, error));
    PYR_TRY(pyr_proofs_check(store, run, error));
    PYR_TRY(pyr_sql_integer(&least, store, "SELECT diameter_at_least" OF_RUN,
                            PYR_ARGS(pyr_int(run)), error));
    PYR_TRY(pyr_sql_integer(&most, store, "SELECT coalesce(diameter_at_most, -1)" OF_RUN,
                            PYR_ARGS(pyr_int(run)), error));
    PYR_TRY(pyr_sql_integer(&depth, store,
                            "SELECT depth_searched FROM run WHERE id = ?1"
                            " UNION SELECT depth FROM run_position WHERE run_id = ?1 ORDER BY 1",
                            PYR_ARGS(pyr_int(run)), error));
    deepest->least_diameter = (size_t)least;
    deepest->most_diameter = most >= 0 ? (size_t)most : PYR_ANY_DEPTH;
    deepest->depth = (size_t)depth;
    return pyr_sql_rows(
        store,
        POSITIONS_OF_RUN
        " AND role <> 'sample' AND depth = ?2"
        " GROUP BY role = 'open', state ORDER BY role = 'open' DESC, state LIMIT 1000",
        PYR_ARGS(pyr_int(run), pyr_int(depth)), read_position, &deepest->positions, error);
}

pyr_status pyr_run_has_unsolved_positions(bool *found, pyr_store *store, const pyr_run *run,
                                          pyr_error *error) {
    int64_t count = 0;
    *found = false;
    if (!run->has_table)
        return PYR_OK;
    PYR_TRY(pyr_schema_provide(store, error));
    PYR_TRY(pyr_sql_integer(&count, store,
                            "SELECT count(*) FROM run_position WHERE run_id = ? AND depth <= ?"
                            " AND role IN ('sample', 'hardest') AND solutions IS NULL",
                            PYR_ARGS(pyr_int(run->id), pyr_size(run->table.depth)), error));
    *found = count > 0;
    return PYR_OK;
}

/* ---- Writing ---- */

pyr_status pyr_find_run_to_change(int64_t *id, pyr_store *store, const char *definition,
                                  pyr_error *error) {
    PYR_TRY(pyr_run_id_defined_as(id, store, definition, error));
    if (*id == 0)
        return PYR_FAIL(error, PYR_BUSY, "the run has been removed from %s meanwhile", store->path);
    return PYR_OK;
}

static pyr_value size_if(bool is_known, size_t value) {
    return is_known ? pyr_size(value) : pyr_string(NULL);
}

/* The condition is as for pyr_sql_insert. */
static pyr_status insert_position(pyr_store *store, int64_t run, const pyr_instance *one,
                                  const char *condition, pyr_error *error) {
    const pyr_value *row = PYR_ARGS(
        pyr_named("run_id", pyr_int(run)), pyr_named("role", pyr_string(ROLES[one->role])),
        pyr_named("depth", pyr_size(one->depth)), pyr_named("state", pyr_string(one->state)),
        pyr_named("at_most", size_if(one->role == PYR_OPEN && one->solution != NULL, one->at_most)),
        pyr_named("solution", pyr_string(one->solution)),
        pyr_named("solutions", pyr_string(one->solutions)),
        pyr_named("symmetry_class", pyr_string(one->symmetry_class)),
        pyr_named("self_symmetries", size_if(one->symmetry_class != NULL, one->self_symmetries)));
    return pyr_sql_insert(store, "INSERT INTO run_position", row, condition, error);
}

static pyr_status add_position(pyr_store *store, int64_t run, const pyr_instance *one,
                               pyr_error *error) {
    static const char of_layer[] =
        ":solution NOT NULL AND EXISTS (SELECT * FROM run_position WHERE solutions IS NULL"
        " AND (run_id, role, depth, state) = (:run_id, :role, :depth, :state))"
        " ON CONFLICT DO UPDATE SET solution = :solution, solutions = :solutions";
    static const char deep[] =
        "true ON CONFLICT DO UPDATE SET solutions = coalesce(solutions, :solutions)";
    static const char open[] =
        "NOT EXISTS (SELECT * FROM run_position"
        " WHERE (run_id, role, state) = (:run_id, 'deep', :state))"
        " ON CONFLICT DO UPDATE SET depth = max(depth, :depth),"
        " solution = iif(at_most IS NULL OR :at_most < at_most, :solution, solution),"
        " at_most = iif(at_most IS NULL OR :at_most < at_most, :at_most, at_most)";
    if (one->role == PYR_OPEN)
        return insert_position(store, run, one, open, error);
    if (one->role != PYR_DEEP)
        return insert_position(store, run, one, of_layer, error);
    PYR_TRY(insert_position(store, run, one, deep, error));
    return pyr_sql_run(store,
                       "DELETE FROM run_position WHERE run_id = ? AND role = 'open' AND state = ?",
                       PYR_ARGS(pyr_int(run), pyr_string(one->state)), error);
}

/* One of the two proofs would be false, so neither is vouched for. */
static pyr_status seal_and_commit(pyr_transaction *transaction, pyr_store *store, int64_t run,
                                  pyr_error *error) {
    int64_t excess = 0;
    PYR_TRY(pyr_sql_integer(&excess, store, "SELECT diameter_at_least > diameter_at_most" OF_RUN,
                            PYR_ARGS(pyr_int(run)), error));
    if (excess != 0)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "a run of %s would have a lower bound above its upper bound", store->path);
    PYR_TRY(pyr_proofs_seal(store, run, error));
    return pyr_commit(transaction, error);
}

pyr_status pyr_store_positions(pyr_store *store, const char *definition,
                               const pyr_instance *positions, size_t count, pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    int64_t run = 0;
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    PYR_TRY(pyr_find_run_to_change(&run, store, definition, error));
    PYR_TRY(pyr_proofs_check(store, run, error));
    for (size_t i = 0; i < count; i++)
        PYR_TRY(add_position(store, run, &positions[i], error));
    return seal_and_commit(&transaction, store, run, error);
}

pyr_status pyr_insert_bound(pyr_store *store, int64_t run, const pyr_stored_bound *bound,
                            pyr_error *error) {
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(run)),
                 pyr_named("side", pyr_string(pyr_is_upper(bound) ? "upper" : "lower")),
                 pyr_named("method", pyr_string(METHODS[bound->method])),
                 pyr_named("depth", pyr_size(bound->depth)),
                 pyr_named("quotient", pyr_string(bound->quotient)));
    return pyr_sql_insert(store, "INSERT INTO run_bound", row,
                          "true ON CONFLICT DO UPDATE SET depth = :depth, quotient = :quotient"
                          " WHERE iif(side = 'upper', :depth < depth, :depth > depth)",
                          error);
}

pyr_status pyr_store_bound(pyr_store *store, const char *definition, const pyr_stored_bound *bound,
                           pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    int64_t run = 0;
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    PYR_TRY(pyr_find_run_to_change(&run, store, definition, error));
    PYR_TRY(pyr_proofs_check(store, run, error));
    PYR_TRY(pyr_insert_bound(store, run, bound, error));
    return seal_and_commit(&transaction, store, run, error);
}

pyr_status pyr_replace_positions(pyr_store *store, int64_t run, const pyr_list *positions,
                                 bool with_hardest, pyr_error *error) {
    if (with_hardest)
        PYR_TRY(pyr_sql_run(store, "DELETE FROM run_position WHERE run_id = ? AND role = 'hardest'",
                            PYR_ARGS(pyr_int(run)), error));
    size_t cleared = SIZE_MAX;
    for (size_t i = 0; i < positions->count; i++) {
        const pyr_instance *one = pyr_list_at(positions, i);
        if (one->role == PYR_SAMPLE && one->depth != cleared) {
            cleared = one->depth;
            PYR_TRY(pyr_sql_run(
                store, "DELETE FROM run_position WHERE (run_id, role, depth) = (?, 'sample', ?)",
                PYR_ARGS(pyr_int(run), pyr_size(cleared)), error));
        }
        if (with_hardest || one->role == PYR_SAMPLE)
            PYR_TRY(insert_position(store, run, one, NULL, error));
    }
    return PYR_OK;
}

pyr_status pyr_classify_position(pyr_instance *position, pyr_pool *pool,
                                 const pyr_symmetries *symmetries, const pyr_colour *colouring,
                                 pyr_error *error) {
    pyr_colour least[PYR_MAX_POINTS];
    if (!symmetries->complete || symmetries->count == 1)
        return PYR_OK;
    position->self_symmetries = pyr_stabiliser_order(symmetries, colouring);
    pyr_canonical_form(least, symmetries, colouring);
    return pyr_keep_colouring(&position->symmetry_class, pool, &symmetries->problem->puzzle, least,
                              error);
}

/* To sort the rows, SQLite reads them all before it gives the first, so they can be changed. */
pyr_status pyr_classify_positions(pyr_store *store, int64_t run, const pyr_symmetries *symmetries,
                                  pyr_error *error) {
    PYR_OWNED(sqlite3_stmt) *update = NULL;
    PYR_OWNED(sqlite3_stmt) *row = NULL;
    if (!symmetries->complete || symmetries->count == 1)
        return PYR_OK;
    PYR_TRY(pyr_sql_prepare(&update, store,
                            "UPDATE run_position SET symmetry_class = ?, self_symmetries = ?"
                            " WHERE (run_id, role, depth, state) = (?, ?, ?, ?)",
                            error));
    PYR_TRY(pyr_sql_query(&row, store,
                          "SELECT role, depth, state FROM run_position"
                          " WHERE run_id = ? AND role <> 'open' ORDER BY +role, depth, state",
                          PYR_ARGS(pyr_int(run)), error));
    while (sqlite3_step(row) == SQLITE_ROW) {
        PYR_SCOPED(pyr_pool) pool = {0};
        pyr_instance one = {.state = pyr_column(row, 2)};
        pyr_colour colouring[PYR_MAX_POINTS];
        PYR_TRY(pyr_parse_stored_state(colouring, one.state, symmetries->problem, store, error));
        PYR_TRY(pyr_classify_position(&one, &pool, symmetries, colouring, error));
        const pyr_value *arguments =
            PYR_ARGS(pyr_string(one.symmetry_class), pyr_size(one.self_symmetries), pyr_int(run),
                     pyr_string(pyr_column(row, 0)), pyr_int(sqlite3_column_int64(row, 1)),
                     pyr_string(one.state));
        PYR_TRY(pyr_sql_repeat(store, update, arguments, NULL, NULL, error));
    }
    return pyr_sql_end(store, row, error);
}
