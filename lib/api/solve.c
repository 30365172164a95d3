/* Solving through a handle. */
#include "api/handle.h"
#include "puzzle/colouring.h"

enum {
    SMALL_PUZZLE = 10000000 /* classes */
};

/* Writes handle->path, and leaves its steps in the order that they are written. */
static pyr_status write_path(const char **moves, pyr_handle *handle, pyr_error *error) {
    const pyr_problem *problem = handle->analysis.problem;
    pyr_problem_write_path(pyr_handle_fresh_text(handle), problem, handle->path.items,
                           handle->path.count);
    if (problem->forward)
        pyr_reverse(handle->path.items, handle->path.count);
    return pyr_handle_lend_text(moves, handle, error);
}

static pyr_status write_first_solution(const char **moves, pyr_handle *handle, pyr_error *error) {
    pyr_store_hold_read_lock(handle->store);
    const pyr_status status = pyr_solver_first(&handle->path, handle->solver, error);
    pyr_store_release_read_lock(handle->store);
    PYR_TRY(status);
    return write_path(moves, handle, error);
}

/* The search has failed already, so a failure here only leaves it with nothing to show. */
static void rescue_best_solution(pyr_solution *solution, pyr_handle *handle) {
    pyr_error ignored;
    if (handle->answer.best_length > 0 &&
        pyr_solver_best(&handle->path, handle->solver, &ignored) == PYR_OK &&
        write_path(&solution->best_moves, handle, &ignored) == PYR_OK)
        solution->best_length = handle->answer.best_length;
}

static pyr_status open_solver(pyr_handle *handle, pyr_error *error) {
    const pyr_shelf shelf = pyr_handle_shelf(handle);
    if (handle->solver != NULL)
        return PYR_OK;
    return pyr_solver_open(&handle->solver, &handle->analysis, pyr_run_table(&handle->run), &shelf,
                           &handle->resources, error);
}

static pyr_status try_to_solve(pyr_solution *solution, pyr_handle *handle,
                               const pyr_colour *colouring, const pyr_query *query,
                               pyr_error *error) {
    const pyr_answer *answer = &handle->answer;
    *solution = (pyr_solution){0};
    handle->answer = (pyr_answer){0};
    pyr_handle_end_listing(handle); /* a search may need all the memory */
    PYR_TRY(pyr_handle_know_run(handle, error));
    PYR_TRY(pyr_list_reserve(&handle->position, handle->problem->stickers, error));
    pyr_handle_translate(handle->position.items, handle, colouring);

    pyr_store_hold_read_lock(handle->store);
    pyr_status status = open_solver(handle, error);
    if (status == PYR_OK)
        status =
            pyr_solver_solve(&handle->answer, handle->solver, handle->position.items, query, error);
    pyr_store_release_read_lock(handle->store);

    solution->length = status == PYR_OK || !answer->unproven ? answer->length : 0;
    solution->search = answer->search;
    solution->search.run = handle->run.name;
    solution->search.run_depth = handle->run.depth;
    if (status != PYR_OK)
        rescue_best_solution(solution, handle);
    if (status != PYR_OK && status != PYR_UNSOLVABLE && status != PYR_TOO_DEEP)
        pyr_handle_drop_tables(handle);
    if (status == PYR_BUSY)
        handle->has_read_run = false;
    return status;
}

pyr_status pyr_handle_solve_colouring(pyr_solution *solution, pyr_handle *handle,
                                      const pyr_colour *colouring, const pyr_query *query,
                                      pyr_error *error) {
    pyr_status status = try_to_solve(solution, handle, colouring, query, error);
    if (status == PYR_BUSY) /* another process has replaced the table, so try the new one */
        status = try_to_solve(solution, handle, colouring, query, error);
    solution->shortest = status == PYR_OK && !handle->answer.unproven;
    handle->has_first = solution->shortest && !query->length_only && query->enough == 0;
    handle->can_list = solution->shortest && query->every;
    if (status != PYR_OK || query->no_moves)
        return status;
    PYR_TRY(write_first_solution(&solution->moves, handle, error));
    solution->steps = handle->path.items;
    return PYR_OK;
}

static const pyr_query *or_any_length(const pyr_query *query) {
    static const pyr_query any_length = {.max_depth = PYR_ANY_DEPTH};
    return query != NULL ? query : &any_length;
}

