#include "study/hunter.h"

#include "puzzle/colouring.h"
#include "store/positions.h"

static pyr_status write_state(pyr_hunter *self, const pyr_colour *position, pyr_error *error) {
    pyr_text_reset(&self->state);
    pyr_colouring_write(&self->state, &self->handle->problem->puzzle, position);
    return pyr_text_check(&self->state, error);
}

/* Makes a position the only holder of the record. */
static pyr_status open_record(pyr_hunter *self, const pyr_colour *position, pyr_error *error) {
    self->holders.count = 0;
    self->is_open = true;
    PYR_TRY(write_state(self, position, error));
    return pyr_list_append(&self->holders, position, 1, error);
}

pyr_status pyr_hunter_init(pyr_hunter *hunter, pyr_handle *handle, size_t max_depth,
                           pyr_error *error) {
    PYR_SCOPED(pyr_deepest) deepest = {0};
    *hunter = (pyr_hunter){.handle = handle,
                           .max_depth = max_depth,
                           .holders = pyr_list_of(handle->problem->stickers * sizeof(pyr_colour))};
    PYR_TRY(pyr_read_deepest(&deepest, handle->store, handle->run.id, error));
    hunter->record = deepest.depth;
    hunter->ceiling = deepest.most_diameter;
    for (size_t i = 0; i < deepest.positions.list.count; i++) {
        const pyr_instance *stored = pyr_list_at(&deepest.positions.list, i);
        pyr_colour position[PYR_MAX_POINTS];
        PYR_TRY(
            pyr_parse_stored_state(position, stored->state, handle->problem, handle->store, error));
        if (stored->role == PYR_OPEN)
            return open_record(hunter, position, error);
        PYR_TRY(pyr_list_append(&hunter->holders, position, 1, error));
    }
    return PYR_OK;
}

void pyr_hunter_clear(pyr_hunter *hunter) {
    pyr_list_clear(&hunter->holders);
    pyr_text_clear(&hunter->state);
}

/* The handle has just failed to solve the open record. */
static pyr_status store_bounds(pyr_hunter *self, const pyr_solution *answer, pyr_error *error) {
    const pyr_instance position = {.role = PYR_OPEN,
                                   .state = pyr_text_string(&self->state),
                                   .depth = answer->length,
                                   .at_most = answer->best_length,
                                   .solution = answer->best_moves};
    self->record = PYR_MAX(self->record, answer->length);
    return pyr_store_positions(self->handle->store, self->handle->description.definition, &position,
                               1, error);
}

pyr_status pyr_hunter_try(pyr_solution *answer, pyr_hunter *hunter, const pyr_colour *position,
                          size_t moves, pyr_error *error) {
    const pyr_query query = {
        .max_depth = moves, .length_only = true, .enough = moves, .no_moves = true};
    pyr_colour normal[PYR_MAX_POINTS];
    pyr_copy(normal, position, hunter->handle->problem->stickers);
    pyr_problem_normalise(normal, hunter->handle->problem);
    const pyr_status status =
        pyr_handle_solve_colouring(answer, hunter->handle, normal, &query, error);
    if (status != PYR_TOO_DEEP)
        return status;
    PYR_TRY(open_record(hunter, normal, error));
    return store_bounds(hunter, answer, error);
}

pyr_status pyr_hunter_settle(pyr_hunter *hunter, const char *origin, pyr_error *error) {
    pyr_handle *handle = hunter->handle;
    const pyr_query query = {.max_depth = hunter->max_depth, .no_moves = true};
    pyr_solution answer;
    if (!hunter->is_open || hunter->record > hunter->max_depth)
        return PYR_OK;
    const pyr_status status =
        pyr_handle_solve_colouring(&answer, handle, hunter->holders.items, &query, error);
    if (status == PYR_UNSOLVABLE || (status == PYR_OK && answer.length < hunter->record))
        return PYR_FAIL(error, PYR_DAMAGED,
                        "%s is damaged: the solver finds that %.200s is not %zu moves deep",
                        handle->database, pyr_text_string(&hunter->state), hunter->record);
    if (status == PYR_TOO_DEEP || pyr_has_run_out(status))
        PYR_TRY(store_bounds(hunter, &answer, error));
    if (status != PYR_OK)
        return status == PYR_TOO_DEEP ? PYR_OK : status;
    hunter->record = answer.length;
    hunter->is_open = false;
    pyr_hooks_notice(&handle->resources.hooks, "%s, %s, needs %zu moves",
                     pyr_text_string(&hunter->state), origin, answer.length);
    PYR_TRY(pyr_handle_keep_solved(handle, NULL, error));
    return pyr_handle_flush(handle, error);
}
