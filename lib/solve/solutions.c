/* Listing and counting the solutions that a search has found. Each follows a route to the goal's
 * table, and then a way down through it. */
#include "solve/search.h"
#include "solve/solver.h"

typedef struct lister {
    pyr_solver *solver;
    size_t length;
    const pyr_path_visitor *visitor;
} lister;

static pyr_status replay(void *context, bool *more, const pyr_step *path, size_t length,
                         pyr_error *error) {
    const lister *self = context;
    const pyr_solver *solver = self->solver;
    const bool works =
        pyr_problem_is_solved_by(solver->analysis->problem, solver->position, path, length);
    if (!works && solver->goal.engine == NULL && !solver->has_only_best)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: its answer fails when replayed");
    if (!works)
        return PYR_FAIL(error, PYR_INTERNAL, "a solution fails when replayed");
    return self->visitor->visit(self->visitor->context, more, path, length, error);
}

/* The route is at the start of the solver's path. */
static pyr_status list_ways_down(void *context, bool *more, const pyr_step *route, size_t length,
                                 pyr_error *error) {
    const lister *self = context;
    pyr_solver *solver = self->solver;
    pyr_colour state[PYR_MAX_POINTS];
    pyr_problem_follow(state, solver->analysis->problem, solver->position, route, length);
    return pyr_descent_list(more, &solver->goal.descent, state, self->length - length,
                            solver->path.items, length,
                            &(pyr_path_visitor){.visit = replay, .context = context}, error);
}

static pyr_status list_by_routes(lister self, const pyr_routes *routes, pyr_error *error) {
    PYR_TRY(pyr_list_reserve(&self.solver->path, self.length, error));
    return pyr_routes_list(routes, self.solver->path.items,
                           &(pyr_path_visitor){.visit = list_ways_down, .context = &self}, error);
}

static pyr_status list_best(lister self, pyr_error *error) {
    bool more = true;
    return replay(&self, &more, self.solver->best.steps.items, self.solver->best.length, error);
}

pyr_status pyr_solver_list(pyr_solver *solver, const pyr_path_visitor *visitor, pyr_error *error) {
    const lister self = {.solver = solver, .length = solver->answer.length, .visitor = visitor};
    return solver->has_only_best ? list_best(self, error)
                                 : list_by_routes(self, &solver->routes, error);
}

static pyr_status keep_first(void *context, bool *more, const pyr_step *path, size_t length,
                             pyr_error *error) {
    pyr_list *steps = context;
    *more = false;
    PYR_TRY(pyr_list_reserve(steps, length, error)); /* so that a failure leaves it as it was */
    steps->count = 0;
    return pyr_list_append(steps, path, length, error);
}

pyr_status pyr_solver_first(pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    return pyr_solver_list(solver, &(pyr_path_visitor){keep_first, steps}, error);
}

pyr_status pyr_first_by_routes(pyr_list *steps, pyr_solver *solver, const pyr_routes *routes,
                               size_t length, pyr_error *error) {
    return list_by_routes((lister){solver, length, &(pyr_path_visitor){keep_first, steps}}, routes,
                          error);
}

pyr_status pyr_solver_best(pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    return list_best((lister){.solver = solver, .visitor = &(pyr_path_visitor){keep_first, steps}},
                     error);
}

static pyr_status count_ways_down(void *context, mpz_t total, const pyr_step *route,
                                  pyr_error *error) {
    pyr_solver *solver = context;
    const size_t length = pyr_routes_length(&solver->routes);
    pyr_colour state[PYR_MAX_POINTS];
    pyr_problem_follow(state, solver->analysis->problem, solver->position, route, length);
    return pyr_goal_count_paths(total, &solver->goal, state, solver->answer.length - length, error);
}

pyr_status pyr_solver_count(mpz_t count, pyr_solver *solver, pyr_error *error) {
    mpz_set_ui(count, 0);
    PYR_TRY(pyr_list_reserve(&solver->path, solver->answer.length, error));
    return pyr_routes_weigh(count, &solver->routes, solver->path.items, count_ways_down, solver,
                            error);
}
