/* Checking stored runs against everything that can be worked out again cheaply. */
#include "study/study.h"

#include "api/handle.h"
#include "base/parallel.h"
#include "puzzle/colouring.h"
#include "search/enumerate.h"
#include "search/table/audit.h"
#include "search/table/resident.h"
#include "store/checksums.h"
#include "store/positions.h"
#include "store/schema.h"

/* ---- Positions ---- */

enum {
    POSITIONS_PER_THREAD = 16
};

static const double QUICK_PATHS = 1e9;

/* What one thread works with. */
typedef struct worker_state {
    _Alignas(64) pyr_descent descent;
    pyr_list path;
    pyr_text text;
    pyr_pool pool; /* for the position in hand */
    double memory; /* for counting solutions */
} worker_state;

typedef struct checker {
    pyr_contents *contents;
    const pyr_table *table;
    worker_state *workers;
    pthread_mutex_t group_lock; /* a search in the stabiliser uses its scratch space */
} checker;

/* That a solution is shortest is not shown here. Beyond a table, it took a long search to prove. */
static pyr_status check_replay(worker_state *worker, const pyr_problem *problem,
                               const pyr_colour *colouring, const pyr_instance *position,
                               pyr_error *error) {
    PYR_TRY(pyr_problem_read_path(&worker->path, problem, position->solution, error));
    if (!pyr_problem_is_solved_by(problem, colouring, worker->path.items, worker->path.count))
        return PYR_FAIL(error, PYR_DAMAGED, "its solution fails when replayed");
    const size_t length = position->role == PYR_OPEN ? position->at_most : position->depth;
    if (worker->path.count != length)
        return PYR_FAIL(error, PYR_DAMAGED, "its solution does not have %zu moves", length);
    return PYR_OK;
}

/* Compares the text that has been built with a stored one, and empties it. */
static pyr_status require_text(pyr_text *text, const char *stored, const char *fault,
                               pyr_error *error) {
    PYR_TRY(pyr_text_check(text, error));
    const bool same = stored != NULL && strcmp(stored, pyr_text_string(text)) == 0;
    pyr_text_reset(text);
    return same ? PYR_OK : PYR_FAIL(error, PYR_DAMAGED, "%s", fault);
}

static pyr_status check_solution(worker_state *worker, const pyr_problem *problem,
                                 const pyr_colour *colouring, const pyr_instance *instance,
                                 pyr_error *error) {
    const size_t depth = instance->depth;
    PYR_TRY(check_replay(worker, problem, colouring, instance, error));
    PYR_TRY(pyr_descent_first(worker->path.items, &worker->descent, colouring, depth, error));
    pyr_problem_write_path(&worker->text, problem, worker->path.items, depth);
    PYR_TRY(require_text(&worker->text, instance->solution,
                         "its solution is not the table's first shortest one", error));
    if (instance->solutions == NULL) /* the run was stopped before it had counted them */
        return PYR_OK;
    PYR_INTEGER(count);
    PYR_TRY(pyr_descent_count(count, &worker->descent, colouring, depth, worker->memory, error));
    pyr_text_integer(&worker->text, count);
    return require_text(&worker->text, instance->solutions,
                        "its number of solutions is not the table's", error);
}

static pyr_status test_solvability(bool *solvable, checker *self, const pyr_colour *colouring,
                                   pyr_error *error) {
    (void)pthread_mutex_lock(&self->group_lock);
    const pyr_status status =
        pyr_orbit_holds(solvable, &self->contents->analysis.orbit, colouring, error);
    (void)pthread_mutex_unlock(&self->group_lock);
    return status;
}

static pyr_status check_depth(checker *self, worker_state *worker, const pyr_colour *colouring,
                              const pyr_instance *instance, pyr_error *error) {
    const pyr_problem *problem = self->contents->problem;
    const size_t depth = instance->depth;
    const bool in_table = self->table != NULL && depth <= self->table->depth;

    bool solvable = true;
    size_t found = PYR_NO_DEPTH;
    if (self->contents->analysis.counted && !in_table)
        PYR_TRY(test_solvability(&solvable, self, colouring, error));
    if (self->table != NULL)
        PYR_TRY(pyr_reader_depth(&found, &worker->descent.reader, colouring, 0, error));
    if (!solvable || depth > self->contents->run.depth ||
        found != (in_table ? depth : PYR_NO_DEPTH))
        return PYR_FAIL(error, PYR_DAMAGED, "it is not at depth %zu", depth);
    if (instance->solution == NULL)
        return PYR_OK;
    if (!in_table)
        return check_replay(worker, problem, colouring, instance, error);
    return check_solution(worker, problem, colouring, instance, error);
}

