#include "store/verify.h"

#include "puzzle/catalogue/description.h"
#include "puzzle/colouring.h"
#include "puzzle/sequence.h"
#include "store/run.h"
#include "store/sql.h"
#include "table/audit.h"
#include "table/descent.h"

typedef struct audit {
    pyr_store *store;
    pyr_verified *verified;
    const pyr_verify_options *options;
    pyr_run run;
    pyr_problem *problem;
    pyr_description description;
    pyr_analysis analysis;
    pyr_descent descent;
    pyr_list turns;
    pyr_list path;
    pyr_text text;
    mpz_t number;
    pyr_pool pool;
} audit;

#define MOST_BYTES_KEPT (1024 * PYR_MIB)
#define FAULT(error, ...) PYR_FAIL(error, PYR_DAMAGED, __VA_ARGS__)

pyr_status pyr_verify_file(pyr_store *store, pyr_error *error) {
    return pyr_store_check_pages(store, NULL, error);
}

/* Whether the text that has been built is the column's, and empties it. */
static pyr_status text_matches(bool *same, audit *self, sqlite3_stmt *row, int column,
                               pyr_error *error) {
    const char *stored = pyr_column(row, column);
    *same = stored != NULL && strcmp(stored, pyr_text_string(&self->text)) == 0;
    pyr_text_reset(&self->text);
    return pyr_text_check(&self->text, error);
}

static pyr_status check_counts(void *context, sqlite3_stmt *row, pyr_error *error) {
    audit *self = context;
    const pyr_counts *counts = &self->analysis.orbit.counts;
    for (int i = 0; self->analysis.counted && i < PYR_COUNT_KINDS; i++) {
        bool same = false;
        pyr_text_integer(&self->text, pyr_count_of(counts, (size_t)i));
        PYR_TRY(text_matches(&same, self, row, i, error));
        if (!same)
            return FAULT(error, "its %s is not the exact count", sqlite3_column_name(row, i));
    }
    return PYR_OK;
}

static pyr_status check_layers(audit *self, pyr_error *error) {
    const pyr_run *run = &self->run;
    self->verified->layers = run->depth + 1;
    mpz_set_ui(self->number, 0);
    for (size_t depth = 0; depth <= run->depth; depth++)
        mpz_add_ui(self->number, self->number, run->layers[depth]);
    const int excess = mpz_cmp(self->number, self->analysis.orbit.counts.classes);
    if (self->analysis.counted && (run->complete ? excess != 0 : excess > 0))
        return FAULT(error, "its layers do not sum to the exact count");
    return PYR_OK;
}

static pyr_status read_through(const pyr_source *part, pyr_error *error) {
    uint8_t bytes[PYR_CHUNK_BYTES];
    for (uint64_t offset = 0; offset < part->size; offset += sizeof bytes)
        PYR_TRY(pyr_source_read(bytes, part, offset, PYR_MIN(sizeof bytes, part->size - offset),
                                error));
    return PYR_OK;
}

/* Reading a chunk checks it. Parts are kept while they fit in a quarter of the memory, since the
 * later checks would read their chunks thousands of times. */
static pyr_status check_chunks(audit *self, pyr_error *error) {
    pyr_table *table = &self->run.table;
    pyr_source *parts = NULL;
    uint64_t available = PYR_MIN(self->options->resources.memory / 4, MOST_BYTES_KEPT);
    PYR_TAKE(parts, &self->pool, table->part_count, error);
    for (size_t i = 0; i < table->part_count; i++) {
        uint8_t *bytes = NULL;
        parts[i] = table->parts[i];
        self->verified->table_bytes += parts[i].size;
        if (parts[i].size > available) {
            PYR_TRY(read_through(&parts[i], error));
            continue;
        }
        available -= parts[i].size;
        PYR_TAKE(bytes, &self->pool, parts[i].size, error);
        PYR_TRY(pyr_source_read(bytes, &parts[i], 0, parts[i].size, error));
        parts[i] = pyr_source_on(bytes, parts[i].size);
    }
    table->parts = parts;
    return PYR_OK;
}

