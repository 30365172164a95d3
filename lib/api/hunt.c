/* Hunting for deep positions. The record is the most moves that a stored position is proven to
 * need. A candidate is discarded as soon as it has a solution that short, and most have one at
 * once. One that has none is the new record, and is searched on. If that search is stopped, the
 * bound that it has reached is stored. So a position too deep to solve still counts, and a later
 * hunt takes it up. */
#include "api/deep_log.h"
#include "base/machine.h"
#include "puzzle/colouring.h"
#include "solve/candidates.h"
#include "store/findings.h"
#include "store/records.h"
#include "store/related.h"

static const double SECONDS_BETWEEN_STORES = 10; /* of the number of candidates */

typedef struct hunter {
    pyr_handle *handle;
    const pyr_hunt *hunt;
    pyr_hunted *result;
    pyr_records stored;
    size_t record;
    pyr_list holders; /* of colourings that need so many moves */
    pyr_deep_log log;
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

/* The handle has just failed to solve the position, and has its best solution if there is one. */
static pyr_status store_bound(hunter *self, const pyr_answer *answer, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const pyr_open_position position = {
        .state = pyr_text_string(&self->state),
        .at_least = answer->length,
        .at_most = answer->best_length,
        .solution = answer->best_length > 0 ? pyr_text_string(&handle->text) : NULL};
    self->record = PYR_MAX(self->record, answer->length);
    return pyr_store_open_position(handle->store, handle->description.definition, &position, error);
}

static pyr_status write_state(hunter *self, const pyr_colour *position, pyr_error *error) {
    pyr_text_reset(&self->state);
    pyr_colouring_write(&self->state, &self->handle->problem->puzzle, position);
    return pyr_text_check(&self->state, error);
}

/* Makes a position the only holder of the record. */
static pyr_status crown(hunter *self, const pyr_colour *position, pyr_error *error) {
    self->holders.count = 0;
    PYR_TRY(write_state(self, position, error));
    return pyr_list_append(&self->holders, position, 1, error);
}

/* Seeks the depth of the position that was crowned, as far as the hunt may. */
static pyr_status pursue(hunter *self, const char *origin, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const pyr_colour *position = self->holders.items;
    if (self->record > self->hunt->max_depth)
        return PYR_OK;
    pyr_answer answer;
    const pyr_query query = {.max_depth = self->hunt->max_depth};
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
    PYR_TRY(pyr_deep_log_add(&self->log, position, answer.length, error));
    return pyr_deep_log_flush(&self->log, error);
}

static void count_candidate(hunter *self) {
    self->result->candidates++;
    self->result->candidates_in_all++;
}

/* A search cannot be taken up where it stopped. So a candidate that has had a whole hunt to itself
 * would have every later one too, and is passed over. */
static pyr_status set_aside(hunter *self, const pyr_colour *position, const pyr_answer *answer,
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

    pyr_answer answer;
    const pyr_query query = {
        .max_depth = self->record, .length_only = true, .enough = self->record};
    const pyr_status status = pyr_handle_solve_colouring(&answer, handle, position, &query, error);
    if (has_run_out(status) && self->result->candidates == 0 && answer.best_length > 0)
        PYR_TRY(set_aside(self, position, &answer, error));
    if (status != PYR_TOO_DEEP) {
        if (status == PYR_OK)
            count_candidate(self);
        return status;
    }
    PYR_TRY(crown(self, position, error));
    PYR_TRY(store_bound(self, &answer, error));
    count_candidate(self);
    return pursue(self, pyr_candidate_kind_name(kind), error);
}

/* Takes up where earlier hunts stopped, on this run or on one that is related to it. */
static pyr_status resume(hunter *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_colour position[PYR_MAX_POINTS];
    PYR_TRY(pyr_related_take_record(handle->store, &handle->run, &handle->analysis, error));
    PYR_TRY(pyr_records_read(&self->stored, handle->store, handle->description.definition,
                             self->hunt->seed, error));
    self->record = self->stored.depth;
    self->result->candidates_in_all = self->stored.candidates;
    PYR_TRY(store_progress(self, error)); /* so that a read-only file is refused at once */
    if (self->stored.open != NULL) {
        PYR_TRY(pyr_parse_stored_state(position, self->stored.open, handle->problem, handle->store,
                                       error));
        PYR_TRY(crown(self, position, error));
        return pursue(self, "from an earlier hunt", error);
    }
    for (size_t i = 0; i < self->stored.states.count; i++) {
        const char *state = *(const char **)pyr_list_at(&self->stored.states, i);
        PYR_TRY(pyr_parse_stored_state(position, state, handle->problem, handle->store, error));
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

pyr_status pyr_handle_hunt(pyr_hunted *result, pyr_handle *handle, const char *run,
                           const pyr_hunt *hunt, pyr_error *error) {
    *result = (pyr_hunted){0};
    PYR_TRY(pyr_handle_set_rules(handle, NULL, run, error));
    PYR_TRY(pyr_handle_read_run(handle, error));
    if (handle->run.complete)
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s is complete: its greatest depth is %zu", run,
                        handle->run.depth);
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    PYR_TRY(pyr_analyse_all(&handle->analysis, error));
    hunter self = {.handle = handle,
                   .hunt = hunt,
                   .result = result,
                   .holders = pyr_list_of(handle->problem->stickers * sizeof(pyr_colour)),
                   .log = pyr_deep_log_of(handle, NULL)};
    pyr_status status = try_candidates(&self, error);
    if (result->candidates > 0 && (status == PYR_OK || has_run_out(status))) {
        const pyr_status stored = store_progress(&self, error);
        status = stored != PYR_OK ? stored : status;
    }
    pyr_records_clear(&self.stored);
    pyr_list_clear(&self.holders);
    pyr_deep_log_clear(&self.log);
    pyr_text_clear(&self.state);
    return status;
}
