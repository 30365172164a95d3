/* Lengths are tried in turn. When all shorter ones are ruled out, a solution of length L must pass
 * through the last layer of a table of depth t after exactly L - t moves, so one sweep settles L.
 * Before each sweep the table is deepened for as long as that is cheaper than sweeping would be. */
#include "solve/solver.h"

#include "base/machine.h"
#include "engine/sparse/sparse.h"
#include "puzzle/reason.h"
#include "solve/staged.h"
#include "solve/sweep.h"

/* Costs, in probes of a filter. */
static const double NEIGHBOUR_COST = 2;        /* in building a layer */
static const double STORED_KEY_COST = 2;       /* in reading one into a filter */
static const double STORED_LOOKUP_COST = 2000; /* of a probe with no filter */
static const double PROOF_COST = 1e6;          /* of deciding solvability */
static const double LOOKUP_ALLOWANCE = 1e7;    /* before a stored matrix is given up */

/* A fast solver seeks a shortest solution only up to this length, and this many paths. */
static const size_t FAST_LENGTH = 60;
static const double FAST_ALLOWANCE = 1e11;

struct pyr_solver {
    pyr_solver_setup setup;
    pyr_codec codec;
    pyr_pairs pairs;
    pyr_engine *engine;     /* NULL while the stored table is in use */
    const pyr_table *table; /* in use */
    pyr_descent descent;
    pyr_filter filter; /* of the table's last layer */
    pyr_fringe fringe; /* likewise */
    double swept;      /* the cost of all sweeps out to this table */
    bool has_orbit;
    pyr_status orbit_status;
    pyr_orbit orbit;

    pyr_staged_solver *staged;

    pyr_colour *position;
    bool solvability_tested;
    pyr_answer answer;
    pyr_list hits; /* paths from the position to the table */
    pyr_list path;
    pyr_pool pool;
};

static void drop_filters(pyr_solver *self) {
    pyr_filter_clear(&self->filter);
    pyr_fringe_clear(&self->fringe);
}

static pyr_status use_table(pyr_solver *self, const pyr_table *table, pyr_error *error) {
    self->table = table;
    self->swept = 0;
    drop_filters(self);
    pyr_descent_clear(&self->descent);
    return pyr_descent_init(&self->descent, &self->codec, table, error);
}

static pyr_engine_setup engine_setup(const pyr_solver *self) {
    pyr_engine_setup setup = {
        .codec = &self->codec, .resources = self->setup.resources, .total = UINT64_MAX};
    setup.resources.scratch = NULL;
    setup.resources.hooks.report = NULL;
    return setup;
}

/* Starts a table in memory, from the stored one if that is worth taking over. */
static pyr_status start_engine(pyr_solver *self, bool take_over, pyr_error *error) {
    const pyr_engine_setup setup = engine_setup(self);
    drop_filters(self);
    PYR_TRY(pyr_sparse_open(&self->engine, &setup, error));
    if (take_over)
        PYR_TRY(pyr_engine_restore(self->engine, self->setup.stored, error));
    return use_table(self, &self->engine->table, error);
}

pyr_status pyr_solver_open(pyr_solver **solver, const pyr_solver_setup *setup, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*solver, &pool, 1, error);
    pyr_solver *self = *solver;
    *self = (pyr_solver){.setup = *setup, .path = pyr_list_of(sizeof(pyr_step)), .pool = pool};
    PYR_TAKE(self->position, &self->pool, setup->problem->stickers, error);
    PYR_TRY(pyr_codec_init(&self->codec, setup->problem, error));
    PYR_TRY(pyr_pairs_init(&self->pairs, setup->problem, error));
    return setup->stored != NULL ? use_table(self, setup->stored, error)
                                 : start_engine(self, false, error);
}

void pyr_solver_close(pyr_solver *solver) {
    if (solver == NULL)
        return;
    if (solver->has_orbit)
        pyr_orbit_clear(&solver->orbit);
    pyr_staged_close(solver->staged);
    pyr_list_clear(&solver->hits);
    pyr_list_clear(&solver->path);
    drop_filters(solver);
    pyr_descent_clear(&solver->descent);
    pyr_engine_close(solver->engine);
    pyr_pairs_clear(&solver->pairs);
    pyr_codec_clear(&solver->codec);
    pyr_pool_clear(&solver->pool);
}