static pyr_status check_symmetry_class(worker_state *worker, const pyr_symmetries *symmetries,
                                       const pyr_colour *colouring, const pyr_instance *position,
                                       pyr_error *error) {
    pyr_instance again = {0};
    pyr_pool_clear(&worker->pool);
    PYR_TRY(pyr_classify_position(&again, &worker->pool, symmetries, colouring, error));
    if (again.symmetry_class != NULL &&
        (strcmp(again.symmetry_class, position->symmetry_class) != 0 ||
         again.self_symmetries != position->self_symmetries))
        return PYR_FAIL(error, PYR_DAMAGED, "it is not in its symmetry class");
    return PYR_OK;
}

static pyr_status check_position(checker *self, worker_state *worker, const pyr_instance *position,
                                 pyr_error *error) {
    const pyr_contents *contents = self->contents;
    pyr_colour colouring[PYR_MAX_POINTS];
    PYR_TRY(pyr_colouring_parse(colouring, position->state, &contents->problem->puzzle, error));
    if (pyr_is_of_layer(position))
        PYR_TRY(check_depth(self, worker, colouring, position, error));
    else if (position->solution != NULL)
        PYR_TRY(check_replay(worker, contents->problem, colouring, position, error));
    if (position->role == PYR_OPEN &&
        ((position->solution != NULL && position->depth > position->at_most) ||
         (contents->run.complete && position->depth > contents->run.depth)))
        return PYR_FAIL(error, PYR_DAMAGED, "its lower bound is above an upper one");
    if (position->symmetry_class == NULL)
        return PYR_OK;
    return check_symmetry_class(worker, contents->analysis.symmetries, colouring, position, error);
}

static pyr_status check_numbered_position(void *context, size_t thread, size_t task,
                                          pyr_error *error) {
    static const char *const names[] = {[PYR_SAMPLE] = "instance",
                                        [PYR_HARDEST] = "instance",
                                        [PYR_DEEP] = "deep position",
                                        [PYR_OPEN] = "record"};
    checker *self = context;
    const pyr_instance *position = pyr_contents_position(self->contents, task);
    const pyr_status status = check_position(self, &self->workers[thread], position, error);
    if (status != PYR_DAMAGED && status != PYR_BAD_INPUT)
        return status;
    /* Nothing here was typed by a user, so what cannot be read is damaged. */
    pyr_error_wrap(error, "%s %.200s", names[position->role], position->state);
    return PYR_DAMAGED;
}

/* A bound may have been stored before it had a checksum, so a short search tries to refute it. */
static pyr_status challenge_record(const pyr_instance *record, pyr_analysis *analysis,
                                   const pyr_resources *resources, pyr_error *error) {
    pyr_query query = {.max_depth = record->depth - 1,
                       .fast = record->solution == NULL,
                       .length_only = true,
                       .no_quotients = true};
    pyr_colour position[PYR_MAX_POINTS];
    PYR_OWNED(pyr_solver) *solver = NULL;
    pyr_answer answer = {0};
    if (!query.fast) /* the hunt has done better than a fast search would */
        query.max_depth =
            PYR_MIN(query.max_depth, pyr_pairs_depth_within(&analysis->pairs, QUICK_PATHS));
    PYR_TRY(pyr_colouring_parse(position, record->state, &analysis->problem->puzzle, error));
    pyr_status status = pyr_solver_open(&solver, analysis, NULL, NULL, resources, error);
    if (status == PYR_OK)
        status = pyr_solver_solve(&answer, solver, position, &query, error);
    if (status == PYR_UNSOLVABLE)
        return PYR_FAIL(error, PYR_DAMAGED, "its record %.200s cannot be solved", record->state);
    if (status == PYR_OK)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "its record %.200s is said to need %zu moves, and has a solution of %zu",
                        record->state, record->depth, answer.length);
    return status == PYR_TOO_DEEP || status == PYR_GAVE_UP || status == PYR_LIMIT ? PYR_OK : status;
}

