/* Hunting for deep positions. The record is the most moves that a stored position is proven to
 * need. A candidate is discarded as soon as it has a solution that short, and most have one at
 * once. One that has none is the new record, and is searched on. If that search is stopped, the
 * bound that it has reached is stored. So a position too deep to solve still counts, and a later
 * hunt takes it up. */
#include "api/handle.h"
#include "puzzle/colouring.h"
#include "store/findings.h"
#include "study/candidates.h"
#include "study/related.h"

static const double SECONDS_BETWEEN_STORES = 10; /* of the number of candidates */

typedef struct hunter {
    pyr_handle *handle;
    const pyr_hunt *hunt;
    pyr_hunted *result;
    pyr_deepest stored;
    size_t record;
    pyr_list holders; /* of colourings that need so many moves */

    pyr_text state;
    double stored_at;
} hunter;

/* Of time or of memory. What was proven until then stands. */
static bool has_run_out(pyr_status status) {
    return status == PYR_CANCELLED || status == PYR_LIMIT;
}

static pyr_status store_progress(hunter *self, pyr_error *error) {
    self->stored_at = pyr_machine_seconds();
    return pyr_store_hunt(self->handle->store, self->handle->description.definition,
                          self->hunt->seed, self->result->candidates_in_all, error);
}

/* The handle has just failed to solve the position. */
static pyr_status store_bound(hunter *self, const pyr_solution *answer, pyr_error *error) {
    const pyr_instance position = {.role = PYR_OPEN,
                                   .state = pyr_text_string(&self->state),
                                   .depth = answer->length,
                                   .at_most = answer->best_length,
                                   .solution = answer->best_moves};
    self->record = PYR_MAX(self->record, answer->length);
    return pyr_store_positions(self->handle->store, self->handle->description.definition, &position,
                               1, error);
}

static pyr_status write_state(hunter *self, const pyr_colour *position, pyr_error *error) {
    pyr_text_reset(&self->state);
    pyr_colouring_write(&self->state, &self->handle->problem->puzzle, position);
    return pyr_text_check(&self->state, error);
}

/* Makes a position the only holder of the record. */
static pyr_status set_deepest(hunter *self, const pyr_colour *position, pyr_error *error) {
    self->holders.count = 0;
    PYR_TRY(write_state(self, position, error));
    return pyr_list_append(&self->holders, position, 1, error);
}

/* Seeks the depth of that position, as far as the hunt may. */
static pyr_status prove_depth(hunter *self, const char *origin, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const pyr_colour *position = self->holders.items;
    if (self->record > self->hunt->max_depth)
        return PYR_OK;
    pyr_solution answer;
    const pyr_query query = {.max_depth = self->hunt->max_depth, .no_moves = true};
    const pyr_status status = pyr_handle_solve_colouring(&answer, handle, position, &query, error);
    if (status == PYR_UNSOLVABLE || (status == PYR_OK && answer.length < self->record))
        return PYR_FAIL(error, PYR_DAMAGED,
                        "%s is damaged: the solver finds that %.200s is not %zu moves deep",
                        handle->database, pyr_text_string(&self->state), self->record);
    if (status == PYR_TOO_DEEP || has_run_out(status))
        PYR_TRY(store_bound(self, &answer, error));
    if (status != PYR_OK)
        return status == PYR_TOO_DEEP ? PYR_OK : status;
    self->record = answer.length;
    pyr_hooks_notice(&handle->resources.hooks, "%s, %s, needs %zu moves",
                     pyr_text_string(&self->state), origin, answer.length);
    PYR_TRY(pyr_handle_keep_solved(handle, NULL, error));
    return pyr_handle_flush(handle, error);
}

static void count_candidate(hunter *self) {
    self->result->candidates++;
    self->result->candidates_in_all++;
}

/* A search cannot be taken up where it stopped. So a candidate that has had a whole hunt to itself
 * would have every later one too, and is passed over. */
static pyr_status set_aside(hunter *self, const pyr_colour *position, const pyr_solution *answer,
                            pyr_error *error) {
    PYR_TRY(write_state(self, position, error));
    pyr_hooks_notice(&self->handle->resources.hooks,
                     "%s needs %zu to %zu moves, and is set aside; pyramid-solve can settle it",
                     pyr_text_string(&self->state), answer->length, answer->best_length);
    count_candidate(self);
    return PYR_OK;
}

