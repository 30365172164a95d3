/* Listing and counting the solutions that a search has found. Each is a hit, which leads to the
 * table, and then a way down through it. */
#include "solve/solver_parts.h"

static size_t meetings(const pyr_solver *self) {
    return self->answer.search.searched > 0 ? self->hits.count : 1;
}

/* Follows one of the paths out to the table, and leaves it at the start of `path`. */
static pyr_status go_to_meeting(pyr_colour *state, pyr_solver *self, size_t meeting,
                                pyr_error *error) {
    PYR_TRY(pyr_list_reserve(&self->path, self->answer.length, error));
    if (self->answer.search.searched > 0)
        pyr_copy(self->path.items, pyr_list_at(&self->hits, meeting), self->answer.search.searched);
    pyr_problem_follow(state, self->analysis->problem, self->position, self->path.items,
                       self->answer.search.searched);
    return PYR_OK;
}

typedef struct replaying {
    const pyr_solver *solver;
    const pyr_path_visitor *visitor;
} replaying;

static pyr_status replay(void *context, bool *more, const pyr_step *path, size_t length,
                         pyr_error *error) {
    const replaying *self = context;
    const pyr_solver *solver = self->solver;
    const bool works =
        pyr_problem_is_solved_by(solver->analysis->problem, solver->position, path, length);
    if (!works && solver->answer.search.from_store)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: its answer fails when replayed");
    if (!works)
        return PYR_FAIL(error, PYR_INTERNAL, "a solution fails when replayed");
    return self->visitor->visit(self->visitor->context, more, path, length, error);
}

pyr_status pyr_solver_list(pyr_solver *solver, const pyr_path_visitor *visitor, pyr_error *error) {
    const pyr_answer *answer = &solver->answer;
    replaying context = {.solver = solver, .visitor = visitor};
    pyr_colour state[PYR_MAX_POINTS];
    bool more = true;
    if (solver->has_only_best)
        return replay(&context, &more, solver->best.steps.items, answer->length, error);
    for (size_t meeting = 0; more && meeting < meetings(solver); meeting++) {
        PYR_TRY(go_to_meeting(state, solver, meeting, error));
        PYR_TRY(pyr_descent_list(&more, &solver->goal.descent, state,
                                 answer->length - answer->search.searched, solver->path.items,
                                 answer->search.searched,
                                 &(pyr_path_visitor){.visit = replay, .context = &context}, error));
    }
    return PYR_OK;
}

static pyr_status keep_first(void *context, bool *more, const pyr_step *path, size_t length,
                             pyr_error *error) {
    *more = false;
    return pyr_list_append(context, path, length, error);
}

pyr_status pyr_solver_first(pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    steps->count = 0;
    return pyr_solver_list(solver, &(pyr_path_visitor){.visit = keep_first, .context = steps},
                           error);
}

pyr_status pyr_solver_best(pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    replaying context = {.solver = solver,
                         .visitor = &(pyr_path_visitor){.visit = keep_first, .context = steps}};
    bool more = true;
    steps->count = 0;
    return replay(&context, &more, solver->best.steps.items, solver->best.length, error);
}

pyr_status pyr_solver_count(mpz_t count, pyr_solver *solver, pyr_error *error) {
    const pyr_answer *answer = &solver->answer;
    pyr_colour state[PYR_MAX_POINTS];
    mpz_set_ui(count, 0);
    for (size_t meeting = 0; meeting < meetings(solver); meeting++) {
        PYR_TRY(go_to_meeting(state, solver, meeting, error));
        PYR_TRY(pyr_goal_count_paths(count, &solver->goal, state,
                                     answer->length - answer->search.searched,
                                     pyr_bytes_for_orbits(solver), error));
    }
    return PYR_OK;
}
