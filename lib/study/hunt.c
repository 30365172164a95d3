/* Hunting for deep positions. The record is the most moves that a stored position is proven to
 * need. A candidate is discarded as soon as it has a solution that short, and most have one at
 * once. One that has none is the new record, and is searched on. If that search is stopped, the
 * bound that it has reached is stored. So a position too deep to solve still counts, and a later
 * hunt takes it up. */
#include "api/handle.h"
#include "puzzle/colouring.h"
#include "store/findings.h"
#include "study/related.h"

/* ---- Candidates ----
 *
 * Positions that may be deep, for a hunt to try. All of them are solvable. */

typedef enum candidate_kind {
    RANDOM_CANDIDATE,
    SYMMETRIC_CANDIDATE,     /* kept by a symmetry of the run, or else of the solid */
    NEARLY_SOLVED_CANDIDATE, /* with only a few stickers wrong */
    NEIGHBOUR_CANDIDATE,     /* a few moves from a record */
    CANDIDATE_KINDS
} candidate_kind;

enum {
    ATTEMPTS = 64, /* at a solvable position of some kind */
    MOST_FEW_EXCHANGES = 3,
    MOST_MOVES_FROM_RECORD = 3
};

/* As in "a symmetric position". */
static const char *candidate_kind_name(candidate_kind kind) {
    static const char *const names[CANDIDATE_KINDS] = {
        [RANDOM_CANDIDATE] = "a random position",
        [SYMMETRIC_CANDIDATE] = "a symmetric position",
        [NEARLY_SOLVED_CANDIDATE] = "a nearly solved position",
        [NEIGHBOUR_CANDIDATE] = "a neighbour of a record"};
    return names[kind];
}

static size_t below(pyr_random *random, size_t bound) {
    return pyr_random_below(random, (uint32_t)bound);
}

/* NULL if there is none but the identity, which is first in both lists. */
static const pyr_point *draw_symmetry(const pyr_analysis *analysis, pyr_random *random) {
    const pyr_symmetries *of_run = analysis->symmetries;
    const pyr_list *of_solid = &analysis->problem->puzzle.symmetries;
    if (of_run->count > 1)
        return of_run->members[1 + below(random, of_run->count - 1)].stickers;
    if (of_solid->count > 1)
        return pyr_list_at(of_solid, 1 + below(random, of_solid->count - 1));
    return NULL;
}

/* Whether two stickers lie in different cycles of one length. */
static bool are_in_twin_cycles(const pyr_point *symmetry, size_t a, size_t b) {
    size_t from_a = a;
    size_t from_b = b;
    do {
        from_a = symmetry[from_a];
        from_b = symmetry[from_b];
    } while (from_a != a && from_a != b && from_b != b);
    return a != b && from_a == a && from_b == b;
}

/* Exchanges the colours along pairs of a symmetry's cycles. That commutes with the symmetry, so if
 * it kept the colouring's class, it still does. */
static void exchange_cycles(pyr_colour *colouring, const pyr_problem *problem,
                            const pyr_point *symmetry, size_t exchanges, pyr_random *random) {
    pyr_point orbits[PYR_MAX_POINTS];
    pyr_action_orbits(orbits, &problem->action);
    for (size_t tries = 0; exchanges > 0 && tries < ATTEMPTS * problem->stickers; tries++) {
        const size_t first = below(random, problem->stickers);
        size_t b = below(random, problem->stickers);
        if (orbits[first] != orbits[b] || colouring[first] == colouring[b] ||
            !are_in_twin_cycles(symmetry, first, b))
            continue;
        size_t a = first;
        do {
            const pyr_colour colour = colouring[a];
            colouring[a] = colouring[b];
            colouring[b] = colour;
            a = symmetry[a];
            b = symmetry[b];
        } while (a != first);
        exchanges--;
    }
}

/* Exchanges know nothing of the group, so it is asked about each result. */
static pyr_status draw_by_exchanges(bool *found, pyr_colour *colouring, pyr_analysis *analysis,
                                    bool symmetric, pyr_random *random, pyr_error *error) {
    const pyr_problem *problem = analysis->problem;
    pyr_point identity[PYR_MAX_POINTS];
    pyr_perm_identity(identity, problem->stickers);
    for (size_t attempt = 0; attempt < ATTEMPTS && !*found; attempt++) {
        const pyr_point *symmetry = symmetric ? draw_symmetry(analysis, random) : identity;
        if (symmetry == NULL)
            return PYR_OK;
        const size_t most = symmetric ? problem->stickers : MOST_FEW_EXCHANGES;
        pyr_copy(colouring, problem->action.colouring, problem->stickers);
        exchange_cycles(colouring, problem, symmetry, 1 + below(random, most), random);
        const pyr_status status = pyr_orbit_holds(found, &analysis->orbit, colouring, error);
        if (status != PYR_GAVE_UP)
            PYR_TRY(status);
        *found = *found && status == PYR_OK;
    }
    return PYR_OK;
}

/* A one-way move is made in either direction. */
static void draw_neighbour(pyr_colour *colouring, const pyr_problem *problem,
                           const pyr_list *records, pyr_random *random) {
    pyr_copy(colouring, pyr_list_at(records, below(random, records->count)), problem->stickers);
    for (size_t left = 1 + below(random, MOST_MOVES_FROM_RECORD); left > 0; left--) {
        const pyr_move *move = &problem->moves[below(random, problem->move_count)];
        pyr_apply(colouring, below(random, 2) == 0 ? move->away : move->toward, problem->stickers);
    }
}

/* Draws a candidate of the kind that *kind asks for. If none turns up, it draws a random one, and
 * says so there. The analysis is a full one, with its group counted. `records` is a list of
 * colourings. */
static pyr_status draw_candidate(pyr_colour *colouring, candidate_kind *kind,
                                 pyr_analysis *analysis, const pyr_list *records,
                                 pyr_random *random, pyr_error *error) {
    bool found = false;
    if (*kind == NEIGHBOUR_CANDIDATE && records->count > 0) {
        draw_neighbour(colouring, analysis->problem, records, random);
        return PYR_OK;
    }
    if (*kind == SYMMETRIC_CANDIDATE || *kind == NEARLY_SOLVED_CANDIDATE)
        PYR_TRY(draw_by_exchanges(&found, colouring, analysis, *kind == SYMMETRIC_CANDIDATE, random,
                                  error));
    if (!found) {
        *kind = RANDOM_CANDIDATE;
        pyr_problem_random_state(colouring, analysis->problem, &analysis->orbit, random);
    }
    return PYR_OK;
}

/* ---- The hunt ---- */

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
    candidate_kind kind = (candidate_kind)(number % CANDIDATE_KINDS);
    pyr_colour position[PYR_MAX_POINTS];
    PYR_TRY(draw_candidate(position, &kind, &handle->analysis, &self->holders, &random, error));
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
    return prove_depth(self, candidate_kind_name(kind), error);
}

/* Takes up where earlier hunts stopped, on this run or on one that is related to it. */
static pyr_status resume(hunter *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_colour position[PYR_MAX_POINTS];
    PYR_TRY(pyr_related_take_deepest(handle->store, &handle->run, &handle->analysis, error));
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