/* Replays every solution as a user would. Holds each position to `table`, which is the run's or a
 * copy of it, or to the group if that is NULL or does not reach so far. */
static pyr_status check_positions(pyr_contents *contents, const pyr_table *table,
                                  const pyr_resources *resources, pyr_error *error) {
    const size_t count = contents->positions.list.count;
    const size_t threads = PYR_MIN(resources->threads, 1 + count / POSITIONS_PER_THREAD);
    const pyr_hooks silent = pyr_hooks_silent(&resources->hooks);
    checker self = {.contents = contents, .table = table, .group_lock = PTHREAD_MUTEX_INITIALIZER};
    pyr_pool pool = {0};
    pyr_status status = PYR_OK;
    PYR_TAKE(self.workers, &pool, threads, error);
    for (size_t i = 0; i < threads && status == PYR_OK; i++) {
        worker_state *worker = &self.workers[i];
        worker->memory = (double)resources->memory / 4 / (double)threads;
        worker->path = pyr_list_of(sizeof(pyr_step));
        if (table != NULL)
            status = pyr_descent_init(&worker->descent, &contents->analysis.codec, table, &silent,
                                      error);
    }
    const pyr_tasks tasks = {.count = count,
                             .work = check_numbered_position,
                             .context = &self,
                             .hooks = &resources->hooks,
                             .activity = "checking positions"};
    if (status == PYR_OK)
        status = pyr_parallel(&tasks, threads, error);
    for (size_t i = 0; i < threads; i++) {
        pyr_descent_clear(&self.workers[i].descent);
        pyr_list_clear(&self.workers[i].path);
        pyr_text_clear(&self.workers[i].text);
        pyr_pool_clear(&self.workers[i].pool);
    }
    pyr_pool_clear(&pool);

    for (size_t i = 0; i < count && status == PYR_OK; i++) {
        const pyr_instance *position = pyr_contents_position(contents, i);
        if (position->role == PYR_OPEN && position->depth > 0)
            status = challenge_record(position, &contents->analysis, resources, error);
    }
    return status;
}

/* ---- Runs ---- */

enum {
    RECOUNTED_CLASSES = 100000
};

#define MOST_BYTES_KEPT (1024 * PYR_MIB)

typedef struct verifier {
    pyr_verdict *verdict;
    const pyr_verification *wanted;
    const pyr_resources *resources;
    pyr_contents contents;
    pyr_resident resident;
    pyr_reader reader;
} verifier;

static void verifier_clear(verifier *self) {
    pyr_reader_clear(&self->reader);
    pyr_resident_clear(&self->resident);
    pyr_contents_clear(&self->contents);
}

static pyr_status check_counts(verifier *self, pyr_error *error) {
    const pyr_run *run = &self->contents.run;
    const pyr_counts *counts = &self->contents.analysis.orbit.counts;
    PYR_INTEGER(number);
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++) {
        if (run->counts[kind] == NULL)
            continue; /* the version that made the run gave up on its group */
        if (mpz_set_str(number, run->counts[kind], 10) != 0 ||
            mpz_cmp(number, pyr_count_of(counts, kind)) != 0)
            return PYR_FAIL(error, PYR_DAMAGED, "its %s is not the exact count",
                            pyr_count_name(kind));
    }
    mpz_set_ui(number, 0);
    for (size_t depth = 0; depth <= run->depth; depth++)
        mpz_add_ui(number, number, run->layers[depth]);
    const int excess = mpz_cmp(number, counts->classes);
    if (excess > 0 || (run->complete && excess < 0))
        return PYR_FAIL(error, PYR_DAMAGED, "its layers do not sum to the exact count");
    return PYR_OK;
}

static pyr_status compare_layers(void *context, const pyr_checkpoint *found, pyr_error *error) {
    verifier *self = context;
    const pyr_run *run = &self->contents.run;
    const pyr_table *table = found->table;
    self->verdict->recounted = table->depth + 1;
    for (size_t depth = 0; depth <= table->depth; depth++) {
        const uint64_t up_to_symmetry = table->up_to_symmetry[depth];
        if (table->layers[depth] != run->layers[depth] ||
            (up_to_symmetry != 0 && run->up_to_symmetry[depth] != 0 &&
             up_to_symmetry != run->up_to_symmetry[depth]))
            return PYR_FAIL(error, PYR_DAMAGED,
                            "its layer %zu has another size when it is counted again", depth);
    }
    return PYR_OK;
}

