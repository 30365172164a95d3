/* Hunting for deep positions: each candidate is drawn, made harder, and tried against the record.
 */
#include "base/machine.h"
#include "puzzle/colouring.h"
#include "store/findings.h"
#include "store/positions.h"
#include "study/candidates.h"
#include "study/climb.h"
#include "study/hunter.h"
#include "study/study.h"

enum {
    RIVALS = 64 /* candidates that go before an earlier hunt's open record */
};

static const double SECONDS_BETWEEN_STORES = 10; /* of the number of candidates */

typedef struct chase {
    pyr_handle *handle;
    const pyr_hunt *hunt;
    pyr_hunted *result;
    pyr_hunter hunter;
    pyr_list steps; /* for climbing */
    double stored_at;
} chase;

static void chase_clear(chase *self) {
    pyr_hunter_clear(&self->hunter);
    pyr_list_clear(&self->steps);
}

static pyr_status store_progress(chase *self, pyr_error *error) {
    self->stored_at = pyr_machine_seconds();
    return pyr_store_hunt(self->handle->store, self->handle->description.definition,
                          self->hunt->seed, self->result->candidates_in_all, error);
}

static void count_candidate(chase *self) {
    self->result->candidates++;
    self->result->candidates_in_all++;
}

/* A search cannot be taken up where it stopped. So a candidate that has had a whole hunt to itself
 * would have every later one too, and is passed over. */
static pyr_status set_aside(chase *self, pyr_colour *position, const pyr_solution *answer,
                            pyr_error *error) {
    PYR_SCOPED(pyr_text) state = {0};
    pyr_problem_normalise(position, self->handle->problem);
    pyr_colouring_write(&state, &self->handle->problem->puzzle, position);
    PYR_TRY(pyr_text_check(&state, error));
    pyr_hooks_notice(&self->handle->resources.hooks,
                     "%s needs %zu to %zu moves, and is set aside; pyramid-solve can settle it",
                     pyr_text_string(&state), answer->length, answer->best_length);
    count_candidate(self);
    return PYR_OK;
}

/* The solver makes pruning tables once the candidates have been dear enough. */
static pyr_status try_candidate(chase *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const uint64_t number = self->result->candidates_in_all;
    const pyr_candidate_source source = {
        .analysis = &handle->analysis,
        .tables = handle->solver != NULL ? pyr_solver_choice(handle->solver) : NULL,
        .records = &self->hunter.holders};
    pyr_random random = pyr_random_stream(self->hunt->seed, number);
    pyr_candidate_kind kind = (pyr_candidate_kind)(number % PYR_CANDIDATE_KINDS);
    pyr_colour position[PYR_MAX_POINTS];
    pyr_solution answer;
    PYR_TRY(pyr_draw_candidate(position, &kind, &source, &random, error));
    if (source.tables != NULL)
        PYR_TRY(pyr_climb(position, &self->steps, source.tables, &random, error));

    const size_t record = self->hunter.record;
    const pyr_status status = pyr_hunter_try(&answer, &self->hunter, position, record, error);
    if (pyr_has_run_out(status) && self->result->candidates == 0 && answer.best_length > 0)
        PYR_TRY(set_aside(self, position, &answer, error));
    PYR_TRY(status);
    count_candidate(self);
    if (self->hunter.record == record)
        return PYR_OK;
    return pyr_hunter_settle(&self->hunter, pyr_candidate_name(kind), error);
}

static pyr_status try_candidates(chase *self, uint64_t most, pyr_error *error) {
    while (self->result->candidates < most && self->hunter.record <= self->hunt->max_depth &&
           self->hunter.record < self->hunter.ceiling) {
        PYR_TRY(pyr_hooks_poll(&self->handle->resources.hooks, NULL, error));
        PYR_TRY(try_candidate(self, error));
        if (pyr_machine_seconds() - self->stored_at > SECONDS_BETWEEN_STORES)
            PYR_TRY(store_progress(self, error));
    }
    return PYR_OK;
}

/* A record that was left open may take longer to settle than any hunt has, and yet be easy to beat.
 * So some candidates go first. */
static pyr_status carry_on(chase *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    PYR_TRY(pyr_read_hunt(&self->result->candidates_in_all, handle->store, handle->run.id,
                          self->hunt->seed, error));
    PYR_TRY(pyr_hunter_init(&self->hunter, handle, self->hunt->max_depth, error));
    PYR_TRY(store_progress(self, error));
    PYR_TRY(try_candidates(self, PYR_MIN(self->hunt->candidates, RIVALS), error));
    PYR_TRY(pyr_hunter_settle(&self->hunter, "from an earlier hunt", error));
    return try_candidates(self, self->hunt->candidates, error);
}

pyr_status pyr_handle_hunt(pyr_hunted *result, pyr_handle *handle, const pyr_hunt *hunt,
                           pyr_error *error) {
    PYR_SCOPED(chase) self = {.handle = handle, .hunt = hunt, .result = result};
    *result = (pyr_hunted){0};
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_require_run(handle, error));
    if (handle->run.complete)
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s is complete: its greatest depth is %zu",
                        handle->run.name, handle->run.depth);
    PYR_TRY(pyr_handle_collect_bounds(handle, error));
    const pyr_status status = carry_on(&self, error);
    if (result->candidates > 0 && (status == PYR_OK || pyr_has_run_out(status)))
        PYR_TRY(store_progress(&self, error));
    return status;
}
