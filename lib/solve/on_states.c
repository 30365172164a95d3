/* When all shorter lengths are ruled out, a solution of length L must pass through the last layer
 * of a table of depth t after exactly L - t moves, so one sweep settles L. Before each sweep that
 * table is deepened for as long as that is cheaper than sweeping would be. */
#include "base/machine.h"
#include "solve/search.h"
#include "solve/states/sweep.h"

static const pyr_guide NO_GUIDE = {0};
static const pyr_pruning NO_PRUNING = {0};

pyr_workload pyr_workload_of(const pyr_solver *solver, size_t length) {
    return (pyr_workload){
        .branching = solver->query.every ? solver->branching.every : solver->branching.first,
        .outlook = &solver->outlook,
        .pruning = solver->guide.count > 0 ? &solver->choice.pruning : &NO_PRUNING,
        .starts = solver->guide.count > 0 ? solver->correction : 1,
        .length = length,
        .memory = (double)pyr_memory_for_layers(solver)};
}

static pyr_sweep_size size_of(const pyr_solver *self, const pyr_workload *workload) {
    return pyr_foresee_sweep(workload, self->goal.table->depth);
}

/* Brings the goal's table to the depth that suits a sweep, which may be its whole length. */
static pyr_status prepare_table(pyr_solver *self, const pyr_workload *workload, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    PYR_TRY(pyr_goal_leave_slow_table(goal, size_of(self, workload).probes, error));
    while (pyr_goal_forecast(goal, workload).grows) {
        PYR_TRY(pyr_charge_search(self, pyr_goal_growth_cost(goal), error));
        PYR_TRY(pyr_goal_grow(goal, error));
    }
    return PYR_OK;
}

/* With openings, which may be NULL, the workload is that of the moves after them. */
static pyr_status sweep(bool *found, pyr_solver *self, const pyr_workload *workload,
                        const pyr_list *openings, pyr_error *error) {
    pyr_search_info *search = &self->answer.search;
    const pyr_sweep_size size = size_of(self, workload);
    PYR_TRY(pyr_charge_search(self, pyr_goal_sweep_cost(&self->goal, size), error));
    PYR_TRY(pyr_goal_prepare_sweep(&self->goal, size.probes, error));
    pyr_sweep request = {.goal = &self->goal,
                         .guide = openings == NULL ? &self->guide : &NO_GUIDE,
                         .length = self->answer.length,
                         .every = self->query.every,
                         .memory = pyr_memory_for_layers(self),
                         .expected = size.children,
                         .best_length = pyr_best_length(self)};
    const double began = pyr_machine_seconds();
    const pyr_status status =
        pyr_sweep_run(found, &self->routes, &request, self->position, openings, error);
    search->probe_seconds += pyr_machine_seconds() - began;
    search->probes += atomic_load(&request.children);
    search->lookups = request.guide->count;
    if (status == PYR_OK && !*found && request.guide->count > 0)
        self->correction *= (double)(atomic_load(&request.children) + 1) / (size.children + 1);
    if (status != PYR_OK || !*found)
        pyr_routes_clear(&self->routes);
    return status;
}

pyr_status pyr_look_up_position(bool *found, pyr_solver *solver, pyr_error *error) {
    const pyr_table *table = solver->goal.table;
    pyr_answer *answer = &solver->answer;
    size_t depth = 0;
    PYR_TRY(pyr_reader_depth(&depth, &solver->goal.descent.reader, solver->position, answer->length,
                             error));
    *found = depth != PYR_NO_DEPTH;
    if (!*found && table->complete)
        return pyr_refuse_position(solver, "it is not in the complete table", error);
    answer->length = *found ? depth : PYR_MAX(answer->length, table->depth + 1);
    return PYR_OK;
}

pyr_status pyr_cost_on_states(double *cost, pyr_solver *solver, pyr_error *error) {
    const pyr_workload workload = pyr_workload_of(solver, solver->answer.length);
    PYR_TRY(pyr_goal_leave_slow_table(&solver->goal, size_of(solver, &workload).probes, error));
    *cost = pyr_goal_forecast(&solver->goal, &workload).cost;
    return PYR_OK;
}

pyr_status pyr_meet_on_states(bool *found, pyr_solver *solver, pyr_error *error) {
    const pyr_workload workload = pyr_workload_of(solver, solver->answer.length);
    solver->answer.search.method = PYR_ON_STATES;
    PYR_TRY(prepare_table(solver, &workload, error));
    if (solver->goal.table->depth >= workload.length || solver->goal.table->complete)
        return pyr_look_up_position(found, solver, error);
    if (pyr_pairs_paths(&solver->analysis->pairs, PYR_NEEDED,
                        workload.length - solver->goal.table->depth) == 0)
        return pyr_refuse_position(solver, "no shortest path is long enough to reach it", error);
    PYR_TRY(sweep(found, solver, &workload, NULL, error));
    if (!*found)
        solver->answer.length++;
    return PYR_OK;
}

pyr_status pyr_complete_openings(pyr_solver *solver, pyr_error *error) {
    const pyr_list *openings = &solver->openings;
    pyr_workload workload =
        pyr_workload_of(solver, solver->answer.length - openings->size / sizeof(pyr_step));
    bool found = false;
    workload.starts = (double)openings->count;
    workload.pruning = &NO_PRUNING;
    PYR_TRY(prepare_table(solver, &workload, error));
    if (solver->goal.table->depth >= workload.length) {
        PYR_TRY(pyr_routes_add_paths(&solver->routes, NULL, openings, error));
        return pyr_routes_trim(&solver->routes, error);
    }
    PYR_TRY(sweep(&found, solver, &workload, openings, error));
    if (found && solver->query.every)
        found = pyr_first_level(&solver->routes)->count == openings->count;
    return found ? PYR_OK : pyr_refuse_position(solver, "an opening leads nowhere", error);
}