/* Without a table there are no states to check, so the small layers are counted again. That is done
 * with every class, which checks a reduced search by another method. */
static pyr_status recount(verifier *self, pyr_error *error) {
    const pyr_run *run = &self->contents.run;
    pyr_plan plan = {.analysis = &self->contents.analysis,
                     .job = {.engine = "sparse", .symmetry = "off"},
                     .resources = *self->resources};
    plan.resources.scratch = NULL;
    for (uint64_t sum = 1; plan.job.max_depth < run->depth; plan.job.max_depth++) {
        sum += run->layers[plan.job.max_depth + 1];
        if (sum > RECOUNTED_CLASSES)
            break;
    }
    PYR_TRY(pyr_plan_make(&plan, error));
    return pyr_enumerate(&plan, &(pyr_sink){.publish = compare_layers, .context = self}, error);
}

static pyr_status ignore_bytes(void *context, const void *bytes, size_t size, pyr_error *error) {
    (void)context;
    (void)bytes;
    (void)size;
    (void)error;
    return PYR_OK;
}

/* Reading a chunk checks it. Parts are kept as far as they fit in a quarter of the memory, since
 * the later checks would read their chunks thousands of times. */
static pyr_status check_chunks(verifier *self, pyr_error *error) {
    const pyr_resources *resources = self->resources;
    const pyr_table *stored = &self->contents.run.table;
    PYR_TRY(pyr_resident_load(&self->resident, stored, self->contents.problem,
                              pyr_analysis_orbit(&self->contents.analysis),
                              PYR_MIN(resources->memory / 4, MOST_BYTES_KEPT), resources, error));
    const pyr_table *table = &self->resident.table;
    for (size_t part = 0; part < table->part_count; part++)
        if (table->parts[part].data == NULL)
            PYR_TRY(
                pyr_source_copy(ignore_bytes, NULL, &table->parts[part], &resources->hooks, error));
    self->verdict->table_bytes = pyr_table_bytes(stored);
    return PYR_OK;
}

/* Checking every state comes first, because it may need all the memory. */
static pyr_status check_table(verifier *self, pyr_error *error) {
    const pyr_verification *wanted = self->wanted;
    const pyr_analysis *analysis = &self->contents.analysis;
    const pyr_table *table = &self->contents.run.table;
    if (wanted->all) {
        for (size_t depth = 0; depth <= table->depth; depth++)
            self->verdict->states += table->layers[depth];
        PYR_TRY(pyr_audit_all(table, &analysis->codec, pyr_analysis_orbit(analysis),
                              self->resources, error));
        return check_chunks(self, error);
    }
    self->verdict->states = wanted->samples;
    PYR_TRY(check_chunks(self, error));
    PYR_TRY(pyr_reader_init(&self->reader, &analysis->codec, &self->resident.table, error));
    return pyr_audit_sample(&self->reader, pyr_analysis_orbit(analysis), wanted->samples,
                            wanted->seed, &self->resources->hooks, error);
}

/* A reduced table has a key for each symmetry class. */
static bool has_possible_count(const pyr_run *run, size_t depth) {
    const pyr_descriptor *descriptor = &run->table.descriptor;
    const uint64_t count = run->up_to_symmetry[depth];
    if (descriptor->symmetries != NULL && descriptor->symmetries->complete &&
        depth <= run->table.depth)
        return count == descriptor->representatives[depth];
    return count <= run->layers[depth] && count > (run->layers[depth] - 1) / run->symmetries;
}

static pyr_status check_symmetries(const pyr_run *run, const pyr_symmetries *symmetries,
                                   pyr_error *error) {
    if (run->symmetries == 0 || !symmetries->complete)
        return PYR_OK;
    if (run->symmetries != symmetries->count)
        return PYR_FAIL(error, PYR_DAMAGED, "it has %zu symmetries, not %zu", symmetries->count,
                        run->symmetries);
    for (size_t depth = 0; depth <= run->depth; depth++)
        if (run->up_to_symmetry[depth] != 0 && !has_possible_count(run, depth))
            return PYR_FAIL(error, PYR_DAMAGED, "its layer %zu has a wrong count up to symmetry",
                            depth);
    return PYR_OK;
}

