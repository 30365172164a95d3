/* Solving through a handle. */
#include "api/handle.h"
#include "puzzle/colouring.h"
#include "store/findings.h"

enum {
    SMALL_PUZZLE = 10000000 /* classes */
};

static pyr_status write_path(pyr_handle *handle, const pyr_step *path, size_t length,
                             pyr_error *error) {
    pyr_problem_write_path(pyr_handle_fresh_text(handle), handle->analysis.problem, path, length);
    return pyr_text_check(&handle->text, error);
}

/* The search has failed already, so a failure here only leaves it with nothing to show. */
static void rescue_best_solution(pyr_answer *answer, pyr_handle *handle) {
    pyr_error ignored;
    if (answer->best_length == 0 ||
        pyr_solver_best(&handle->path, handle->solver, &ignored) != PYR_OK ||
        write_path(handle, handle->path.items, handle->path.count, &ignored) != PYR_OK)
        answer->best_length = 0;
}

static pyr_status try_to_solve(pyr_answer *answer, pyr_handle *handle, const pyr_colour *colouring,
                               const pyr_query *query, pyr_error *error) {
    pyr_colour position[PYR_MAX_POINTS];
    *answer = (pyr_answer){0};
    pyr_handle_end_listing(handle); /* a search may need all the memory */
    PYR_TRY(pyr_handle_know_run(handle, error));
    pyr_handle_translate(position, handle, colouring);
    pyr_status status = PYR_OK;
    pyr_store_begin_burst(handle->store);
    if (handle->solver == NULL)
        status = pyr_solver_open(&handle->solver, &handle->analysis, pyr_run_table(&handle->run),
                                 &handle->resources, error);
    if (status == PYR_OK)
        status = pyr_solver_solve(answer, handle->solver, position, query, error);
    pyr_store_end_burst(handle->store);
    if (status != PYR_OK)
        rescue_best_solution(answer, handle);
    if (status != PYR_OK && status != PYR_UNSOLVABLE && status != PYR_TOO_DEEP)
        pyr_handle_drop_tables(handle);
    if (status == PYR_BUSY)
        handle->has_read_run = false;
    return status;
}

pyr_status pyr_handle_solve_colouring(pyr_answer *answer, pyr_handle *handle,
                                      const pyr_colour *colouring, const pyr_query *query,
                                      pyr_error *error) {
    pyr_status status = try_to_solve(answer, handle, colouring, query, error);
    if (status == PYR_BUSY) /* another process has replaced the table, so try the new one */
        status = try_to_solve(answer, handle, colouring, query, error);
    handle->can_list = status == PYR_OK && query->every;
    return status;
}

pyr_status pyr_handle_first_solution(pyr_handle *handle, pyr_error *error) {
    pyr_store_begin_burst(handle->store);
    const pyr_status status = pyr_solver_first(&handle->path, handle->solver, error);
    pyr_store_end_burst(handle->store);
    PYR_TRY(status);
    return write_path(handle, handle->path.items, handle->path.count, error);
}

static pyr_status solve_text(pyr_answer *answer, pyr_handle *handle, const char *state,
                             const pyr_query *query, pyr_error *error) {
    pyr_colour colouring[PYR_MAX_POINTS];
    *answer = (pyr_answer){0};
    handle->can_list = false;
    if (query->fast && query->every)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a fast query cannot ask for every solution");
    if (query->every && (query->length_only || query->enough > 0))
        return PYR_FAIL(error, PYR_BAD_INPUT, "a query cannot ask for every solution and for any");
    PYR_TRY(pyr_colouring_parse(colouring, state, &handle->problem->puzzle, error));
    return pyr_handle_solve_colouring(answer, handle, colouring, query, error);
}

static const pyr_query *or_any_length(const pyr_query *query) {
    static const pyr_query any_length = {.max_depth = PYR_ANY_DEPTH};
    return query != NULL ? query : &any_length;
}