static pyr_status try_candidate(hunter *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const uint64_t number = self->result->candidates_in_all;
    pyr_random random = pyr_random_stream(self->hunt->seed, number);
    pyr_candidate_kind kind = (pyr_candidate_kind)(number % PYR_CANDIDATE_KINDS);
    pyr_colour position[PYR_MAX_POINTS];
    PYR_TRY(pyr_draw_candidate(position, &kind, &handle->analysis, &self->holders, &random, error));
    pyr_problem_normalise(position, handle->problem);

    pyr_solution answer;
    const pyr_query query = {
        .max_depth = self->record, .length_only = true, .enough = self->record, .no_moves = true};
    const pyr_status status = pyr_handle_solve_colouring(&answer, handle, position, &query, error);
    if (has_run_out(status) && self->result->candidates == 0 && answer.best_length > 0)
        PYR_TRY(set_aside(self, position, &answer, error));
    if (status != PYR_TOO_DEEP) {
        if (status == PYR_OK)
            count_candidate(self);
        return status;
    }
    PYR_TRY(set_deepest(self, position, error));
    PYR_TRY(store_bound(self, &answer, error));
    count_candidate(self);
    return prove_depth(self, pyr_candidate_kind_name(kind), error);
}

/* Takes up where earlier hunts stopped, on this run or on one that is related to it. */
static pyr_status resume(hunter *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_colour position[PYR_MAX_POINTS];
    PYR_TRY(pyr_related_take_record(handle->store, &handle->run, &handle->analysis, error));
    PYR_TRY(pyr_read_deepest(&self->stored, handle->store, handle->run.id, error));
    PYR_TRY(pyr_read_hunt(&self->result->candidates_in_all, handle->store, handle->run.id,
                          self->hunt->seed, error));
    self->record = self->stored.depth;
    PYR_TRY(store_progress(self, error)); /* so that a read-only file is refused at once */
    for (size_t i = 0; i < self->stored.positions.list.count; i++) {
        const pyr_instance *stored = pyr_list_at(&self->stored.positions.list, i);
        PYR_TRY(
            pyr_parse_stored_state(position, stored->state, handle->problem, handle->store, error));
        if (stored->role == PYR_OPEN) {
            PYR_TRY(set_deepest(self, position, error));
            return prove_depth(self, "from an earlier hunt", error);
        }
        PYR_TRY(pyr_list_append(&self->holders, position, 1, error));
    }
    return PYR_OK;
}

static pyr_status try_candidates(hunter *self, pyr_error *error) {
    PYR_TRY(resume(self, error));
    while (self->result->candidates < self->hunt->candidates &&
           self->record <= self->hunt->max_depth) {
        PYR_TRY(pyr_hooks_poll(&self->handle->resources.hooks, NULL, error));
        PYR_TRY(try_candidate(self, error));
        if (pyr_machine_seconds() - self->stored_at > SECONDS_BETWEEN_STORES)
            PYR_TRY(store_progress(self, error));
    }
    return PYR_OK;
}

pyr_status pyr_handle_hunt(pyr_hunted *result, pyr_handle *handle, const pyr_hunt *hunt,
                           pyr_error *error) {
    *result = (pyr_hunted){0};
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_require_run(handle, error));
    if (handle->stored_problem != NULL) /* its positions are written with its own colours */
        PYR_TRY(pyr_handle_set_rules(handle, NULL, handle->run.name, error));
    PYR_TRY(pyr_handle_know_run(handle, error));
    if (handle->run.complete)
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s is complete: its greatest depth is %zu",
                        handle->run.name, handle->run.depth);
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    PYR_TRY(pyr_analyse_all(&handle->analysis, error));
    hunter self = {.handle = handle,
                   .hunt = hunt,
                   .result = result,
                   .holders = pyr_list_of(handle->problem->stickers * sizeof(pyr_colour))};
    pyr_status status = try_candidates(&self, error);
    if (result->candidates > 0 && (status == PYR_OK || has_run_out(status))) {
        const pyr_status stored = store_progress(&self, error);
        status = stored != PYR_OK ? stored : status;
    }
    pyr_instances_clear(&self.stored.positions);
    pyr_list_clear(&self.holders);

    pyr_text_clear(&self.state);
    return status;
}
