/* Opening a handle, and keeping its rules, its stored run and its analysis in step. */
#include "api/handle.h"

#include <libgen.h>
#include <stdlib.h>

#include "algebra/notation.h"
#include "base/machine.h"
#include "search/engine/communicator.h"
#include "store/positions.h"
#include "store/schema.h"

static const pyr_rules NO_RULES = {0};
static const uint64_t BYTES_WITHOUT_TABLES = PYR_MIB; /* about, for a problem and its analysis */

static void pass_on_report(void *context, const pyr_progress *progress) {
    pyr_handle *handle = context;
    if (handle->caller.report == NULL)
        return;
    (void)pthread_mutex_lock(&handle->caller_lock);
    handle->caller.report(handle->caller.context, progress);
    (void)pthread_mutex_unlock(&handle->caller_lock);
}

static void pass_on_notice(void *context, const char *message) {
    pyr_handle *handle = context;
    if (handle->caller.notice == NULL)
        return;
    (void)pthread_mutex_lock(&handle->caller_lock);
    handle->caller.notice(handle->caller.context, message);
    (void)pthread_mutex_unlock(&handle->caller_lock);
}

/* All long work asks this, so it is also the place to let go of a lock that has been kept. */
static bool caller_wants_stop(void *context) {
    const pyr_handle *handle = context;
    pyr_store_expire_read_lock(handle->store);
    return pyr_hooks_should_stop(&handle->caller);
}

static pyr_status allocate(pyr_handle **handle, const pyr_resources *resources, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*handle, &pool, 1, error);
    pyr_handle *self = *handle;
    *self = (pyr_handle){.resources = *resources,
                         .caller = resources->hooks,
                         .caller_lock = PTHREAD_MUTEX_INITIALIZER,
                         .position = pyr_list_of(sizeof(pyr_colour)),
                         .path = pyr_list_of(sizeof(pyr_step)),
                         .waiting = pyr_list_of(sizeof(pyr_waiting_position)),
                         .pool = pool};
    self->resources.hooks = (pyr_hooks){.report = pass_on_report,
                                        .notice = pass_on_notice,
                                        .should_stop = caller_wants_stop,
                                        .context = self};
    pyr_handle_seed(self, 1);
    return PYR_OK;
}

void pyr_handle_set_hooks(pyr_handle *handle, const pyr_hooks *hooks) {
    handle->caller = hooks != NULL ? *hooks : (pyr_hooks){0};
}

void pyr_handle_seed(pyr_handle *handle, uint64_t seed) {
    handle->random = pyr_random_stream(seed, 0);
}

/* ---- What the caller is given and lent ---- */

typedef struct owned_result {
    pyr_pool pool;
    max_align_t structure[];
} owned_result;

pyr_status pyr_hand_over(void *result, const void *structure, size_t size, pyr_pool *pool,
                         pyr_error *error) {
    owned_result *made = pyr_pool_take(pool, 1, sizeof *made + size, error);
    if (made == NULL)
        return PYR_NO_MEMORY;
    void *copy = memcpy(made->structure, structure, size);
    memcpy(result, &copy, sizeof copy);
    made->pool = *pool;
    *pool = (pyr_pool){0};
    return PYR_OK;
}

void pyr_free(void *structure) {
    if (structure != NULL)
        pyr_pool_clear((pyr_pool *)((char *)structure - offsetof(owned_result, structure)));
}

pyr_text *pyr_handle_fresh_text(pyr_handle *handle) {
    if (handle->text.failed)
        pyr_text_clear(&handle->text);
    pyr_text_reset(&handle->text);
    return &handle->text;
}

pyr_status pyr_handle_lend_text(const char **text, const pyr_handle *handle, pyr_error *error) {
    PYR_TRY(pyr_text_check(&handle->text, error));
    *text = pyr_text_string(&handle->text);
    return PYR_OK;
}

/* ---- The rules ---- */

void pyr_handle_end_listing(pyr_handle *handle) {
    pyr_lister_close(handle->lister);
    handle->lister = NULL;
}