/* A group too large to analyse proves nothing, and the search goes on. */
static pyr_status test_solvability(pyr_solver *self, pyr_error *error) {
    if (self->solvability_tested)
        return PYR_OK;
    self->solvability_tested = true;
    if (!self->has_orbit)
        self->orbit_status = pyr_orbit_init(&self->orbit, &self->setup.problem->action, error);
    self->has_orbit = true;
    bool found = true;
    pyr_status status = self->orbit_status;
    if (status == PYR_OK)
        status =
            pyr_stabiliser_transport(&found, NULL, &self->orbit.stabiliser, self->position, error);
    if (status != PYR_OK)
        return status == PYR_LIMIT ? PYR_OK : status;
    return found ? PYR_OK
                 : pyr_explain_unsolvable(self->setup.problem, &self->orbit, self->position, error);
}

static double last_layer(const pyr_solver *self) {
    return (double)self->table->layers[self->table->depth];
}

static double table_bytes(const pyr_table *table) {
    double bytes = 0;
    for (size_t part = 0; part < table->part_count; part++)
        bytes += (double)table->parts[part].size;
    return bytes;
}

static double free_memory(const pyr_solver *self) {
    const double held = self->engine != NULL ? table_bytes(self->table) : 0;
    return (double)self->setup.resources.memory - PYR_RESERVED_MEMORY - held;
}

static double neighbours(const pyr_solver *self) {
    return last_layer(self) * (double)self->pairs.moves;
}

static bool has_room_to_grow(const pyr_solver *self) {
    pyr_engine_setup setup = engine_setup(self);
    const size_t depth = self->table->depth;
    const double next =
        PYR_MIN(pyr_pairs_paths(&self->pairs, PYR_NEEDED, depth + 1), neighbours(self));
    const double taken = table_bytes(self->table) + pyr_filter_least_bytes(next);
    setup.resources.memory = 0; /* which asks for the least */
    return taken + pyr_sparse_cost(
                       &setup,
                       &(pyr_sparse_load){.widest = last_layer(self), .kept = next, .all = next})
                       .memory <=
           (double)self->setup.resources.memory;
}

static double paths_to_table(const pyr_solver *self) {
    return pyr_pairs_paths(&self->pairs, PYR_NEEDED, self->answer.length - self->table->depth);
}

/* Brings the table to the depth that suits the length being tried, which may be that length. */
static pyr_status prepare_table(pyr_solver *self, pyr_error *error) {
    if (self->engine == NULL) {
        const double lookups = self->swept + paths_to_table(self) * STORED_LOOKUP_COST;
        const bool filterable = self->table->encoding == PYR_KEYS &&
                                pyr_filter_least_bytes(last_layer(self)) <= free_memory(self);
        if (!filterable && lookups <= LOOKUP_ALLOWANCE)
            return PYR_OK;
        if (!filterable)
            PYR_TRY(start_engine(self, false, error));
    }
    while (self->table->depth < self->answer.length && !self->table->complete) {
        const double cost = NEIGHBOUR_COST * neighbours(self);
        if (self->swept + paths_to_table(self) <= cost || !has_room_to_grow(self))
            break;
        if (cost > PROOF_COST)
            PYR_TRY(test_solvability(self, error));
        if (self->engine == NULL)
            PYR_TRY(start_engine(self, true, error));
        drop_filters(self);
        PYR_TRY(pyr_engine_grow(self->engine, true, error));
        PYR_TRY(use_table(self, self->table, error));
    }
    return PYR_OK;
}

/* A table that should have grown by now, and had no room, gets a fringe instead. */
static pyr_status add_fringe(pyr_solver *self, pyr_error *error) {
    const pyr_resources *resources = &self->setup.resources;
    if (self->filter.lines == NULL || self->fringe.words != NULL ||
        self->swept <= NEIGHBOUR_COST * neighbours(self) || has_room_to_grow(self))
        return PYR_OK;
    const double available = free_memory(self) - pyr_filter_bytes(&self->filter);
    if (available < pyr_fringe_least_bytes(neighbours(self), resources))
        return PYR_OK;
    pyr_keyset keys;
    PYR_TRY(pyr_table_layer(&keys, &self->codec, self->table, self->table->depth, error));
    return pyr_fringe_init(&self->fringe, &self->codec, &keys, neighbours(self), available,
                           resources, error);
}

