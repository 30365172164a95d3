/* States as text: moving them, naming their classes, and listing them. */
#include <unistd.h>

#include "api/handle.h"
#include "puzzle/colouring.h"
#include "puzzle/sequence.h"

static pyr_status write_state(const char **text, pyr_handle *handle, const pyr_problem *problem,
                              const pyr_colour *colouring, pyr_error *error) {
    pyr_colouring_write(pyr_handle_fresh_text(handle), &problem->puzzle, colouring);
    PYR_TRY(pyr_text_check(&handle->text, error));
    *text = pyr_text_string(&handle->text);
    return PYR_OK;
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

pyr_status pyr_handle_next_state(pyr_listed_state *state, pyr_handle *handle, pyr_error *error) {
    const pyr_colour *colouring = NULL;
    *state = (pyr_listed_state){0};
    error = PYR_OR_IGNORED(error);
    if (handle->lister == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "no listing is under way");
    pyr_status status = pyr_lister_next(&colouring, &state->depth, handle->lister, error);
    if (status == PYR_OK && colouring != NULL)
        status = write_state(&state->text, handle, handle->analysis.problem, colouring, error);
    if (state->text == NULL)
        pyr_handle_end_listing(handle);
    return status;
}
