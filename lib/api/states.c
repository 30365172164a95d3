/* States as text: moving them, naming their classes, and listing them. */
#include <unistd.h>

#include "api/handle.h"
#include "puzzle/colouring.h"
#include "puzzle/sequence.h"

static pyr_status write_state(const char **text, pyr_handle *handle, const pyr_problem *problem,
                              const pyr_colour *colouring, pyr_error *error) {
    pyr_colouring_write(pyr_handle_fresh_text(handle), &problem->puzzle, colouring);
    return pyr_handle_lend_text(text, handle, error);
}

pyr_status pyr_handle_apply(const char **result, pyr_handle *handle, const char *state,
                            const char *sequence, pyr_error *error) {
    const pyr_puzzle *puzzle = &handle->problem->puzzle;
    pyr_colour colouring[PYR_MAX_POINTS];
    error = PYR_OR_IGNORED(error);
    *result = NULL;
    PYR_TRY(pyr_colouring_parse(colouring, state, puzzle, error));
    PYR_TRY(pyr_sequence_play(colouring, sequence, puzzle, &handle->resources.hooks, error));
    return write_state(result, handle, handle->problem, colouring, error);
}

/* Which colouring that is depends on how the stored run numbers the colours. */
pyr_status pyr_handle_class(const char **result, pyr_handle *handle, const char *state,
                            pyr_error *error) {
    pyr_colour given[PYR_MAX_POINTS];
    pyr_colour colouring[PYR_MAX_POINTS];
    error = PYR_OR_IGNORED(error);
    *result = NULL;
    PYR_TRY(pyr_colouring_parse(given, state, &handle->problem->puzzle, error));
    PYR_TRY(pyr_handle_know_run(handle, error));
    pyr_handle_translate(colouring, handle, given);
    pyr_problem_normalise(colouring, handle->analysis.problem);
    return write_state(result, handle, handle->analysis.problem, colouring, error);
}

pyr_status pyr_handle_random_state(const char **result, pyr_handle *handle, size_t moves,
                                   pyr_error *error) {
    pyr_analysis *analysis = &handle->analysis;
    pyr_colour colouring[PYR_MAX_POINTS];
    error = PYR_OR_IGNORED(error);
    *result = NULL;
    if (moves == PYR_ANY_DEPTH) {
        PYR_TRY(pyr_analysis_require_group(analysis, error));
        pyr_problem_random_state(colouring, analysis->problem, &analysis->orbit, &handle->random);
    } else {
        pyr_problem_random_walk(colouring, analysis->problem, moves, &handle->random);
    }
    return write_state(result, handle, analysis->problem, colouring, error);
}

/* ---- Traces ---- */

typedef struct tracer {
    const pyr_problem *problem;
    pyr_colour colouring[PYR_MAX_POINTS];
    pyr_list steps; /* of the kind of trace: pyr_step or pyr_turn */
    pyr_pool pool;
} tracer;

static void tracer_clear(tracer *self) {
    pyr_list_clear(&self->steps);
    pyr_pool_clear(&self->pool);
}

static pyr_status read_steps(tracer *self, const char *moves, pyr_trace_kind kind,
                             pyr_error *error) {
    if (kind == PYR_TRACE_SOLUTION) {
        self->steps = pyr_list_of(sizeof(pyr_step));
        const pyr_status status = pyr_problem_read_path(&self->steps, self->problem, moves, error);
        if (status == PYR_DAMAGED)
            return PYR_FAIL(error, PYR_BAD_INPUT, "%.200s is not written as a solution is", moves);
        if (self->problem->forward)
            pyr_reverse(self->steps.items, self->steps.count);
        return status;
    }
    self->steps = pyr_list_of(sizeof(pyr_turn));
    PYR_TRY(pyr_sequence_parse(&self->steps, moves, &self->problem->puzzle, error));
    if (self->steps.count > PYR_MAX_TRACE)
        return PYR_FAIL(error, PYR_BAD_INPUT, "at most %d moves can be drawn", PYR_MAX_TRACE);
    return PYR_OK;
}

