#include "store/records.h"

#include "solve/solver.h"
#include "store/proofs.h"
#include "store/schema.h"

static const double QUICK_PATHS = 1e9;

/* The first name of the run whose definition is ?1. */
#define ITS_NAME                                                                                   \
    "(SELECT name FROM run_name n JOIN run r ON r.id = run_id WHERE definition = ?1 ORDER BY "     \
    "n.id)"

pyr_status pyr_store_least_diameter(size_t *depth, pyr_store *store, const char *definition,
                                    pyr_error *error) {
    int64_t id = 0;
    int64_t found = 0;
    PYR_TRY(pyr_schema_provide(store, error));
    PYR_TRY(pyr_run_id_defined_as(&id, store, definition, error));
    PYR_TRY(pyr_proofs_check(store, id, error));
    PYR_TRY(pyr_sql_integer(&found, store,
                            "SELECT diameter_at_least FROM runs WHERE run = " ITS_NAME,
                            PYR_ARGS(pyr_string(definition)), error));
    *depth = (size_t)found;
    return PYR_OK;
}

static pyr_status read_position(void *context, sqlite3_stmt *row, pyr_error *error) {
    pyr_records *records = context;
    const size_t depth = (size_t)sqlite3_column_int64(row, 1);
    const char *state = NULL;
    if (depth < records->depth)
        return PYR_OK;
    records->depth = depth;
    PYR_TRY(pyr_column_keep(&state, &records->pool, row, 0, error));
    if (sqlite3_column_int(row, 2) != 0)
        records->open = state;
    return pyr_list_append(&records->states, &state, 1, error);
}

/* The private tables are read, since a user's view may stand in the place of `depth_records`. */
pyr_status pyr_records_read(pyr_records *records, pyr_store *store, const char *definition,
                            uint64_t seed, pyr_error *error) {
    int64_t id = 0;
    int64_t found = 0;
    *records = (pyr_records){.states = pyr_list_of(sizeof(const char *))};
    PYR_TRY(pyr_schema_provide(store, error));
    PYR_TRY(pyr_run_id_defined_as(&id, store, definition, error));
    PYR_TRY(pyr_proofs_check(store, id, error));
    PYR_TRY(pyr_sql_integer(&found, store, "SELECT depth_searched FROM run WHERE id = ?",
                            PYR_ARGS(pyr_int(id)), error));
    records->depth = (size_t)found;
    PYR_TRY(pyr_sql_integer(&found, store,
                            "SELECT candidates FROM hunt WHERE (run_id, seed) = (?, ?)",
                            PYR_ARGS(pyr_int(id), pyr_string(pyr_seed_label(seed).text)), error));
    records->candidates = (uint64_t)found;
    return pyr_sql_rows(store,
                        "SELECT state, depth, false FROM instance WHERE run_id = ?1 AND hardest"
                        " UNION SELECT state, depth, false FROM deep_position WHERE run_id = ?1"
                        " UNION SELECT state, at_least, true FROM open_position WHERE run_id = ?1"
                        "   AND state NOT IN (SELECT state FROM deep_position WHERE run_id = ?1)"
                        " ORDER BY 2 DESC, 3 DESC, 1 LIMIT 1000",
                        PYR_ARGS(pyr_int(id)), read_position, records, error);
}

void pyr_records_clear(pyr_records *records) {
    pyr_list_clear(&records->states);
    pyr_pool_clear(&records->pool);
}

/* A position that is said to need so many moves. */
typedef struct claim {
    const char *state;
    size_t at_least;
    bool has_solution;
} claim;

static pyr_status seek_shorter_solution(pyr_solver *solver, const claim *record, pyr_store *store,
                                        const pyr_analysis *analysis, pyr_error *error) {
    pyr_colour position[PYR_MAX_POINTS];
    pyr_answer answer;
    pyr_query query = {.max_depth = record->at_least - 1, .fast = true, .length_only = true};
    if (record->has_solution) /* the hunt has done better than a fast search would */
        query =
            (pyr_query){.max_depth = PYR_MIN(query.max_depth,
                                             pyr_pairs_depth_within(&analysis->pairs, QUICK_PATHS)),
                        .length_only = true};
    PYR_TRY(pyr_parse_stored_state(position, record->state, analysis->problem, store, error));
    const pyr_status status = pyr_solver_solve(&answer, solver, position, &query, error);
    if (status == PYR_UNSOLVABLE)
        return PYR_FAIL(error, PYR_DAMAGED, "its record %.200s cannot be solved", record->state);
    if (status == PYR_OK)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "its record %.200s is said to need %zu moves, and has a solution of %zu",
                        record->state, record->at_least, answer.length);
    return status == PYR_TOO_DEEP || status == PYR_GAVE_UP || status == PYR_LIMIT ? PYR_OK : status;
}

typedef struct claims {
    pyr_list list;
    pyr_pool pool;
} claims;

static pyr_status read_claim(void *context, sqlite3_stmt *row, pyr_error *error) {
    claims *self = context;
    claim record = {.at_least = (size_t)sqlite3_column_int64(row, 1),
                    .has_solution = sqlite3_column_int(row, 2) != 0};
    PYR_TRY(pyr_column_keep(&record.state, &self->pool, row, 0, error));
    return pyr_list_append(&self->list, &record, 1, error);
}

/* A bound may have been stored before it had a checksum, so a short search tries to refute it. */
static pyr_status challenge_records(pyr_store *store, const pyr_run *run, pyr_analysis *analysis,
                                    const pyr_resources *resources, pyr_error *error) {
    claims found = {.list = pyr_list_of(sizeof(claim))};
    pyr_status status = pyr_sql_rows(store,
                                     "SELECT state, at_least, solution NOT NULL FROM open_position"
                                     " WHERE run_id = ? AND at_least > 0",
                                     PYR_ARGS(pyr_int(run->id)), read_claim, &found, error);
    for (size_t i = 0; i < found.list.count && status == PYR_OK; i++) {
        pyr_solver *solver = NULL;
        status = pyr_solver_open(&solver, analysis, NULL, resources, error);
        if (status == PYR_OK)
            status =
                seek_shorter_solution(solver, pyr_list_at(&found.list, i), store, analysis, error);
        pyr_solver_close(solver);
    }
    pyr_list_clear(&found.list);
    pyr_pool_clear(&found.pool);
    return status;
}

pyr_status pyr_check_stored_bounds(pyr_store *store, const pyr_run *run, pyr_analysis *analysis,
                                   const pyr_resources *resources, pyr_error *error) {
    if (store->version < PYR_FIRST_FORMAT_WITH_BOUNDS)
        return PYR_OK;
    int64_t found = 0;
    PYR_TRY(pyr_sql_integer(&found, store, "SELECT depth FROM counting_bound WHERE run_id = ?",
                            PYR_ARGS(pyr_int(run->id)), error));
    if (analysis->counted &&
        (size_t)found > pyr_pairs_least_diameter(&analysis->pairs, analysis->orbit.counts.classes))
        return PYR_FAIL(error, PYR_DAMAGED, "its counting bound is too high");
    PYR_TRY(pyr_sql_integer(
        &found, store,
        "SELECT count(*) FROM open_position WHERE run_id = ?"
        " AND (at_least > at_most OR at_least > ?)",
        PYR_ARGS(pyr_int(run->id), run->complete ? pyr_size(run->depth) : pyr_string(NULL)),
        error));
    if (found > 0)
        return PYR_FAIL(error, PYR_DAMAGED, "a record's lower bound is above an upper one");
    return challenge_records(store, run, analysis, resources, error);
}