/* An upper bound cannot be proven again here, and is held to all that is proven from below. A
 * quotient's has a witness among the positions. */
static pyr_status check_bounds(const pyr_contents *contents, pyr_error *error) {
    const pyr_analysis *analysis = &contents->analysis;
    size_t needed = contents->run.depth;
    size_t counted = 0;
    for (size_t i = 0; i < contents->positions.list.count; i++)
        needed = PYR_MAX(needed, pyr_contents_position(contents, i)->depth);
    PYR_TRY(pyr_analysis_counting_bound(&counted, analysis, error));
    for (size_t i = 0; i < contents->bounds.count; i++) {
        const pyr_stored_bound *bound = pyr_list_at(&contents->bounds, i);
        if (bound->method == PYR_BY_COUNTING && analysis->counted && bound->depth > counted)
            return PYR_FAIL(error, PYR_DAMAGED, "its counting bound is too high");
        if (bound->method == PYR_BY_QUOTIENT && bound->depth > needed)
            return PYR_FAIL(error, PYR_DAMAGED, "the bound from its quotient has no witness");
        if (pyr_is_upper(bound) && bound->depth < PYR_MAX(needed, counted))
            return PYR_FAIL(error, PYR_DAMAGED, "its upper bound is below a lower one");
    }
    return PYR_OK;
}

pyr_status pyr_verify_run(pyr_verdict *verdict, pyr_store *store, const char *name,
                          const pyr_verification *wanted, const pyr_resources *resources,
                          pyr_error *error) {
    PYR_SCOPED(verifier) self = {.verdict = verdict, .wanted = wanted, .resources = resources};
    *verdict = (pyr_verdict){.run = name};
    pyr_contents *contents = &self.contents;
    const pyr_analysis *analysis = &contents->analysis;
    const pyr_run *run = &contents->run;
    PYR_TRY(pyr_contents_read(contents, store, name, error));
    PYR_TRY(pyr_contents_analyse(contents, &self.resources->hooks, error));
    self.verdict->layers = run->depth + 1;
    for (size_t i = 0; i < contents->positions.list.count; i++) {
        const pyr_instance *position = pyr_contents_position(contents, i);
        self.verdict->positions += position->role != PYR_OPEN;
        self.verdict->solutions += position->role != PYR_OPEN && position->solution != NULL;
    }

    if (analysis->counted)
        PYR_TRY(check_counts(&self, error));
    PYR_TRY(check_bounds(contents, error));
    if (run->has_table)
        PYR_TRY(check_table(&self, error));
    else if (self.wanted->samples > 0)
        PYR_TRY(recount(&self, error));
    PYR_TRY(check_symmetries(run, analysis->symmetries, error));
    PYR_TRY(check_positions(contents, run->has_table ? &self.resident.table : NULL, self.resources,
                            error));
    return pyr_proofs_check(store, run->id, error);
}

static pyr_status verify_runs(pyr_handle *handle, pyr_strings names, const pyr_verification *wanted,
                              pyr_error *error) {
    size_t faults = 0;
    for (size_t i = 0; i < names.count; i++) {
        pyr_verdict verdict;
        pyr_error fault;
        const pyr_status status = pyr_verify_run(&verdict, handle->store, names.items[i], wanted,
                                                 &handle->resources, &fault);
        if (status != PYR_OK && status != PYR_DAMAGED)
            return PYR_FAIL(error, status, "%s", fault.message);
        if (status == PYR_DAMAGED) {
            verdict.fault = fault.message;
            faults++;
        }
        if (wanted->visit != NULL)
            PYR_TRY(wanted->visit(wanted->context, &verdict, error));
    }
    if (faults > 0)
        return PYR_FAIL(error, PYR_DAMAGED, "%s has %zu damaged run%s", handle->database, faults,
                        faults == 1 ? "" : "s");
    return PYR_OK;
}

pyr_status pyr_db_verify(pyr_handle *handle, const pyr_verification *verification,
                         pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    pyr_handle_drop_tables(handle);
    if (verification->runs.count > 0)
        return verify_runs(handle, verification->runs, verification, error);
    pyr_strings names = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TRY(pyr_run_names(&names, &pool, handle->store, false, error));
    PYR_TRY(verify_runs(handle, names, verification, error));
    return pyr_schema_check(handle->store, error);
}