pyr_status pyr_handle_depth(size_t *depth, pyr_handle *handle, const char *state,
                            const pyr_query *query, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    *depth = 0;
    pyr_query for_length = *or_any_length(query);
    if (for_length.fast || for_length.enough > 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a fast query cannot give a depth");
    for_length.length_only = !for_length.every;
    pyr_answer answer;
    const pyr_status status = solve_text(&answer, handle, state, &for_length, error);
    *depth = answer.length;
    return status;
}

pyr_status pyr_handle_look_up(size_t *depth, pyr_handle *handle, const char *state,
                              pyr_error *error) {
    static const pyr_query query = {.max_depth = PYR_ANY_DEPTH, .stored_only = true};
    return pyr_handle_depth(depth, handle, state, &query, error);
}

pyr_status pyr_handle_solve(pyr_solution *solution, pyr_handle *handle, const char *state,
                            const pyr_query *query, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    pyr_answer answer;
    const pyr_status status = solve_text(&answer, handle, state, or_any_length(query), error);
    *solution = (pyr_solution){.length = answer.unproven ? 0 : answer.length};
    if (status != PYR_OK && answer.best_length > 0) {
        solution->best_moves = pyr_text_string(&handle->text);
        solution->best_length = answer.best_length;
    }
    PYR_TRY(status);
    PYR_TRY(pyr_handle_first_solution(handle, error));
    *solution = (pyr_solution){.moves = pyr_text_string(&handle->text),
                               .length = answer.length,
                               .shortest = !answer.unproven};
    return PYR_OK;
}

static pyr_status require_every(const pyr_handle *handle, pyr_error *error) {
    if (!handle->can_list)
        return PYR_FAIL(error, PYR_BAD_INPUT, "no state has been solved with `every`");
    return PYR_OK;
}

pyr_status pyr_handle_count_solutions(mpz_t count, pyr_handle *handle, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(require_every(handle, error));
    pyr_store_begin_burst(handle->store);
    const pyr_status status = pyr_solver_count(count, handle->solver, error);
    pyr_store_end_burst(handle->store);
    return status;
}

typedef struct lister {
    pyr_handle *handle;
    pyr_text_visitor *visit;
    void *context;
} lister;

static pyr_status write_solution(void *context, bool *more, const pyr_step *path, size_t length,
                                 pyr_error *error) {
    const lister *self = context;
    PYR_TRY(write_path(self->handle, path, length, error));
    *more = self->visit(self->context, pyr_text_string(&self->handle->text));
    return PYR_OK;
}

pyr_status pyr_handle_list_solutions(pyr_handle *handle, pyr_text_visitor *visit, void *context,
                                     pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    lister self = {.handle = handle, .visit = visit, .context = context};
    mpz_t count; /* counting them first brings the table into memory, if they are many */
    mpz_init(count);
    const pyr_status status = pyr_handle_count_solutions(count, handle, error);
    mpz_clear(count);
    PYR_TRY(status);
    return pyr_solver_list(handle->solver,
                           &(pyr_path_visitor){.visit = write_solution, .context = &self}, error);
}

pyr_status pyr_handle_quick_depth(size_t *depth, pyr_handle *handle, double paths,
                                  pyr_error *error) {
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

pyr_status pyr_handle_estimate(pyr_list *estimates, pyr_handle *handle,
                               const pyr_sampling *sampling, pyr_error *error) {
    const pyr_run *run = &handle->run;
    PYR_TRY(pyr_handle_read_run(handle, error));
    if (run->id == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "no run is stored for these rules");
    if (run->complete)
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s is complete, so there is nothing to estimate",
                        run->name);
    const pyr_table known = pyr_run_layers(run);
    pyr_handle_drop_tables(handle);
    PYR_TRY(pyr_estimate_layers(estimates, &handle->analysis, &known, pyr_run_table(run), sampling,
                                &handle->resources, error));
    return pyr_store_estimates(handle->store, handle->description.definition, estimates, sampling,
                               error);
}