/* Plays the solution as a user would, apart from the table. */
static pyr_status check_replay(audit *self, const pyr_colour *colouring, const char *solution,
                               pyr_error *error) {
    const pyr_problem *problem = self->problem;
    pyr_colour played[PYR_MAX_POINTS];
    self->turns.count = 0;
    PYR_TRY(pyr_sequence_parse(&self->turns, solution, &problem->puzzle, error));
    pyr_copy(played, problem->forward ? problem->action.colouring : colouring, problem->stickers);
    pyr_sequence_apply(played, &problem->puzzle, &self->turns);
    const bool works = problem->forward ? pyr_equal(played, colouring, problem->stickers)
                                        : pyr_problem_is_solved_by(problem, played, NULL, 0);
    return works ? PYR_OK : FAULT(error, "its solution fails when replayed");
}

static pyr_status check_solution(audit *self, const pyr_colour *colouring, size_t depth,
                                 sqlite3_stmt *row, pyr_error *error) {
    bool same = false;
    PYR_TRY(check_replay(self, colouring, pyr_column(row, 2), error));
    PYR_TRY(pyr_list_reserve(&self->path, depth, error));
    PYR_TRY(pyr_descent_first(self->path.items, &self->descent, colouring, depth, error));
    pyr_problem_write_path(&self->text, self->problem, self->path.items, depth);
    PYR_TRY(text_matches(&same, self, row, 2, error));
    if (!same)
        return FAULT(error, "its solution is not the table's first shortest one");
    mpz_set_ui(self->number, 0);
    PYR_TRY(pyr_descent_count(self->number, &self->descent, colouring, depth, error));
    pyr_text_integer(&self->text, self->number);
    PYR_TRY(text_matches(&same, self, row, 3, error));
    self->verified->solutions++;
    return same ? PYR_OK : FAULT(error, "its number of solutions is not the table's");
}

static pyr_status check_instance(audit *self, const char *state, sqlite3_stmt *row,
                                 pyr_error *error) {
    const pyr_run *run = &self->run;
    const size_t depth = (size_t)sqlite3_column_int64(row, 1);
    const bool tabled = run->has_table && depth <= run->table.depth;
    pyr_colour colouring[PYR_MAX_POINTS];
    PYR_TRY(pyr_colouring_parse(colouring, state, &self->problem->puzzle, error));
    bool solvable = true;
    size_t found = PYR_NO_DEPTH;
    if (self->analysis.counted && !tabled)
        PYR_TRY(pyr_stabiliser_transport(&solvable, NULL, &self->analysis.orbit.stabiliser,
                                         colouring, error));
    if (run->has_table)
        PYR_TRY(pyr_reader_depth(&found, &self->descent.reader, colouring, error));
    if (!solvable || depth > run->depth || found != (tabled ? depth : PYR_NO_DEPTH))
        return FAULT(error, "it is not at depth %zu", depth);
    self->verified->instances++;
    if (pyr_column(row, 2) == NULL)
        return PYR_OK;
    if (!tabled)
        return FAULT(error, "it has a solution and no table");
    return check_solution(self, colouring, depth, row, error);
}

static pyr_status visit_instance(void *context, sqlite3_stmt *row, pyr_error *error) {
    const char *state = pyr_column(row, 0) != NULL ? pyr_column(row, 0) : "";
    const pyr_status status = check_instance(context, state, row, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "instance %.200s", state);
    return status;
}

