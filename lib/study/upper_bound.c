/* Proving an upper bound on a run's greatest depth, and lowering it: by covering the pyramid's turn
 * orbits where they fit, and otherwise by what solving in stages guarantees. No bound is stored
 * before its method has solved some positions within it. */
#include "base/machine.h"
#include "base/number.h"
#include "solve/covering/covering.h"
#include "solve/staged/staged.h"
#include "solve/staged/words.h"
#include "store/checksums.h"
#include "store/chunks.h"
#include "store/positions.h"
#include "study/hunter.h"
#include "study/study.h"

enum {
    NARROWEST_STAGE = 360000, /* places */
    STAGE_GROWTH = 18,
    STAGE_WIDTHS = 3,
    STAGED_TRIALS = 2,
    TRIALS = 100 /* of the other methods, which solve far more quickly */
};

static const double SECONDS_BETWEEN_SAVES = 600;
static const double SHARE_FOR_SAVING = 0.03; /* of the time */

typedef struct prover {
    pyr_handle *handle;
    size_t enough;
    pyr_bounded *result;
    size_t at_least;
    size_t at_most;
    pyr_hunter hunter;
    pyr_random random;
    pyr_list steps;
    pyr_claim claim;
    pyr_checkpoint_file file;
    pyr_covering *covering;
} prover;

static void prover_clear(prover *self) {
    pyr_covering_close(self->covering);
    pyr_checkpoint_file_clear(&self->file);
    pyr_claim_clear(&self->claim);
    pyr_list_clear(&self->steps);
    pyr_hunter_clear(&self->hunter);
}

/* Another program may be hunting meanwhile. */
static pyr_status read_bounds(prover *self, pyr_error *error) {
    PYR_SCOPED(pyr_deepest) deepest = {0};
    PYR_TRY(pyr_read_deepest(&deepest, self->handle->store, self->handle->run.id, error));
    self->at_least = deepest.least_diameter;
    self->at_most = deepest.most_diameter;
    return PYR_OK;
}

static bool is_done(const prover *self) {
    return self->at_most <= PYR_MAX(self->at_least, self->enough);
}

static pyr_status store_bound(prover *self, pyr_bound_method method, size_t depth,
                              pyr_error *error) {
    pyr_handle *handle = self->handle;
    const pyr_stored_bound bound = {.method = method, .depth = depth};
    PYR_TRY(pyr_store_bound(handle->store, handle->description.definition, &bound, error));
    return read_bounds(self, error);
}

/* ---- By stages ---- */

static pyr_status replay(prover *self, const pyr_colour *position, size_t bound, pyr_error *error) {
    if (self->steps.count > bound ||
        !pyr_problem_is_solved_by(self->handle->problem, position, self->steps.items,
                                  self->steps.count))
        return PYR_FAIL(error, PYR_INTERNAL,
                        "the stages give no solution of a position within their bound");
    self->result->replayed++;
    return PYR_OK;
}

static pyr_status bound_by_words(prover *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_orbit *orbit = &handle->analysis.orbit;
    PYR_SCOPED(pyr_word_chain) chain = {0};
    PYR_TRY(pyr_word_chain_init(&chain, handle->problem, orbit, &handle->resources, error));
    const size_t bound = pyr_word_chain_guarantee(&chain);
    for (size_t trial = 0; trial < TRIALS; trial++) {
        pyr_colour position[PYR_MAX_POINTS];
        pyr_problem_random_state(position, handle->problem, orbit, &self->random);
        PYR_TRY(pyr_word_chain_solve(&self->steps, &chain, position, error));
        PYR_TRY(replay(self, position, bound, error));
    }
    pyr_hooks_notice(&handle->resources.hooks, "stages of one sticker take at most %zu moves",
                     bound);
    return store_bound(self, PYR_BY_STAGES, bound, error);
}

static pyr_status try_stages(prover *self, pyr_staged_solver *staged,
                             const pyr_component *component, size_t bound, pyr_error *error) {
    const pyr_analysis *analysis = &self->handle->analysis;
    for (size_t trial = 0; trial < STAGED_TRIALS; trial++) {
        pyr_colour position[PYR_MAX_POINTS];
        pyr_copy(position, component->goal, analysis->problem->stickers);
        pyr_chain_apply_random(position, &analysis->orbit.chain, &self->random);
        PYR_TRY(pyr_staged_solve(&self->steps, staged, position, error));
        PYR_TRY(replay(self, position, bound, error));
    }
    return PYR_OK;
}