void pyr_handle_drop_tables(pyr_handle *handle) {
    pyr_handle_end_listing(handle);
    pyr_solver_close(handle->solver);
    handle->solver = NULL;
    handle->has_first = false;
    handle->can_list = false;
}

/* Takes the problem over. NULL goes back to the handle's own. */
static void analyse_stored_problem(pyr_handle *handle, pyr_problem *stored) {
    pyr_handle_drop_tables(handle);
    pyr_analysis_clear(&handle->analysis);
    pyr_problem_close(handle->stored_problem);
    handle->stored_problem = stored;
    pyr_analysis_init(&handle->analysis, stored != NULL ? stored : handle->problem,
                      &handle->resources.hooks);
    handle->analysis.group_bytes = pyr_room_for_input(&handle->resources) / 2;
}

/* Takes both over. The problem is NULL only when the handle is being closed. */
static void replace_problem(pyr_handle *handle, pyr_problem *problem,
                            const pyr_description *description) {
    pyr_problem *old = handle->problem;
    handle->problem = problem;
    analyse_stored_problem(handle, NULL);
    pyr_run_clear(&handle->run);
    pyr_checkpoint_file_clear(&handle->checkpoint_file);
    handle->has_read_run = false;
    handle->is_as_stored = false;
    pyr_description_clear(&handle->description);
    handle->description = *description;
    pyr_problem_close(old);
}

static pyr_status take_problem(pyr_handle *handle, pyr_problem *problem, pyr_error *error) {
    pyr_description description;
    const pyr_status status = pyr_description_init(&description, problem, error);
    if (status != PYR_OK) {
        pyr_description_clear(&description);
        pyr_problem_close(problem);
        return status;
    }
    replace_problem(handle, problem, &description);
    return PYR_OK;
}

static pyr_status open_store(pyr_handle *handle, pyr_if_absent if_absent, pyr_error *error) {
    if (handle->store != NULL || (handle->database == NULL && if_absent == PYR_OPTIONAL))
        return PYR_OK;
    if (handle->database == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "that needs a database, and none was given");
    return pyr_store_open(&handle->store, handle->database, if_absent, &handle->resources.hooks,
                          error);
}

pyr_status pyr_handle_open_store(pyr_handle *handle, pyr_if_absent if_absent, pyr_error *error) {
    if (handle->reads_only)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a handle on a connection only reads runs");
    return open_store(handle, if_absent, error);
}

static bool changes_nothing(const pyr_rules *changes) {
    return memcmp(changes, &NO_RULES, sizeof NO_RULES) == 0;
}

static bool has_just(const pyr_handle *handle, const pyr_run *run) {
    return handle->is_as_stored && handle->has_read_run && handle->stored_problem == NULL &&
           handle->run.id == run->id && handle->run.checksum == run->checksum;
}