static pyr_status make_step(const char **name, tracer *self, size_t index, pyr_trace_kind kind,
                            pyr_error *error) {
    const pyr_problem *problem = self->problem;
    if (kind == PYR_TRACE_SOLUTION) {
        const pyr_move *move = &problem->moves[*(const pyr_step *)pyr_list_at(&self->steps, index)];
        pyr_apply(self->colouring, problem->forward ? move->away : move->toward, problem->stickers);
        return pyr_pool_copy(name, &self->pool, move->name, error);
    }
    pyr_turn *turn = pyr_list_at(&self->steps, index);
    const pyr_list alone = {.items = turn, .size = sizeof *turn, .count = 1};
    pyr_text text = {0};
    PYR_TRY(pyr_sequence_apply(self->colouring, &problem->puzzle, &alone, NULL, error));
    pyr_power_write(&text, &problem->puzzle, turn->base, turn->power);
    return pyr_text_keep(name, &self->pool, &text, error);
}

pyr_status pyr_handle_trace(pyr_trace **trace, pyr_handle *handle, const char *state,
                            const char *moves, pyr_trace_kind kind, pyr_error *error) {
    PYR_SCOPED(tracer) self = {.problem = handle->problem};
    const pyr_puzzle *puzzle = &handle->problem->puzzle;
    const char **names = NULL;
    const char **states = NULL;
    error = PYR_OR_IGNORED(error);
    *trace = NULL;
    PYR_TRY(pyr_colouring_parse(self.colouring, state, puzzle, error));
    PYR_TRY(read_steps(&self, moves, kind, error));
    PYR_TAKE(names, &self.pool, self.steps.count, error);
    PYR_TAKE(states, &self.pool, self.steps.count + 1, error);
    const pyr_trace made = {.length = self.steps.count, .moves = names, .states = states};
    for (size_t i = 0; i <= made.length; i++) {
        if (i > 0)
            PYR_TRY(make_step(&names[i - 1], &self, i - 1, kind, error));
        PYR_TRY(pyr_keep_colouring(&states[i], &self.pool, puzzle, self.colouring, error));
    }
    return pyr_hand_over(trace, &made, sizeof made, &self.pool, error);
}

/* ---- Listings ---- */

static pyr_status keep_within_run(pyr_list_request *request, const pyr_run *run, pyr_error *error) {
    const size_t deepest =
        request->last_depth == PYR_ANY_DEPTH ? request->first_depth : request->last_depth;
    if (!run->complete && deepest > run->depth)
        return PYR_FAIL(error, PYR_TOO_DEEP, "run %s is partial, and ends at depth %zu", run->name,
                        run->depth);
    request->last_depth = PYR_MIN(request->last_depth, run->depth);
    request->layers = run->layers;
    return PYR_OK;
}

pyr_status pyr_handle_begin_listing(pyr_handle *handle, size_t first_depth, size_t last_depth,
                                    pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    pyr_handle_drop_tables(handle); /* a layer may need all the memory */
    PYR_TRY(pyr_handle_read_run(handle, error));
    pyr_list_request request = {.analysis = &handle->analysis,
                                .resources = handle->resources,
                                .stored = pyr_run_table(&handle->run),
                                .first_depth = first_depth,
                                .last_depth = last_depth};
    /* A database may be read in a folder that cannot be written to. */
    if (handle->folder != NULL && request.resources.scratch == handle->folder &&
        access(handle->folder, W_OK) != 0)
        request.resources.scratch = NULL;
    if (handle->run.id != 0)
        PYR_TRY(keep_within_run(&request, &handle->run, error));
    const pyr_status status = pyr_lister_open(&handle->lister, &request, error);
    if (status != PYR_OK)
        pyr_handle_end_listing(handle);
    return status;
}

static pyr_status require_listing(const pyr_handle *handle, pyr_error *error) {
    if (handle->lister == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "no listing is under way");
    return PYR_OK;
}

pyr_status pyr_handle_check_listing(pyr_handle *handle, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(require_listing(handle, error));
    return pyr_lister_require_fit(handle->lister, error);
}

pyr_status pyr_handle_next_state(pyr_listed_state *state, pyr_handle *handle, pyr_error *error) {
    const pyr_colour *colouring = NULL;
    *state = (pyr_listed_state){0};
    error = PYR_OR_IGNORED(error);
    PYR_TRY(require_listing(handle, error));
    pyr_status status = pyr_lister_next(&colouring, &state->depth, handle->lister, error);
    if (status == PYR_OK && colouring != NULL)
        status = write_state(&state->text, handle, handle->analysis.problem, colouring, error);
    if (state->text == NULL)
        pyr_handle_end_listing(handle);
    return status;
}