pyr_status pyr_handle_solve(pyr_solution *solution, pyr_handle *handle, const char *state,
                            const pyr_query *query, pyr_error *error) {
    pyr_colour colouring[PYR_MAX_POINTS];
    error = PYR_OR_IGNORED(error);
    query = or_any_length(query);
    *solution = (pyr_solution){0};
    handle->has_first = false;
    handle->can_list = false;
    if (query->fast && query->every)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a fast query cannot ask for every solution");
    if (query->every && (query->length_only || query->enough > 0))
        return PYR_FAIL(error, PYR_BAD_INPUT, "a query cannot ask for every solution and for any");
    PYR_TRY(pyr_colouring_parse(colouring, state, &handle->problem->puzzle, error));
    return pyr_handle_solve_colouring(solution, handle, colouring, query, error);
}

pyr_status pyr_handle_depth(size_t *depth, pyr_handle *handle, const char *state,
                            const pyr_query *query, pyr_error *error) {
    pyr_query for_length = *or_any_length(query);
    pyr_solution solution;
    error = PYR_OR_IGNORED(error);
    *depth = 0;
    if (for_length.fast || for_length.enough > 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a fast query cannot give a depth");
    for_length.length_only = !for_length.every;
    for_length.no_moves = true;
    const pyr_status status = pyr_handle_solve(&solution, handle, state, &for_length, error);
    *depth = solution.length;
    return status;
}

pyr_status pyr_handle_look_up(size_t *depth, pyr_handle *handle, const char *state,
                              pyr_error *error) {
    static const pyr_query query = {.max_depth = PYR_ANY_DEPTH, .stored_only = true};
    return pyr_handle_depth(depth, handle, state, &query, error);
}

static pyr_status require_every(const pyr_handle *handle, pyr_error *error) {
    if (!handle->can_list)
        return PYR_FAIL(error, PYR_BAD_INPUT, "no state has been solved with `every`");
    return PYR_OK;
}

pyr_status pyr_handle_count_solutions(mpz_t count, pyr_handle *handle, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(require_every(handle, error));
    pyr_store_hold_read_lock(handle->store);
    const pyr_status status = pyr_solver_count(count, handle->solver, error);
    pyr_store_release_read_lock(handle->store);
    return status;
}

pyr_status pyr_handle_copy_solution(pyr_instance *position, pyr_pool *pool, pyr_handle *handle,
                                    pyr_error *error) {
    const char *moves = NULL;
    PYR_TRY(write_first_solution(&moves, handle, error));
    PYR_TRY(pyr_pool_copy(&position->solution, pool, moves, error));
    if (!handle->can_list)
        return PYR_OK;
    PYR_INTEGER(count);
    PYR_TRY(pyr_handle_count_solutions(count, handle, error));
    return pyr_keep_integer(&position->solutions, pool, count, error);
}

typedef struct lister {
    pyr_handle *handle;
    pyr_text_visitor *visit;
    void *context;
} lister;

static pyr_status write_solution(void *context, bool *more, const pyr_step *path, size_t length,
                                 pyr_error *error) {
    const lister *self = context;
    pyr_text *text = pyr_handle_fresh_text(self->handle);
    pyr_problem_write_path(text, self->handle->analysis.problem, path, length);
    PYR_TRY(pyr_text_check(text, error));
    *more = self->visit(self->context, pyr_text_string(text));
    return PYR_OK;
}

pyr_status pyr_handle_list_solutions(pyr_handle *handle, pyr_text_visitor *visit, void *context,
                                     pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    lister self = {.handle = handle, .visit = visit, .context = context};
    PYR_TRY(require_every(handle, error));
    if (handle->answer.search.from_store) {
        PYR_INTEGER(count); /* counting them first brings the table into memory, if they are many */
        PYR_TRY(pyr_handle_count_solutions(count, handle, error));
    }
    return pyr_solver_list(handle->solver,
                           &(pyr_path_visitor){.visit = write_solution, .context = &self}, error);
}

pyr_status pyr_handle_quick_depth(size_t *depth, pyr_handle *handle, double paths,
                                  pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_know_run(handle, error));
    PYR_TRY(pyr_analyse_moves(&handle->analysis, error));
    PYR_TRY(pyr_analyse_group(&handle->analysis, error));
    if (handle->analysis.total <= SMALL_PUZZLE)
        *depth = PYR_ANY_DEPTH;
    else
        *depth = PYR_MAX(pyr_pairs_depth_within(&handle->analysis.pairs, paths),
                         handle->run.table.depth);
    return PYR_OK;
}