static pyr_status turn_to_run(pyr_handle *handle, const char *given, const pyr_rules *changes,
                              pyr_error *error) {
    if (changes->puzzle != NULL || changes->source != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give --puzzle or --run, but not both");
    PYR_TRY(open_store(handle, PYR_REQUIRED, error));
    const char *name = NULL;
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_SCOPED(pyr_run) run = {0};
    PYR_TRY(pyr_name_meant(&name, &pool, handle->store, given, error));
    PYR_TRY(pyr_run_named(&run, handle->store, name, error));
    pyr_problem *problem = NULL;
    const bool is_as_stored = changes_nothing(changes);
    if (is_as_stored && has_just(handle, &run))
        return PYR_OK;
    PYR_TRY(pyr_run_restore(&problem, &run, changes, error));
    PYR_TRY(take_problem(handle, problem, error));
    handle->is_as_stored = is_as_stored;
    return PYR_OK;
}

pyr_status pyr_handle_set_rules(pyr_handle *handle, const pyr_rules *rules, const char *run,
                                pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    pyr_problem *problem = NULL;
    if (rules == NULL)
        rules = &NO_RULES;
    if (run != NULL) {
        PYR_TRY(turn_to_run(handle, run, rules, error));
    } else {
        PYR_TRY(pyr_catalogue_problem(&problem, rules, &handle->resources, error));
        PYR_TRY(take_problem(handle, problem, error));
    }
    handle->repaint_given =
        rules->repaint != NULL || (run != NULL && handle->description.rules.repaint != NULL);
    handle->metric_given = rules->metric != NULL;
    return PYR_OK;
}

pyr_status pyr_handle_vary(pyr_handle *handle, const pyr_point *repaint, const char *metric,
                           pyr_error *error) {
    pyr_rules changes = {.metric = metric};
    pyr_problem *problem = NULL;
    if (handle->problem->puzzle.repaint != NULL) {
        pyr_perm_write_list(pyr_handle_fresh_text(handle), repaint, PYR_TRIANGLES);
        PYR_TRY(pyr_handle_lend_text(&changes.repaint, handle, error));
    }
    PYR_TRY(pyr_problem_vary(&problem, handle->problem, &changes, error));
    return take_problem(handle, problem, error);
}

pyr_memory_use pyr_handle_memory(const pyr_handle *handle) {
    return (pyr_memory_use){.allowed = handle->resources.memory,
                            .held = BYTES_WITHOUT_TABLES + pyr_solver_bytes(handle->solver)};
}

/* ---- Deep positions ---- */

/* Those of one run are stored together. */
static pyr_status write_waiting(const pyr_handle *handle, pyr_error *error) {
    const pyr_waiting_position *waiting = handle->waiting.items;
    PYR_SCOPED(pyr_list) same_run = pyr_list_of(sizeof(pyr_instance));
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, handle->store, error));
    for (size_t i = 0; i < handle->waiting.count; i++) {
        const char *definition = waiting[i].definition;
        PYR_TRY(pyr_list_append(&same_run, &waiting[i].position, 1, error));
        if (i + 1 < handle->waiting.count && strcmp(waiting[i + 1].definition, definition) == 0)
            continue;
        PYR_TRY(
            pyr_store_positions(handle->store, definition, same_run.items, same_run.count, error));
        same_run.count = 0;
    }
    return pyr_commit(&transaction, error);
}

static void drop_waiting(pyr_handle *handle) {
    pyr_list_clear(&handle->waiting);
    pyr_pool_clear(&handle->waiting_texts);
}

pyr_status pyr_handle_store_waiting(pyr_handle *handle, pyr_error *error) {
    if (handle->waiting.count > 0) {
        const double usual = pyr_store_set_patience(handle->store, PYR_PATIENCE_FOR_POSITIONS);
        const pyr_status status = write_waiting(handle, error);
        (void)pyr_store_set_patience(handle->store, usual);
        PYR_TRY(status);
    }
    drop_waiting(handle);
    return PYR_OK;
}

pyr_status pyr_handle_flush(pyr_handle *handle, pyr_error *error) {
    const pyr_status status = pyr_handle_store_waiting(handle, PYR_OR_IGNORED(error));
    drop_waiting(handle);
    return status;
}

/* ---- Opening and closing ---- */