static pyr_status bound_by_stages(prover *self, uint64_t widest, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_orbit *orbit = &handle->analysis.orbit;
    size_t bound = 0;
    for (size_t i = 0; i < orbit->component_count; i++) {
        PYR_OWNED(pyr_staged_solver) *staged = NULL;
        size_t moves = 0;
        PYR_TRY(pyr_staged_open(&staged, handle->analysis.problem, orbit, &orbit->components[i],
                                widest, &handle->resources, error));
        PYR_TRY(pyr_staged_guarantee(&moves, staged, error));
        PYR_TRY(try_stages(self, staged, &orbit->components[i], moves, error));
        bound = PYR_MAX(bound, moves);
    }
    pyr_hooks_notice(&handle->resources.hooks, "stages of up to %zu places take at most %zu moves",
                     (size_t)widest, bound);
    return store_bound(self, PYR_BY_STAGES, bound, error);
}

/* Wider stages are fewer, and mostly give a lower bound. One that is the whole group is the last.
 */
static pyr_status widen_stages(prover *self, pyr_error *error) {
    const double order = mpz_get_d(self->handle->analysis.orbit.counts.order);
    uint64_t widest = NARROWEST_STAGE;
    for (size_t i = 0; i < STAGE_WIDTHS && !is_done(self); i++, widest *= STAGE_GROWTH) {
        PYR_TRY(bound_by_stages(self, widest, error));
        if ((double)widest >= order)
            break;
    }
    return PYR_OK;
}

/* ---- By turn orbits ---- */

/* The record, random classes, and random states of the orbits that have the bound. */
static pyr_status try_entries(prover *self, pyr_error *error) {
    const pyr_analysis *analysis = &self->handle->analysis;
    const pyr_list *records = &self->hunter.holders;
    for (size_t i = 0; i < PYR_MIN(records->count, TRIALS); i++) {
        PYR_TRY(pyr_covering_solve(&self->steps, self->covering, pyr_list_at(records, i), error));
        if (self->steps.count < self->hunter.record)
            return PYR_FAIL(error, PYR_DAMAGED,
                            "%s is damaged: its record of %zu moves has a solution of %zu",
                            self->handle->database, self->hunter.record, self->steps.count);
        self->result->replayed++;
    }
    for (size_t i = 0; i < TRIALS; i++) {
        pyr_colour position[PYR_TRIANGLES];
        if (i % 2 == 0)
            pyr_problem_random_state(position, analysis->problem, &analysis->orbit, &self->random);
        else
            pyr_draw_from_open_orbit(position, self->covering, &self->random);
        PYR_TRY(pyr_covering_solve(&self->steps, self->covering, position, error));
        self->result->replayed++;
    }
    return PYR_OK;
}

static pyr_status publish_covering(prover *self, pyr_error *error) {
    const pyr_covering *covering = self->covering;
    PYR_TRY(try_entries(self, error));
    pyr_hooks_notice(&self->handle->resources.hooks,
                     "all %zu turn orbits are covered within %zu moves, and %zu of them no better",
                     (size_t)covering->orbits, covering->bound,
                     (size_t)covering->with_bound[covering->bound]);
    return store_bound(self, PYR_BY_ORBITS, covering->bound, error);
}

/* Each either has a solution within the next bound, or is a new record. So is one whose solution is
 * well past the record, nearly always. To settle one that is just past it is dear, and can wait
 * until the bound comes down to it. */
static pyr_status hunt_among_left(prover *self, pyr_error *error) {
    pyr_hunter *hunter = &self->hunter;
    const pyr_list *left = &self->covering->left;
    for (size_t i = 0; i < left->count && !is_done(self); i++) {
        const pyr_colour *position = pyr_list_at(left, i);
        const size_t record = hunter->record;
        pyr_solution answer;
        PYR_TRY(pyr_hunter_try(&answer, hunter, position, self->covering->bound - 1, error));
        if (hunter->record == record && answer.length > record + 1)
            PYR_TRY(pyr_hunter_try(&answer, hunter, position, record, error));
        if (hunter->record > record) {
            PYR_TRY(pyr_hunter_settle(hunter, "which the entries did not cover", error));
            PYR_TRY(read_bounds(self, error));
        }
        PYR_TRY(pyr_solver_first(&self->steps, self->handle->solver, error));
        PYR_TRY(pyr_covering_add_solution(self->covering, position, &self->steps, error));
        self->result->handed_over++;
    }
    return PYR_OK;
}

static pyr_status save(prover *self, pyr_error *error) {
    int fault = 0;
    PYR_TRY(pyr_covering_save(&fault, self->covering, &self->file, error));
    self->file.exists = true;
    if (fault != 0)
        pyr_hooks_notice(&self->handle->resources.hooks,
                         "the entries are not saved, which would take %s in %s: %s",
                         pyr_size_label((double)pyr_covering_bytes(self->covering)).text,
                         self->file.folder, strerror(fault));
    return PYR_OK;
}

