/* Solving stored positions that have no solutions: the hardest of a run that has no table, or those
 * that a run with a table was stopped before it could solve, or had no memory for. The solver knows
 * nothing of the layers, so it checks their depth a second way. */
#include "study/study.h"

#include "api/handle.h"
#include "base/machine.h"
#include "store/positions.h"

/* A transaction for each position would take longer than solving an easy one. */
static const double SECONDS_BETWEEN_STORES = 2;
static const size_t MOST_WAITING_MOVES = 1 << 19;

typedef struct job {
    pyr_handle *handle;
    const pyr_hardest_wanted *wanted;
    bool within_table; /* the positions are those that the table holds, and not the hardest */
    pyr_contents contents;
    pyr_list solved; /* of pyr_instance: those that are not yet stored */
    pyr_pool texts;  /* of those */
    size_t moves;    /* in their solutions */
    double stored_at;
    pyr_solved_hardest *result;
} job;

static pyr_status store_solved(job *self, pyr_error *error) {
    if (self->solved.count > 0)
        PYR_TRY(pyr_store_positions(self->handle->store, self->contents.run.problem.definition,
                                    self->solved.items, self->solved.count, error));
    self->result->solved += self->solved.count;
    self->solved.count = 0;
    self->moves = 0;
    pyr_pool_clear(&self->texts);
    self->stored_at = pyr_machine_seconds();
    return PYR_OK;
}

static pyr_status solve_position(job *self, pyr_instance position, pyr_error *error) {
    const bool any = self->wanted->any;
    const pyr_query query = {
        .max_depth = position.depth, .every = !any, .length_only = any, .no_moves = true};
    pyr_solution solution;
    const pyr_status status =
        pyr_handle_solve(&solution, self->handle, position.state, &query, error);
    if (status == PYR_TOO_DEEP || status == PYR_UNSOLVABLE || status == PYR_BAD_INPUT ||
        (status == PYR_OK && solution.length != position.depth))
        return PYR_FAIL(error, PYR_DAMAGED,
                        "%s is damaged: the solver finds that %.200s is not at depth %zu",
                        self->handle->database, position.state, position.depth);
    PYR_TRY(status);
    PYR_TRY(pyr_handle_copy_solution(&position, &self->texts, self->handle, error));
    self->moves += solution.length;
    return pyr_list_append(&self->solved, &position, 1, error);
}

static bool is_wanted(const job *self, const pyr_instance *position) {
    if (self->within_table)
        return pyr_is_of_layer(position) && position->depth <= self->contents.run.table.depth;
    return position->role == PYR_HARDEST;
}

static bool is_solved(const job *self, const pyr_instance *position) {
    return position->solution != NULL && (self->wanted->any || position->solutions != NULL);
}

static pyr_status solve_positions(job *self, pyr_error *error) {
    const pyr_list *positions = &self->contents.positions.list;
    pyr_solved_hardest *result = self->result;
    for (size_t i = 0; i < positions->count; i++) {
        const pyr_instance *position = pyr_list_at(positions, i);
        result->positions += is_wanted(self, position);
        result->solved_before += is_wanted(self, position) && is_solved(self, position);
    }
    for (size_t i = 0; i < positions->count; i++) {
        const pyr_instance *position = pyr_list_at(positions, i);
        if (result->solved_before + result->solved + self->solved.count >= self->wanted->limit)
            break;
        if (!is_wanted(self, position) || is_solved(self, position))
            continue;
        PYR_TRY(pyr_hooks_poll(&self->handle->resources.hooks, NULL, error));
        PYR_TRY(solve_position(self, *position, error));
        if (pyr_machine_seconds() - self->stored_at < SECONDS_BETWEEN_STORES &&
            self->moves < MOST_WAITING_MOVES)
            continue;
        PYR_TRY(store_solved(self, error));
        pyr_hooks_notice(&self->handle->resources.hooks, "%zu of %zu positions have solutions",
                         result->solved_before + result->solved, result->positions);
    }
    return PYR_OK;
}

static pyr_status solve_stored(pyr_solved_hardest *result, pyr_handle *handle,
                               const pyr_hardest_wanted *wanted, bool within_table,
                               pyr_error *error) {
    job self = {.handle = handle,
                .wanted = wanted,
                .within_table = within_table,
                .solved = pyr_list_of(sizeof(pyr_instance)),
                .stored_at = pyr_machine_seconds(),
                .result = result};
    pyr_status status = pyr_contents_read(&self.contents, handle->store, handle->run.name, error);
    result->depth = self.contents.run.depth;
    if (status == PYR_OK)
        status = solve_positions(&self, error);
    if (status == PYR_OK || status == PYR_CANCELLED || status == PYR_LIMIT) {
        const pyr_status stored = store_solved(&self, error);
        status = stored != PYR_OK ? stored : status;
    }
    pyr_list_clear(&self.solved);
    pyr_pool_clear(&self.texts);
    pyr_contents_clear(&self.contents);
    return status;
}

pyr_status pyr_handle_solve_hardest(pyr_solved_hardest *result, pyr_handle *handle,
                                    const pyr_hardest_wanted *wanted, pyr_error *error) {
    *result = (pyr_solved_hardest){0};
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_require_run(handle, error));
    return solve_stored(result, handle, wanted, false, error);
}

pyr_status pyr_handle_finish_positions(pyr_handle *handle, pyr_error *error) {
    static const pyr_hardest_wanted all = {.limit = UINT64_MAX};
    bool has_unsolved = false;
    PYR_TRY(pyr_handle_read_run(handle, error));
    PYR_TRY(pyr_run_has_unsolved_positions(&has_unsolved, handle->store, &handle->run, error));
    if (!has_unsolved)
        return PYR_OK;
    return solve_stored(&(pyr_solved_hardest){0}, handle, &all, true, error);
}