/* That it is shortest took a long search to prove, and is not proven again. */
static pyr_status check_deep_position(void *context, sqlite3_stmt *row, pyr_error *error) {
    audit *self = context;
    const char *state = pyr_column(row, 0) != NULL ? pyr_column(row, 0) : "";
    pyr_colour colouring[PYR_MAX_POINTS];
    PYR_TRY(pyr_colouring_parse(colouring, state, &self->problem->puzzle, error));
    pyr_status status =
        check_replay(self, colouring, pyr_column(row, 2) != NULL ? pyr_column(row, 2) : "", error);
    const size_t depth = (size_t)sqlite3_column_int64(row, 1);
    if (status == PYR_OK && (self->turns.count < depth ||
                             (self->turns.count > depth && self->problem->metric != PYR_HALF)))
        status = FAULT(error, "its solution does not have %zu moves", depth);
    if (status != PYR_OK)
        pyr_error_wrap(error, "deep position %.200s", state);
    self->verified->instances++;
    self->verified->solutions++;
    return status;
}

/* Checking every state comes first, because it may need all the memory. */
static pyr_status check_table(audit *self, pyr_error *error) {
    const pyr_verify_options *asked = self->options;
    const pyr_table *table = &self->run.table;
    self->verified->states = asked->all ? 0 : asked->samples;
    for (size_t depth = 0; asked->all && depth <= table->depth; depth++)
        self->verified->states += table->layers[depth];
    if (asked->all)
        PYR_TRY(pyr_audit_all(table, &self->analysis, &asked->resources, error));
    PYR_TRY(check_chunks(self, error));
    PYR_TRY(pyr_descent_init(&self->descent, &self->analysis.codec, table, error));
    return asked->all ? PYR_OK
                      : pyr_audit_sample(&self->descent.reader, &self->analysis, asked->samples,
                                         asked->seed, error);
}

static pyr_status check_studied(audit *self, pyr_error *error) {
    const pyr_value *id = PYR_ARGS(pyr_int(self->run.id));
    PYR_TRY(pyr_description_init(&self->description, self->problem, error));
    if (strcmp(self->description.definition, self->run.definition) != 0)
        return FAULT(error, "its moves are not those that its rules give");
    PYR_TRY(pyr_sql_rows(
        self->store,
        "SELECT group_order, reachable, goals, classes, solvable FROM run WHERE id = ?", id,
        check_counts, self, error));
    PYR_TRY(check_layers(self, error));
    if (self->run.has_table)
        PYR_TRY(check_table(self, error));
    PYR_TRY(pyr_sql_rows(self->store,
                         "SELECT state, depth, solution FROM deep_position WHERE run_id = ?", id,
                         check_deep_position, self, error));
    return pyr_sql_rows(self->store,
                        "SELECT state, depth, solution, solutions FROM instance WHERE run_id = ?",
                        id, visit_instance, self, error);
}

static pyr_status check_run(audit *self, pyr_error *error) {
    PYR_TRY(pyr_problem_open(&self->problem, &self->run.rules, error));
    pyr_status status = pyr_analysis_init(&self->analysis, self->problem, error);
    if (status == PYR_OK)
        status = check_studied(self, error);
    pyr_descent_clear(&self->descent);
    pyr_analysis_clear(&self->analysis);
    return status;
}

pyr_status pyr_verify_run(pyr_verified *verified, pyr_store *store, const char *name,
                          const pyr_verify_options *options, pyr_error *error) {
    *verified = (pyr_verified){0};
    audit self = {.store = store,
                  .verified = verified,
                  .options = options,
                  .turns = pyr_list_of(sizeof(pyr_turn)),
                  .path = pyr_list_of(sizeof(pyr_step))};
    mpz_init(self.number);
    pyr_status status = pyr_run_named(&self.run, store, name, error);
    if (status == PYR_OK) {
        status = check_run(&self, error);
        /* Nothing here was typed by a user, so what cannot be read is damaged. */
        status = status == PYR_BAD_INPUT ? PYR_DAMAGED : status;
    }
    mpz_clear(self.number);
    pyr_text_clear(&self.text);
    pyr_list_clear(&self.path);
    pyr_list_clear(&self.turns);
    pyr_description_clear(&self.description);
    pyr_problem_close(self.problem);
    pyr_run_clear(&self.run);
    pyr_pool_clear(&self.pool);
    return status;
}