static pyr_status cover(prover *self, pyr_error *error) {
    double next_save = pyr_machine_seconds() + SECONDS_BETWEEN_SAVES;
    for (size_t published = 0; !is_done(self);) {
        if (self->covering->bound != published) {
            published = self->covering->bound;
            PYR_TRY(publish_covering(self, error));
            continue;
        }
        PYR_TRY(pyr_covering_advance(self->covering, error));
        PYR_TRY(hunt_among_left(self, error));
        const double now = pyr_machine_seconds();
        if (now < next_save)
            continue;
        PYR_TRY(save(self, error));
        PYR_TRY(read_bounds(self, error));
        next_save =
            pyr_machine_seconds() +
            PYR_MAX(SECONDS_BETWEEN_SAVES, (pyr_machine_seconds() - now) / SHARE_FOR_SAVING);
    }
    return PYR_OK;
}

static void describe_covering(pyr_bounded *result, pyr_covering *covering) {
    result->seconds_left = pyr_covering_seconds_left(covering);
    if (covering->bound == 0)
        return;
    pyr_covering_count(covering);
    result->orbits = covering->orbits;
    result->classes = covering->classes;
    result->covered_within = covering->bound;
    for (size_t less = 0, open = 0; less < PYR_MIN(PYR_OPEN_COUNTS, covering->bound); less++) {
        open += covering->with_bound[covering->bound - less];
        result->open[less] = open;
    }
}

/* The solver has the memory that the covering leaves, and its progress is not shown. */
static pyr_status bound_by_orbits(prover *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const pyr_resources whole = handle->resources;
    handle->resources.memory = self->covering->spare_memory;
    handle->resources.hooks.report = NULL;
    const pyr_status status = cover(self, error);
    pyr_handle_drop_tables(handle);
    handle->resources = whole;
    describe_covering(self->result, self->covering);
    if (self->at_most > self->at_least && (status == PYR_OK || pyr_has_run_out(status)))
        PYR_TRY(save(self, error));
    return status;
}

/* Leaves no covering if the orbits do not fit, unless there is work to carry on. */
static pyr_status open_covering(prover *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    PYR_TRY(pyr_checkpoint_file_open(&self->file, handle->analysis.problem, error));
    const pyr_status status = pyr_covering_open(&self->covering, &handle->analysis, &self->file,
                                                &handle->resources, error);
    if (status != PYR_LIMIT || self->file.is_open)
        return status;
    pyr_hooks_notice(&handle->resources.hooks, "%s, so the bound comes from stages",
                     error->message);
    pyr_covering_close(self->covering);
    self->covering = NULL;
    return PYR_OK;
}

static pyr_status improve_bound(prover *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_handle_drop_tables(handle);
    PYR_TRY(pyr_hunter_init(&self->hunter, handle, PYR_ANY_DEPTH, error));
    if (self->at_most == PYR_ANY_DEPTH)
        PYR_TRY(bound_by_words(self, error));
    if (is_done(self))
        return PYR_OK;
    if (pyr_has_layout(handle->problem))
        PYR_TRY(open_covering(self, error));
    const pyr_status status =
        self->covering != NULL ? bound_by_orbits(self, error) : widen_stages(self, error);
    if (status != PYR_LIMIT)
        return status;
    pyr_hooks_notice(&handle->resources.hooks, "the bound can go no lower: %s", error->message);
    return PYR_OK;
}

pyr_status pyr_handle_bound(pyr_bounded *result, pyr_handle *handle, size_t enough,
                            pyr_error *error) {
    PYR_SCOPED(prover) self = {.handle = handle,
                               .enough = PYR_MIN(enough, PYR_ANY_DEPTH - 1),
                               .result = result,
                               .random = pyr_random_stream(pyr_random_next(&handle->random), 0),
                               .steps = pyr_list_of(sizeof(pyr_step))};
    *result = (pyr_bounded){0};
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_handle_require_run(handle, error));
    if (handle->run.complete)
        return PYR_OK;
    PYR_TRY(pyr_handle_collect_bounds(handle, error));
    const pyr_digest digest = pyr_definition_digest(handle->description.definition);
    PYR_TRY(pyr_claim_take(&self.claim, handle->store, digest, handle->run.name, error));
    PYR_TRY(pyr_checkpoint_file_find(&self.file, pyr_store_file(handle->store), PYR_ENTRIES_FILE,
                                     digest.text, handle->resources.scratch, error));
    PYR_TRY(read_bounds(&self, error));
    if (!is_done(&self))
        PYR_TRY(improve_bound(&self, error));
    return self.at_most == self.at_least ? pyr_checkpoint_file_remove(&self.file, error) : PYR_OK;
}
