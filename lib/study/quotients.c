/* Quotients as stored runs: those that the solver would choose, and the bounds that any give. */
#include "api/handle.h"
#include "puzzle/colouring.h"
#include "solve/quotients/lift.h"
#include "study/related.h"
#include "study/study.h"

/* ---- Storing the solver's pruning tables ---- */

static pyr_status keep_rule(const char **kept, pyr_pool *pool, const char *rule, pyr_error *error) {
    return rule != NULL ? pyr_pool_copy(kept, pool, rule, error) : PYR_OK;
}

static pyr_status describe(pyr_quotient_info *info, pyr_pool *pool, pyr_handle *handle,
                           pyr_error *error) {
    const pyr_rules *rules = &handle->description.rules;
    pyr_run_info run;
    double moves = 0;
    PYR_TRY(pyr_handle_run(&run, handle, error));
    if (!run.complete)
        return PYR_FAIL(error, PYR_BUSY, "a run has been removed meanwhile");
    *info = (pyr_quotient_info){.depth = run.depth, .rules.goal = rules->goal};
    for (size_t depth = 0; depth <= run.depth; depth++) {
        info->classes += run.layers[depth];
        moves += (double)depth * (double)run.layers[depth];
    }
    info->mean_depth = moves / (double)info->classes;
    PYR_TRY(keep_rule(&info->rules.solved, pool, rules->solved, error));
    PYR_TRY(keep_rule(&info->rules.omit, pool, rules->omit, error));
    return pyr_pool_copy(&info->run, pool, run.name, error);
}

/* The quotient gets a handle of its own, on the same database. */
static pyr_status store(pyr_quotient_info *info, pyr_pool *pool, const pyr_handle *whole,
                        const pyr_problem *quotient, const char *command, pyr_error *error) {
    const pyr_options options = {.database = whole->database,
                                 .threads = whole->resources.threads,
                                 .memory = whole->resources.memory,
                                 .scratch = whole->resources.scratch,
                                 .kernel = whole->resources.kernel->name,
                                 .hooks = whole->resources.hooks};
    pyr_job job = pyr_quotient_job();
    PYR_SCOPED(pyr_description) description = {0};
    PYR_OWNED(pyr_handle) *handle = NULL;
    job.command = command;
    PYR_TRY(pyr_description_init(&description, quotient, error));
    PYR_TRY(pyr_open(&handle, &description.rules, &options, error));
    PYR_TRY(pyr_handle_enumerate(handle, &job, error));
    return describe(info, pool, handle, error);
}

pyr_status pyr_handle_store_quotients(pyr_quotients **quotients, pyr_handle *handle,
                                      const char *command, pyr_error *error) {
    const pyr_shelf shelf = pyr_handle_shelf(handle);
    const pyr_choice *choice = NULL;
    PYR_OWNED(pyr_solver) *solver = NULL;
    PYR_SCOPED(pyr_pool) pool = {0};
    pyr_quotient_info *items = NULL;
    error = PYR_OR_IGNORED(error);
    *quotients = NULL;
    PYR_TRY(pyr_handle_require_run(handle, error));
    pyr_handle_drop_tables(handle);
    PYR_TRY(pyr_solver_open(&solver, &handle->analysis, NULL, &shelf, &handle->resources, error));
    PYR_TRY(pyr_solver_choose(&choice, solver, error));
    PYR_TAKE(items, &pool, choice->quotients.count, error);
    pyr_quotients made = {.items = items};
    for (size_t i = 0; i < choice->quotients.count; i++) {
        const pyr_quotient *quotient = pyr_quotient_at(choice, i);
        if (quotient->stage == PYR_WANTED)
            PYR_TRY(store(&items[made.count++], &pool, handle, quotient->problem, command, error));
    }
    return pyr_hand_over(quotients, &made, sizeof made, &pool, error);
}

/* ---- Their greatest depths ---- */

/* A lift is as deep as its image, or deeper. */
static pyr_status store_witness(pyr_store *store, const pyr_contents *whole, const pyr_run *coarse,
                                const pyr_colour *lift, pyr_error *error) {
    const char *definition = whole->run.problem.definition;
    const pyr_stored_bound bound = {
        .method = PYR_BY_QUOTIENT, .depth = coarse->depth, .quotient = coarse->problem.definition};
    pyr_instance witness = {.role = PYR_OPEN, .depth = coarse->depth};
    pyr_colour normal[PYR_MAX_POINTS];
    PYR_SCOPED(pyr_pool) pool = {0};
    pyr_copy(normal, lift, whole->problem->stickers);
    pyr_problem_normalise(normal, whole->problem);
    PYR_TRY(pyr_keep_colouring(&witness.state, &pool, &whole->problem->puzzle, normal, error));
    PYR_TRY(pyr_store_positions(store, definition, &witness, 1, error));
    return pyr_store_bound(store, definition, &bound, error);
}

static pyr_status take_depth(pyr_store *store, const char *partial, const char *complete,
                             const pyr_hooks *hooks, pyr_error *error) {
    PYR_SCOPED(pyr_contents) whole = {0};
    PYR_SCOPED(pyr_run) coarse = {0};
    PYR_OWNED(pyr_quotient) *quotient = NULL;
    pyr_problem *problem = NULL;
    pyr_colour lift[PYR_MAX_POINTS];
    bool found = false;
    PYR_TRY(pyr_contents_read(&whole, store, partial, error));
    PYR_TRY(pyr_run_named(&coarse, store, complete, error));
    pyr_analysis_init(&whole.analysis, whole.problem, hooks);
    PYR_TRY(pyr_run_restore(&problem, &coarse, NULL, error));
    PYR_TRY(pyr_quotient_open(&quotient, problem, &whole.analysis, error));
    if (quotient == NULL)
        return PYR_OK;
    PYR_TRY(pyr_analysis_require_group(&whole.analysis, error));
    PYR_TRY(pyr_read_antipodes(quotient, store, coarse.id, error));
    for (size_t i = 0; i < PYR_MIN(quotient->antipodes.count, PYR_ANTIPODES_KEPT) && !found; i++)
        PYR_TRY(pyr_lift(&found, lift, quotient, &whole.analysis,
                         pyr_list_at(&quotient->antipodes, i), error));
    return found ? store_witness(store, &whole, &coarse, lift, error) : PYR_OK;
}

pyr_status pyr_share_quotient_depths(pyr_store *store, const char *definition,
                                     const pyr_hooks *hooks, pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    pyr_strings names = {0};
    PYR_TRY(pyr_runs_and_deeper_runs(&names, &pool, store, definition, error));
    for (size_t i = 0; i < names.count; i += 2) {
        const pyr_status status =
            take_depth(store, names.items[i], names.items[i + 1], hooks, error);
        if (status != PYR_GAVE_UP && !pyr_can_be_passed_over(status))
            PYR_TRY(status);
    }
    return PYR_OK;
}