static pyr_status borrow_connection(pyr_handle *handle, const pyr_options *options,
                                    pyr_error *error) {
    if (options->database != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give a database or a connection, but not both");
    handle->reads_only = true;
    return pyr_store_borrow(&handle->store, options->connection, error);
}

static pyr_status keep_paths(pyr_handle *handle, const pyr_options *options, pyr_error *error) {
    if (options->database != NULL) {
        const char *copy = NULL;
        if (*options->database == '\0')
            return PYR_FAIL(error, PYR_BAD_INPUT, "--db needs the name of a file");
        PYR_TRY(pyr_pool_copy(&handle->database, &handle->pool, options->database, error));
        PYR_TRY(pyr_pool_copy(&copy, &handle->pool, options->database, error));
        PYR_TRY(pyr_pool_copy(&handle->folder, &handle->pool, dirname((char *)copy), error));
    }
    handle->resources.scratch = handle->folder;
    if (options->scratch == NULL)
        return PYR_OK;
    return pyr_pool_copy(&handle->resources.scratch, &handle->pool, options->scratch, error);
}

static pyr_status close_on_failure(pyr_handle **handle, pyr_status status) {
    if (status != PYR_OK) {
        pyr_close(*handle);
        *handle = NULL;
    }
    return status;
}

/* The ranks on one machine share its cores and its memory. */
static pyr_status choose_resources(pyr_resources *resources, const pyr_options *options,
                                   pyr_error *error) {
    const size_t ranks = pyr_rank_count(options->communicator);
    const size_t sharers = ranks > 1 ? options->communicator->local_ranks : 1;
    if (options->threads > PYR_MAX_THREADS)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the limit is %d threads", PYR_MAX_THREADS);
    if (ranks > PYR_MAX_RANKS)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the limit is %d ranks; use threads within each",
                        PYR_MAX_RANKS);
    *resources = (pyr_resources){.threads = options->threads,
                                 .memory = options->memory,
                                 .hooks = options->hooks,
                                 .communicator = ranks > 1 ? options->communicator : NULL};
    if (resources->threads == 0)
        resources->threads = pyr_machine_threads(sharers);
    if (resources->memory == 0)
        PYR_TRY(pyr_usual_memory(&resources->memory, sharers, error));
    if (options->kernel != NULL)
        return pyr_kernel_choose(&resources->kernel, options->kernel, error);
    const pyr_status status =
        pyr_kernel_choose(&resources->kernel, getenv("PYRAMID_KERNEL"), error);
    return pyr_blame(status, error, "PYRAMID_KERNEL");
}

pyr_status pyr_open(pyr_handle **handle, const pyr_rules *rules, const pyr_options *options,
                    pyr_error *error) {
    static const pyr_options defaults = {0};
    error = PYR_OR_IGNORED(error);
    *handle = NULL;
    if (options == NULL)
        options = &defaults;
    pyr_resources resources;
    PYR_TRY(choose_resources(&resources, options, error));

    PYR_TRY(allocate(handle, &resources, error));
    pyr_status status = keep_paths(*handle, options, error);
    if (status == PYR_OK && options->connection != NULL)
        status = borrow_connection(*handle, options, error);
    if (status == PYR_OK)
        status = pyr_handle_set_rules(*handle, rules, options->run, error);
    return close_on_failure(handle, status);
}

pyr_status pyr_handle_adopt(pyr_handle **handle, pyr_problem *problem,
                            const pyr_resources *resources, pyr_error *error) {
    const pyr_status status = allocate(handle, resources, error);
    if (status != PYR_OK) {
        pyr_problem_close(problem);
        return status;
    }
    return close_on_failure(handle, take_problem(*handle, problem, error));
}

void pyr_close(pyr_handle *handle) {
    if (handle == NULL)
        return;
    (void)pyr_handle_flush(handle, NULL);
    replace_problem(handle, NULL, &(pyr_description){0});
    pyr_store_close(handle->store);
    pyr_list_clear(&handle->position);
    pyr_list_clear(&handle->path);
    pyr_text_clear(&handle->text);
    pyr_pool_clear(&handle->pool);
}

/* ---- The stored run ---- */

static pyr_status have_same_model(bool *same, const pyr_problem *a, const pyr_problem *b,
                                  pyr_error *error) {
    PYR_SCOPED(pyr_text) one = {0};
    PYR_SCOPED(pyr_text) other = {0};
    pyr_model_write(&one, &a->puzzle);
    pyr_model_write(&other, &b->puzzle);
    *same = strcmp(pyr_text_string(&one), pyr_text_string(&other)) == 0;
    return pyr_text_check(one.failed ? &one : &other, error);
}

static pyr_status match_colours(pyr_handle *handle, const pyr_problem *stored, pyr_error *error) {
    if (handle->stored_colours == NULL)
        PYR_TAKE(handle->stored_colours, &handle->pool, PYR_MAX_POINTS, error);
    if (!pyr_problem_match_colours(handle->stored_colours, handle->problem, stored))
        return PYR_FAIL(error, PYR_INCOMPATIBLE,
                        "run %s is written like these rules, but has other colours; use --run, or "
                        "another database",
                        handle->run.name);
    return PYR_OK;
}

