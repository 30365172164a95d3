/* What is proven beyond a run's layers: the deep positions that searches have found, and the bounds
 * on its greatest depth. Positions are stored in batches, so that a stream of answers does not wait
 * for the disk. */
#include "api/handle.h"
#include "base/machine.h"
#include "puzzle/colouring.h"
#include "study/related.h"
#include "study/study.h"

static const double FLUSH_SECONDS = 1;
static const double RETRY_SECONDS = 60; /* after the database was found locked */

static pyr_status describe_solved(pyr_waiting_position *deep, pyr_handle *handle,
                                  pyr_error *error) {
    const pyr_problem *problem = handle->analysis.problem;
    pyr_pool *pool = &handle->waiting_texts;
    pyr_colour state[PYR_MAX_POINTS];
    *deep = (pyr_waiting_position){.position = {.role = PYR_DEEP, .depth = handle->answer.length}};
    pyr_copy(state, handle->position.items, problem->stickers);
    pyr_problem_normalise(state, problem);
    PYR_TRY(pyr_pool_copy(&deep->definition, pool, handle->description.definition, error));
    PYR_TRY(pyr_keep_colouring(&deep->position.state, pool, &problem->puzzle, state, error));
    PYR_TRY(pyr_analyse_symmetries(&handle->analysis, error));
    PYR_TRY(
        pyr_classify_position(&deep->position, pool, handle->analysis.symmetries, state, error));
    return pyr_handle_copy_solution(&deep->position, pool, handle, error);
}

static pyr_status add_run(pyr_handle *handle, const char *command, pyr_error *error) {
    const double usual = pyr_store_set_patience(handle->store, PYR_PATIENCE_FOR_POSITIONS);
    const pyr_status status = pyr_handle_add_run(handle, command, error);
    (void)pyr_store_set_patience(handle->store, usual);
    return status;
}

pyr_status pyr_handle_keep_solved(pyr_handle *handle, const char *command, pyr_error *error) {
    pyr_waiting_position deep;
    error = PYR_OR_IGNORED(error);
    if (!handle->has_first)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the last query did not prove a first shortest solution");
    PYR_TRY(describe_solved(&deep, handle, error));
    PYR_TRY(pyr_handle_open_store(handle, PYR_CREATE, error));
    if (handle->run.id == 0)
        PYR_TRY(add_run(handle, command, error));
    PYR_TRY(pyr_list_append(&handle->waiting, &deep, 1, error));

    if (handle->next_flush == 0)
        handle->next_flush = pyr_machine_seconds() + FLUSH_SECONDS;
    if (pyr_machine_seconds() < handle->next_flush)
        return PYR_OK;
    const pyr_status status = pyr_handle_store_waiting(handle, error);
    handle->next_flush = pyr_machine_seconds() + (status == PYR_OK ? FLUSH_SECONDS : RETRY_SECONDS);
    return status == PYR_LOCKED ? PYR_OK : status;
}

static pyr_status add_stored_bounds(pyr_bounds *bounds, pyr_deepest *deepest, pyr_handle *handle,
                                    pyr_error *error) {
    PYR_TRY(pyr_handle_open_store(handle, PYR_OPTIONAL, error));
    PYR_TRY(pyr_handle_read_run(handle, error));
    if (handle->run.id == 0)
        return PYR_OK;
    PYR_TRY(pyr_read_deepest(deepest, handle->store, handle->run.id, error));
    bounds->at_least = PYR_MAX(bounds->at_least, deepest->least_diameter);
    bounds->at_most = deepest->most_diameter;
    bounds->deepest_needs = deepest->depth;
    if (deepest->positions.list.count == 0)
        return PYR_OK;
    const pyr_instance *first = deepest->positions.list.items;
    bounds->is_exact = first->role != PYR_OPEN;
    pyr_text_put(pyr_handle_fresh_text(handle), first->state);
    return pyr_handle_lend_text(&bounds->deepest, handle, error);
}

pyr_status pyr_handle_bounds(pyr_bounds *bounds, pyr_handle *handle, pyr_error *error) {
    pyr_analysis *analysis = &handle->analysis;
    error = PYR_OR_IGNORED(error);
    *bounds = (pyr_bounds){.at_most = PYR_ANY_DEPTH, .is_exact = true};
    PYR_TRY(pyr_analyse_group(analysis, error));
    PYR_TRY(pyr_analyse_moves(analysis, error));
    PYR_TRY(pyr_analysis_counting_bound(&bounds->at_least, analysis, error));
    PYR_SCOPED(pyr_deepest) deepest = {0};
    return add_stored_bounds(bounds, &deepest, handle, error);
}

pyr_status pyr_handle_collect_bounds(pyr_handle *handle, pyr_error *error) {
    pyr_analysis *analysis = &handle->analysis;
    pyr_stored_bound counting = {.method = PYR_BY_COUNTING};
    if (handle->stored_problem != NULL) /* its positions are written with its own colours */
        PYR_TRY(pyr_handle_set_rules(handle, NULL, handle->run.name, error));
    PYR_TRY(pyr_handle_know_run(handle, error));
    PYR_TRY(pyr_analysis_require_group(analysis, error));
    PYR_TRY(pyr_analyse_all(analysis, error));
    PYR_TRY(pyr_analysis_counting_bound(&counting.depth, analysis, error));
    PYR_TRY(pyr_store_bound(handle->store, handle->description.definition, &counting, error));
    PYR_TRY(pyr_related_take_bounds(handle->store, &handle->run, analysis, error));
    return pyr_share_quotient_depths(handle->store, handle->description.definition,
                                     &handle->resources.hooks, error);
}
