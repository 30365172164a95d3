#include "api/deep_log.h"

#include "puzzle/colouring.h"
#include "store/findings.h"
#include "symmetry/images.h"

static const double FLUSH_SECONDS = 1;
static const double PATIENCE_SECONDS = 3;
static const double RETRY_SECONDS = 60; /* after the database was found locked */

pyr_deep_log pyr_deep_log_of(pyr_handle *handle, const char *command) {
    return (pyr_deep_log){.handle = handle,
                          .command = command,
                          .waiting = pyr_list_of(sizeof(pyr_deep_position)),
                          .next_flush = pyr_machine_seconds() + FLUSH_SECONDS};
}

void pyr_deep_log_clear(pyr_deep_log *log) {
    pyr_list_clear(&log->waiting);
    pyr_pool_clear(&log->pool);
}

pyr_status pyr_deep_log_flush(pyr_deep_log *log, pyr_error *error) {
    if (log->waiting.count == 0)
        return PYR_OK;
    pyr_store *store = log->handle->store;
    const double usual = pyr_store_set_patience(store, PATIENCE_SECONDS);
    const pyr_status status =
        pyr_store_deep_positions(store, log->waiting.items, log->waiting.count, error);
    (void)pyr_store_set_patience(store, usual);
    log->next_flush = pyr_machine_seconds() + (status == PYR_OK ? FLUSH_SECONDS : RETRY_SECONDS);
    if (status == PYR_OK)
        pyr_deep_log_clear(log);
    return status;
}

static pyr_status add_run(pyr_deep_log *log, pyr_error *error) {
    pyr_handle *handle = log->handle;
    PYR_TRY(pyr_handle_open_store(handle, PYR_CREATE, error));
    const double usual = pyr_store_set_patience(handle->store, PATIENCE_SECONDS);
    const pyr_status status = pyr_handle_add_run(handle, log->command, error);
    (void)pyr_store_set_patience(handle->store, usual);
    return status;
}

static pyr_status count_solutions(const char **digits, pyr_deep_log *log, pyr_error *error) {
    pyr_text text = {0};
    mpz_t count;
    mpz_init(count);
    const pyr_status status = pyr_handle_count_solutions(count, log->handle, error);
    if (status == PYR_OK)
        pyr_text_integer(&text, count);
    mpz_clear(count);
    return status == PYR_OK ? pyr_text_keep(digits, &log->pool, &text, error) : status;
}

static pyr_status classify(pyr_deep_position *position, pyr_deep_log *log, const pyr_colour *state,
                           pyr_error *error) {
    pyr_analysis *analysis = &log->handle->analysis;
    pyr_text text = {0};
    PYR_TRY(pyr_analyse_symmetries(analysis, error));
    if (!analysis->symmetries->complete)
        return PYR_OK;
    position->self_symmetries = pyr_self_symmetries(analysis->symmetries, state);
    pyr_symmetry_class_write(&text, analysis->symmetries, state);
    return pyr_text_keep(&position->symmetry_class, &log->pool, &text, error);
}

static pyr_status describe(pyr_deep_position *position, pyr_deep_log *log,
                           const pyr_colour *colouring, pyr_error *error) {
    pyr_handle *handle = log->handle;
    const pyr_problem *problem = handle->analysis.problem;
    pyr_colour state[PYR_MAX_POINTS];
    pyr_text text = {0};
    pyr_handle_translate(state, handle, colouring);
    pyr_problem_normalise(state, problem);
    pyr_colouring_write(&text, &problem->puzzle, state);
    PYR_TRY(pyr_text_keep(&position->state, &log->pool, &text, error));
    PYR_TRY(classify(position, log, state, error));
    PYR_TRY(
        pyr_pool_copy(&position->definition, &log->pool, handle->description.definition, error));
    PYR_TRY(pyr_handle_first_solution(handle, error));
    PYR_TRY(pyr_pool_copy(&position->solution, &log->pool, pyr_text_string(&handle->text), error));
    return handle->can_list ? count_solutions(&position->solutions, log, error) : PYR_OK;
}

pyr_status pyr_deep_log_add(pyr_deep_log *log, const pyr_colour *colouring, size_t depth,
                            pyr_error *error) {
    pyr_deep_position position = {.depth = depth};
    PYR_TRY(describe(&position, log, colouring, error));
    if (log->handle->run.id == 0)
        PYR_TRY(add_run(log, error));
    PYR_TRY(pyr_list_append(&log->waiting, &position, 1, error));
    if (pyr_machine_seconds() < log->next_flush)
        return PYR_OK;
    const pyr_status status = pyr_deep_log_flush(log, error);
    return status == PYR_LOCKED ? PYR_OK : status; /* the positions go on waiting */
}