/* Makes sure that the problem which is analysed is one that the run's table can be read with. */
static pyr_status match_run(pyr_handle *handle, pyr_error *error) {
    const pyr_rules *theirs = &handle->run.problem.rules;
    const pyr_puzzle *ours = &handle->problem->puzzle;
    const bool same_built_in = handle->run.id != 0 && theirs->source == NULL &&
                               ours->source == NULL && strcmp(theirs->puzzle, ours->name) == 0 &&
                               theirs->solved == NULL && ours->solved_rule == NULL;
    if (handle->run.id == 0 || same_built_in) {
        if (handle->stored_problem != NULL)
            analyse_stored_problem(handle, NULL);
        return PYR_OK;
    }
    PYR_OWNED(pyr_problem) *stored = NULL;
    bool same = false;
    PYR_TRY(pyr_run_restore(&stored, &handle->run, NULL, error));
    PYR_TRY(have_same_model(&same, stored, handle->analysis.problem, error));
    if (same)
        return PYR_OK;
    PYR_TRY(match_colours(handle, stored, error));
    analyse_stored_problem(handle, stored);
    stored = NULL;
    return PYR_OK;
}

static pyr_status use_run(pyr_handle *handle, pyr_error *error) {
    PYR_TRY(match_run(handle, error));
    if (!handle->run.has_table)
        return PYR_OK;
    PYR_TRY(pyr_analyse_moves(&handle->analysis, error));
    return pyr_run_open_table(&handle->run, &handle->analysis.codec, error);
}

pyr_status pyr_handle_read_run(pyr_handle *handle, pyr_error *error) {
    pyr_run fresh;
    PYR_TRY(open_store(handle, PYR_OPTIONAL, error));
    pyr_status status =
        pyr_run_defined_as(&fresh, handle->store, handle->description.definition, error);
    const pyr_run *old = &handle->run;
    const bool unchanged = status == PYR_OK && handle->has_read_run && fresh.id == old->id &&
                           fresh.checksum == old->checksum &&
                           (fresh.id == 0 || strcmp(fresh.name, old->name) == 0);
    if (status != PYR_OK || unchanged) {
        pyr_run_clear(&fresh);
        return status;
    }
    pyr_handle_end_listing(handle);
    if (old->has_table || fresh.has_table)
        pyr_handle_drop_tables(handle);
    pyr_run_clear(&handle->run);
    handle->run = fresh;
    status = use_run(handle, error);
    handle->has_read_run = status == PYR_OK;
    return status;
}

pyr_status pyr_handle_know_run(pyr_handle *handle, pyr_error *error) {
    return handle->has_read_run ? PYR_OK : pyr_handle_read_run(handle, error);
}

pyr_status pyr_handle_require_run(pyr_handle *handle, pyr_error *error) {
    PYR_TRY(pyr_handle_open_store(handle, PYR_OPTIONAL, error));
    PYR_TRY(pyr_handle_read_run(handle, error));
    if (handle->run.id == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "no run is stored for these rules");
    return PYR_OK;
}

void pyr_handle_translate(pyr_colour *translated, const pyr_handle *handle,
                          const pyr_colour *colouring) {
    if (handle->stored_problem != NULL)
        pyr_pull(translated, handle->stored_colours, colouring, handle->problem->stickers);
    else
        pyr_copy(translated, colouring, handle->problem->stickers);
}

pyr_status pyr_handle_run(pyr_run_info *info, pyr_handle *handle, pyr_error *error) {
    const pyr_run *run = &handle->run;
    *info = (pyr_run_info){0};
    PYR_TRY(pyr_handle_read_run(handle, PYR_OR_IGNORED(error)));
    *info = (pyr_run_info){.name = run->name,
                           .depth = run->depth,
                           .layers = run->layers,
                           .complete = run->complete,
                           .has_table = run->has_table,
                           .table_depth = run->table.depth,
                           .symmetries = run->symmetries,
                           .up_to_symmetry = run->up_to_symmetry,
                           .taken_from = run->taken_from};
    return PYR_OK;
}