static pyr_status sweep(pyr_solver *self, pyr_error *error) {
    const double paths = paths_to_table(self);
    const double lookups = paths * STORED_LOOKUP_COST;
    const double available = free_memory(self);
    const bool wants_filter =
        self->filter.lines == NULL && self->table->encoding == PYR_KEYS &&
        (self->engine != NULL || (self->swept + lookups > STORED_KEY_COST * last_layer(self) &&
                                  pyr_filter_least_bytes(last_layer(self)) <= available));
    const double cost = wants_filter || self->filter.lines != NULL ? paths : lookups;
    if (cost > PROOF_COST || (wants_filter && last_layer(self) > PROOF_COST))
        PYR_TRY(test_solvability(self, error));
    if (wants_filter) {
        pyr_keyset keys;
        PYR_TRY(pyr_table_layer(&keys, &self->codec, self->table, self->table->depth, error));
        const pyr_status status =
            pyr_filter_init(&self->filter, &keys, (uint64_t)last_layer(self),
                            PYR_MAX(available, pyr_filter_least_bytes(last_layer(self))),
                            &self->setup.resources, error);
        if (status != PYR_OK) {
            pyr_filter_clear(&self->filter); /* half a filter would hide solutions */
            return status;
        }
        self->swept = 0;
    }
    self->swept += cost;
    PYR_TRY(add_fringe(self, error));
    self->answer.fringed = self->fringe.words != NULL;
    self->answer.searched = self->answer.length - self->table->depth;
    pyr_list_clear(&self->hits);
    self->hits = pyr_list_of(self->answer.searched * sizeof(pyr_step));
    const pyr_sweep request = {.resources = &self->setup.resources,
                               .pairs = &self->pairs,
                               .reader = &self->descent.reader,
                               .filter = &self->filter,
                               .fringe = &self->fringe,
                               .start = self->position,
                               .length = self->answer.searched,
                               .every = self->setup.every};
    const double began = pyr_machine_seconds();
    const pyr_status status = pyr_sweep_run(&self->hits, &self->answer.probes, &request, error);
    self->answer.probe_seconds += pyr_machine_seconds() - began;
    return status;
}

/* Raises the bound past the table if the position is not in it. */
static pyr_status look_up(bool *found, pyr_solver *self, pyr_error *error) {
    size_t depth = 0;
    PYR_TRY(pyr_reader_depth(&depth, &self->descent.reader, self->position, error));
    *found = depth != PYR_NO_DEPTH;
    if (!*found && self->table->complete) {
        PYR_TRY(test_solvability(self, error));
        return self->orbit_status == PYR_OK
                   ? PYR_FAIL(error, PYR_DAMAGED,
                              "the table is damaged: it lacks a solvable position")
                   : PYR_FAIL(error, PYR_UNSOLVABLE, "it is not in the complete table");
    }
    self->answer.searched = 0;
    self->answer.length = *found ? depth : PYR_MAX(self->answer.length, self->table->depth + 1);
    return PYR_OK;
}

static pyr_status take_shortcut(pyr_solver *self, pyr_error *error) {
    PYR_TRY(test_solvability(self, error));
    if (self->orbit_status != PYR_OK)
        return PYR_FAIL(error, self->orbit_status, "the group is too large to analyse");
    if (self->staged == NULL)
        PYR_TRY(pyr_staged_open(&self->staged, self->setup.problem, &self->orbit,
                                &self->setup.resources, error));
    PYR_TRY(pyr_staged_solve(&self->path, self->staged, self->position, error));
    if (self->path.count > self->setup.max_depth)
        return PYR_FAIL(error, PYR_LIMIT, "the solution found has %zu moves, which is too many",
                        self->path.count);
    self->answer = (pyr_answer){.length = self->path.count, .staged = true};
    return PYR_OK;
}

static pyr_status search(pyr_solver *self, pyr_error *error) {
    const pyr_solver_setup *setup = &self->setup;
    pyr_answer *answer = &self->answer;
    bool found = false;
    PYR_TRY(look_up(&found, self, error));
    while (!found && !setup->stored_only && answer->length <= setup->max_depth) {
        if (setup->fast &&
            (answer->length > FAST_LENGTH ||
             pyr_pairs_paths(&self->pairs, PYR_NEEDED, answer->length) > FAST_ALLOWANCE))
            return take_shortcut(self, error);
        PYR_TRY(prepare_table(self, error));
        if (self->table->depth >= answer->length || self->table->complete) {
            PYR_TRY(look_up(&found, self, error));
        } else {
            PYR_TRY(sweep(self, error));
            found = self->hits.count > 0;
            answer->length += !found;
            if (!found && setup->ruled_out != NULL)
                setup->ruled_out(setup->context, answer->length);
        }
    }
    if (!found)
        PYR_TRY(test_solvability(self, error));
    if (setup->stored_only && setup->stored == NULL)
        return PYR_FAIL(error, PYR_LIMIT, "no table is stored for these rules");
    if (answer->length > setup->max_depth)
        return PYR_FAIL(error, PYR_LIMIT, "there is no solution of at most %zu moves",
                        setup->max_depth);
    if (!found)
        return PYR_FAIL(error, PYR_LIMIT,
                        "the position lies beyond the stored table, which ends at depth %zu",
                        self->table->depth);
    return PYR_OK;
}

