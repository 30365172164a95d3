/* Storing the solver's pruning tables, as ordinary runs. */
#include "api/handle.h"

enum {
    HARDEST_KEPT = 100
};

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
    job.hardest = HARDEST_KEPT;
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
