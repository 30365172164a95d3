/* When all shorter lengths are ruled out, a solution of length L must pass through the last layer
 * of a table of depth t after exactly L - t moves, so one sweep settles L. Before each sweep the
 * table is deepened for as long as that is cheaper than sweeping would be. */
#include "base/machine.h"
#include "solve/solver_parts.h"
#include "solve/states/sweep.h"

static pyr_worth least_worth(const pyr_solver *self) {
    return self->query.every ? PYR_REPEATED : PYR_NEEDED;
}

/* Of the sweeps from so many colourings, which are all `length` moves from the target. */
static double paths_to_table(const pyr_solver *self, size_t starts, size_t length) {
    const size_t depth = PYR_MIN(self->goal.table->depth, length);
    return (double)starts *
           pyr_pairs_paths(&self->analysis->pairs, least_worth(self), length - depth);
}

/* Brings the table to the depth that suits those sweeps, which may be that length. */
static pyr_status prepare_table(pyr_solver *self, size_t starts, size_t length, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    PYR_TRY(pyr_goal_leave_slow_table(goal, paths_to_table(self, starts, length), error));
    while (goal->table->depth < length &&
           pyr_goal_should_grow(goal, paths_to_table(self, starts, length))) {
        PYR_TRY(pyr_charge_search(self, pyr_goal_growth_cost(goal), error));
        PYR_TRY(pyr_goal_grow(goal, error));
    }
    return PYR_OK;
}

/* Adds to the hits those that begin with an opening, which may be empty. */
static pyr_status sweep_after(pyr_solver *self, const pyr_step *opening, size_t opening_length,
                              pyr_error *error) {
    pyr_goal *goal = &self->goal;
    pyr_answer *answer = &self->answer;
    pyr_colour start[PYR_MAX_POINTS];
    pyr_problem_follow(start, self->analysis->problem, self->position, opening, opening_length);
    const pyr_sweep request = {.resources = &goal->readers,
                               .pairs = &self->analysis->pairs,
                               .reader = &goal->descent.reader,
                               .circuit = &goal->circuit,
                               .filter = &goal->filter,
                               .fringe = &goal->fringe,
                               .start = start,
                               .length = answer->search.searched - opening_length,
                               .every = self->query.every,
                               .best_length = pyr_best_length(self)};
    pyr_list found = pyr_list_of(request.length * sizeof(pyr_step));
    const double began = pyr_machine_seconds();
    pyr_status status = pyr_sweep_run(&found, &answer->search.probes, &request, error);
    answer->search.probe_seconds += pyr_machine_seconds() - began;
    if (status == PYR_OK)
        status = pyr_list_reserve(&self->hits, found.count, error);
    for (size_t i = 0; status == PYR_OK && i < found.count; i++) {
        pyr_step *hit = pyr_list_at(&self->hits, self->hits.count++);
        pyr_copy(hit, opening, opening_length);
        pyr_copy(hit + opening_length, pyr_list_at(&found, i), request.length);
    }
    pyr_list_clear(&found);
    return status;
}

/* Gets ready for sweeps of so many paths in all, and empties the hits. */
static pyr_status prepare_sweeps(pyr_solver *self, double paths, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    pyr_answer *answer = &self->answer;
    PYR_TRY(pyr_charge_search(self, pyr_goal_sweep_cost(goal, paths), error));
    PYR_TRY(pyr_goal_prepare_sweep(goal, paths, error));
    answer->search.fringed = goal->fringe.words != NULL;
    answer->search.searched = answer->length - goal->table->depth;
    pyr_list_clear(&self->hits);
    self->hits = pyr_list_of(answer->search.searched * sizeof(pyr_step));
    return PYR_OK;
}

/* Raises the bound by one if there is no solution of its length. */
static pyr_status sweep(bool *found, pyr_solver *self, pyr_error *error) {
    const double paths = paths_to_table(self, 1, self->answer.length);
    if (paths == 0)
        return pyr_refuse_position(self, "no shortest path is long enough to reach it", error);
    PYR_TRY(prepare_sweeps(self, paths, error));
    PYR_TRY(sweep_after(self, &(pyr_step){0}, 0, error));
    *found = self->hits.count > 0;
    if (!*found)
        self->answer.length++;
    return PYR_OK;
}

pyr_status pyr_look_up_position(bool *found, pyr_solver *self, pyr_error *error) {
    const pyr_table *table = self->goal.table;
    pyr_answer *answer = &self->answer;
    size_t depth = 0;
    PYR_TRY(pyr_reader_depth(&depth, &self->goal.descent.reader, self->position, answer->length,
                             error));
    *found = depth != PYR_NO_DEPTH;
    if (!*found && table->complete)
        return pyr_refuse_position(self, "it is not in the complete table", error);
    answer->search.searched = 0;
    answer->length = *found ? depth : PYR_MAX(answer->length, table->depth + 1);
    return PYR_OK;
}

pyr_status pyr_meet_on_states(bool *found, pyr_solver *self, pyr_error *error) {
    self->answer.search.method = PYR_ON_STATES;
    PYR_TRY(prepare_table(self, 1, self->answer.length, error));
    if (self->goal.table->depth >= self->answer.length || self->goal.table->complete)
        return pyr_look_up_position(found, self, error);
    return sweep(found, self, error);
}

pyr_status pyr_cost_on_states(double *cost, pyr_solver *self, pyr_error *error) {
    const size_t length = self->answer.length;
    PYR_TRY(pyr_goal_leave_slow_table(&self->goal, paths_to_table(self, 1, length), error));
    *cost = pyr_goal_forecast(&self->goal, length, least_worth(self));
    return PYR_OK;
}

pyr_status pyr_complete_openings(pyr_solver *self, pyr_error *error) {
    const pyr_list *openings = &self->openings;
    const size_t length = openings->size / sizeof(pyr_step);
    const size_t rest = self->answer.length - length;
    PYR_TRY(prepare_table(self, openings->count, rest, error));
    if (self->goal.table->depth >= rest) {
        self->answer.search.searched = length;
        pyr_list_clear(&self->hits);
        self->hits = pyr_list_of(openings->size);
        return pyr_list_append(&self->hits, openings->items, openings->count, error);
    }
    PYR_TRY(prepare_sweeps(self, paths_to_table(self, openings->count, rest), error));
    for (size_t i = 0; i < openings->count; i++) {
        const size_t before = self->hits.count;
        PYR_TRY(sweep_after(self, pyr_list_at(openings, i), length, error));
        if (self->hits.count == before)
            return pyr_refuse_position(self, "an opening leads nowhere", error);
    }
    return PYR_OK;
}