pyr_status pyr_solver_solve(pyr_answer *answer, pyr_solver *solver, const pyr_colour *position,
                            pyr_error *error) {
    pyr_copy(solver->position, position, solver->setup.problem->stickers);
    solver->answer = (pyr_answer){0};
    solver->solvability_tested = false;
    const pyr_status status = search(solver, error);
    solver->answer.from_store = solver->engine == NULL && !solver->answer.staged;
    solver->answer.table_depth = solver->table->depth;
    *answer = solver->answer;
    return status;
}

void pyr_solver_adjust(pyr_solver *solver, size_t max_depth, bool every) {
    solver->setup.max_depth = max_depth;
    solver->setup.every = every;
}

static size_t meetings(const pyr_solver *self) {
    return self->answer.searched > 0 ? self->hits.count : 1;
}

/* Follows one of the paths out to the table, and leaves it at the start of `path`. */
static pyr_status go_to_meeting(pyr_colour *state, pyr_solver *self, size_t meeting,
                                pyr_error *error) {
    PYR_TRY(pyr_list_reserve(&self->path, self->answer.length, error));
    if (self->answer.searched > 0)
        pyr_copy(self->path.items, pyr_list_at(&self->hits, meeting), self->answer.searched);
    pyr_problem_follow(state, self->setup.problem, self->position, self->path.items,
                       self->answer.searched);
    return PYR_OK;
}

typedef struct replaying {
    const pyr_solver *solver;
    const pyr_path_visitor *visitor;
} replaying;

static pyr_status replay(void *context, bool *more, const pyr_step *path, size_t length,
                         pyr_error *error) {
    const replaying *self = context;
    if (!pyr_problem_is_solved_by(self->solver->setup.problem, self->solver->position, path,
                                  length))
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: its answer fails when replayed");
    return self->visitor->visit(self->visitor->context, more, path, length, error);
}

pyr_status pyr_solver_list(pyr_solver *solver, const pyr_path_visitor *visitor, pyr_error *error) {
    const pyr_answer *answer = &solver->answer;
    replaying context = {.solver = solver, .visitor = visitor};
    pyr_colour state[PYR_MAX_POINTS];
    bool more = true;
    if (answer->staged)
        return replay(&context, &more, solver->path.items, answer->length, error);
    for (size_t meeting = 0; more && meeting < meetings(solver); meeting++) {
        PYR_TRY(go_to_meeting(state, solver, meeting, error));
        PYR_TRY(pyr_descent_list(&more, &solver->descent, state, answer->length - answer->searched,
                                 solver->path.items, answer->searched,
                                 &(pyr_path_visitor){.visit = replay, .context = &context}, error));
    }
    return PYR_OK;
}

typedef struct spelling {
    const pyr_problem *problem;
    pyr_text *text;
    pyr_list *steps;
} spelling;

static pyr_status spell(void *context, bool *more, const pyr_step *path, size_t length,
                        pyr_error *error) {
    const spelling *self = context;
    *more = false;
    pyr_problem_write_path(self->text, self->problem, path, length);
    PYR_TRY(pyr_text_check(self->text, error));
    return self->steps != NULL ? pyr_list_append(self->steps, path, length, error) : PYR_OK;
}

pyr_status pyr_solver_first(pyr_text *text, pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    spelling context = {.problem = solver->setup.problem, .text = text, .steps = steps};
    return pyr_solver_list(solver, &(pyr_path_visitor){.visit = spell, .context = &context}, error);
}

pyr_status pyr_solver_count(mpz_t count, pyr_solver *solver, pyr_error *error) {
    const pyr_answer *answer = &solver->answer;
    pyr_colour state[PYR_MAX_POINTS];
    mpz_set_ui(count, 0);
    for (size_t meeting = 0; meeting < meetings(solver); meeting++) {
        PYR_TRY(go_to_meeting(state, solver, meeting, error));
        PYR_TRY(pyr_descent_count(count, &solver->descent, state, answer->length - answer->searched,
                                  error));
    }
    return PYR_OK;
}
