/* Bidirectional search (Pohl, 1971), or meeting in the middle. A table holds the states near the
 * goal, and paths from the position are tried until one ends in it.
 *
 * Lengths are tried in turn, each on states or on turn orbits, whichever is cheaper. A fast query
 * turns to a search of fixed effort once that would be slow. */
#include "solve/solver.h"

#include <math.h>

#include "base/machine.h"
#include "puzzle/reason.h"
#include "solve/orbits/orbit_search.h"
#include "solve/staged/staged.h"
#include "solve/states/goal.h"
#include "solve/states/sweep.h"

/* ---- Solvability ----
 *
 * An unsolvable position would keep a search going for ever. The group can prove it unsolvable, and
 * is asked as soon as the search has cost as much as that proof does. */

typedef enum solvability {
    UNTESTED,
    SOLVABLE,
    UNDECIDED /* the group is too large */
} solvability;

struct pyr_solver {
    pyr_analysis *analysis;
    pyr_resources resources; /* the goal and the orbit search share its memory */
    pyr_goal goal;
    pyr_orbit_search *orbits; /* NULL unless the problem has a layout */
    bool forces_orbits;
    pyr_staged_solver *staged; /* NULL until it is needed */

    /* Of the position in hand. */
    pyr_colour *position;
    pyr_query query;
    solvability known;
    double spent;
    pyr_answer answer; /* its length is the one being tried, and all shorter ones are ruled out */
    pyr_best best;
    /* The answer is the best solution seen. There is no list of shortest paths. */
    bool has_only_best;
    pyr_list openings; /* from the last sweep on orbits */
    pyr_list hits;     /* paths from the position to the table */
    pyr_list path;
    pyr_pool pool;
};

static const double PROOF_COST = 1e6;

/* PYR_UNSOLVABLE if the group proves that. One that is too large to analyse proves nothing. */
static pyr_status test_solvability(pyr_solver *self, pyr_error *error) {
    pyr_analysis *analysis = self->analysis;
    if (self->known != UNTESTED)
        return PYR_OK;
    self->known = UNDECIDED;
    bool solvable = false;
    pyr_status status = pyr_analysis_require_group(analysis, error);
    if (status == PYR_OK)
        status = pyr_orbit_holds(&solvable, &analysis->orbit, self->position, error);
    if (status != PYR_OK)
        return status == PYR_GAVE_UP ? PYR_OK : status;
    if (!solvable)
        return pyr_explain_unsolvable(analysis->problem, &analysis->orbit, self->position, error);
    self->known = SOLVABLE;
    return PYR_OK;
}

/* Is called before each piece of work. */
static pyr_status charge_search(pyr_solver *self, double cost, pyr_error *error) {
    self->spent += cost;
    PYR_TRY(pyr_hooks_poll(&self->goal.resources.hooks, NULL, error));
    return self->spent > PROOF_COST ? test_solvability(self, error) : PYR_OK;
}

/* For a position that has no depth, by the evidence of the table and the paths. */
static pyr_status refuse_position(pyr_solver *self, const char *evidence, pyr_error *error) {
    PYR_TRY(test_solvability(self, error));
    if (self->known == UNDECIDED)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "%s", evidence);
    if (self->goal.stored == NULL)
        return PYR_FAIL(error, PYR_INTERNAL, "the search missed a solvable position");
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: it lacks a solvable position");
}

/* ---- Meeting on states ----
 *
 * When all shorter lengths are ruled out, a solution of length L must pass through the last layer
 * of a table of depth t after exactly L - t moves, so one sweep settles L. Before each sweep the
 * table is deepened for as long as that is cheaper than sweeping would be. */

/* 0 if no solution is known. */
static inline size_t pyr_best_length(const pyr_solver *self) {
    return self->best.length != PYR_ANY_DEPTH ? self->best.length : 0;
}

static pyr_worth least_worth(const pyr_solver *self) {
    return self->query.every ? PYR_REPEATED : PYR_NEEDED;
}

/* Of the sweeps from so many colourings, which are all `length` moves from the target. */
static double paths_to_table(const pyr_solver *self, size_t starts, size_t length) {
    const size_t depth = PYR_MIN(self->goal.table->depth, length);
    return (double)starts *
           pyr_pairs_paths(&self->analysis->pairs, least_worth(self), length - depth);
}

/* Brings the table to the depth that suits those sweeps, which may be that length. */
static pyr_status prepare_table(pyr_solver *self, size_t starts, size_t length, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    PYR_TRY(pyr_goal_leave_slow_table(goal, paths_to_table(self, starts, length), error));
    while (goal->table->depth < length &&
           pyr_goal_should_grow(goal, paths_to_table(self, starts, length))) {
        PYR_TRY(charge_search(self, pyr_goal_growth_cost(goal), error));
        PYR_TRY(pyr_goal_grow(goal, error));
    }
    return PYR_OK;
}

/* Adds to the hits those that begin with an opening, which may be empty. */
static pyr_status sweep_after(pyr_solver *self, const pyr_step *opening, size_t opening_length,
                              pyr_error *error) {
    pyr_goal *goal = &self->goal;
    pyr_answer *answer = &self->answer;
    pyr_colour start[PYR_MAX_POINTS];
    pyr_problem_follow(start, self->analysis->problem, self->position, opening, opening_length);
    const pyr_sweep request = {.resources = &goal->readers,
                               .pairs = &self->analysis->pairs,
                               .reader = &goal->descent.reader,
                               .circuit = &goal->circuit,
                               .filter = &goal->filter,
                               .fringe = &goal->fringe,
                               .start = start,
                               .length = answer->search.searched - opening_length,
                               .every = self->query.every,
                               .best_length = pyr_best_length(self)};
    PYR_SCOPED(pyr_list) found = pyr_list_of(request.length * sizeof(pyr_step));
    const double began = pyr_machine_seconds();
    const pyr_status status = pyr_sweep_run(&found, &answer->search.probes, &request, error);
    answer->search.probe_seconds += pyr_machine_seconds() - began;
    PYR_TRY(status);
    PYR_TRY(pyr_list_reserve(&self->hits, found.count, error));
    for (size_t i = 0; i < found.count; i++) {
        pyr_step *hit = pyr_list_at(&self->hits, self->hits.count++);
        pyr_copy(hit, opening, opening_length);
        pyr_copy(hit + opening_length, pyr_list_at(&found, i), request.length);
    }
    return PYR_OK;
}

/* Gets ready for sweeps of so many paths in all, and empties the hits. */
static pyr_status prepare_sweeps(pyr_solver *self, double paths, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    pyr_answer *answer = &self->answer;
    PYR_TRY(charge_search(self, pyr_goal_sweep_cost(goal, paths), error));
    PYR_TRY(pyr_goal_prepare_sweep(goal, paths, error));
    answer->search.fringed = goal->fringe.words != NULL;
    answer->search.searched = answer->length - goal->table->depth;
    pyr_list_clear(&self->hits);
    self->hits = pyr_list_of(answer->search.searched * sizeof(pyr_step));
    return PYR_OK;
}

/* Raises the bound by one if there is no solution of its length. */
static pyr_status sweep(bool *found, pyr_solver *self, pyr_error *error) {
    const double paths = paths_to_table(self, 1, self->answer.length);
    if (paths == 0)
        return refuse_position(self, "no shortest path is long enough to reach it", error);
    PYR_TRY(prepare_sweeps(self, paths, error));
    PYR_TRY(sweep_after(self, &(pyr_step){0}, 0, error));
    *found = self->hits.count > 0;
    if (!*found)
        self->answer.length++;
    return PYR_OK;
}

/* Raises the bound past the table if the position is not in it. */
static pyr_status look_up_position(bool *found, pyr_solver *self, pyr_error *error) {
    const pyr_table *table = self->goal.table;
    pyr_answer *answer = &self->answer;
    size_t depth = 0;
    PYR_TRY(pyr_reader_depth(&depth, &self->goal.descent.reader, self->position, answer->length,
                             error));
    *found = depth != PYR_NO_DEPTH;
    if (!*found && table->complete)
        return refuse_position(self, "it is not in the complete table", error);
    answer->search.searched = 0;
    answer->length = *found ? depth : PYR_MAX(answer->length, table->depth + 1);
    return PYR_OK;
}

/* Finds the hits of the length being tried, or else raises the bound. */
static pyr_status meet_on_states(bool *found, pyr_solver *self, pyr_error *error) {
    self->answer.search.method = PYR_ON_STATES;
    PYR_TRY(prepare_table(self, 1, self->answer.length, error));
    if (self->goal.table->depth >= self->answer.length || self->goal.table->complete)
        return look_up_position(found, self, error);
    return sweep(found, self, error);
}

/* About what that would cost. It gives up a stored table that would be too slow for it. */
static pyr_status cost_on_states(double *cost, pyr_solver *self, pyr_error *error) {
    const size_t length = self->answer.length;
    PYR_TRY(pyr_goal_leave_slow_table(&self->goal, paths_to_table(self, 1, length), error));
    *cost = pyr_goal_forecast(&self->goal, length, least_worth(self));
    return PYR_OK;
}

/* Makes hits of the openings, which all lead to shortest solutions. */
static pyr_status complete_openings(pyr_solver *self, pyr_error *error) {
    const pyr_list *openings = &self->openings;
    const size_t length = openings->size / sizeof(pyr_step);
    const size_t rest = self->answer.length - length;
    PYR_TRY(prepare_table(self, openings->count, rest, error));
    if (self->goal.table->depth >= rest) {
        self->answer.search.searched = length;
        pyr_list_clear(&self->hits);
        self->hits = pyr_list_of(openings->size);
        return pyr_list_append(&self->hits, openings->items, openings->count, error);
    }
    PYR_TRY(prepare_sweeps(self, paths_to_table(self, openings->count, rest), error));
    for (size_t i = 0; i < openings->count; i++) {
        const size_t before = self->hits.count;
        PYR_TRY(sweep_after(self, pyr_list_at(openings, i), length, error));
        if (self->hits.count == before)
            return refuse_position(self, "an opening leads nowhere", error);
    }
    return PYR_OK;
}

/* ---- Meeting on turn orbits ----
 *
 * On the pyramid a length may be settled on turn orbits, if that is cheaper than on states. That
 * gives the openings of the solutions. What is left of each is short, and is found on states. */

static inline uint64_t bytes_for_orbits(const pyr_solver *self) {
    return self->orbits != NULL ? pyr_orbit_search_bytes(self->orbits) : 0;
}

static inline uint64_t memory_besides(const pyr_solver *self, uint64_t held) {
    return self->resources.memory - PYR_MIN(held, self->resources.memory);
}

/* Makes the best solution the answer. */
static inline void settle_for_best(pyr_solver *self) {
    self->has_only_best = true;
    self->answer.unproven = self->query.fast || self->best.length > self->answer.length;
    self->answer.length = self->best.length;
}

static const double SHARE_FOR_TRIALS = 0.1; /* of the cost on states */

/* With fewer, orbits were not seen to pay for a proof. They still give a short solution early. */
static const uint64_t FEWEST_CLASSES_FOR_ORBITS = 1000000000000;

/* Whether the best solution answers the query, with no more search. */
static bool is_settled(const pyr_solver *self) {
    const pyr_query *query = &self->query;
    const size_t best = pyr_best_length(self);
    if (best == 0 || best > query->max_depth)
        return false;
    return best <= query->enough || (query->length_only && best == self->answer.length);
}

static pyr_wanted wanted_of_next_sweep(const pyr_solver *self) {
    if (self->query.length_only || pyr_orbit_search_next_length(self->orbits) < self->answer.length)
        return PYR_ANY_SOLUTION;
    return self->query.every ? PYR_ALL_OPENINGS : PYR_FIRST_OPENING;
}

/* The best solution is nearly always within a move or two of the shortest. */
static size_t last_length_to_sweep(const pyr_solver *self) {
    const size_t best = pyr_best_length(self);
    return PYR_MIN(self->query.length_only && best > 0 ? best - 1 : best, self->query.max_depth);
}

static bool has_many_orbits(const pyr_solver *self) {
    return self->analysis->total >= FEWEST_CLASSES_FOR_ORBITS;
}

/* A forecast from a few early matches may be far too high. So a shorter sweep is made anyway if it
 * costs next to nothing, and the forecast is then made again. */
static bool do_orbits_pay(const pyr_solver *self, double rival) {
    const size_t length = self->answer.length;
    const size_t next = pyr_orbit_search_next_length(self->orbits);
    if (next > length)
        return false;
    return pyr_orbit_search_cost(self->orbits, next) < SHARE_FOR_TRIALS * rival ||
           (has_many_orbits(self) && pyr_orbit_search_cost(self->orbits, length) < rival);
}

/* Where orbits are many they make far better use of the memory, and may take what the goal holds.
 */
static void give_orbits_memory(pyr_solver *self, bool may_evict) {
    const uint64_t kept = may_evict ? 0 : pyr_goal_bytes(&self->goal);
    self->orbits->resources.memory = memory_besides(self, PYR_RESERVED_MEMORY + kept);
}

/* The goal has whatever the orbits leave. */
static pyr_status confine_goal(pyr_solver *self, uint64_t orbit_bytes, pyr_error *error) {
    pyr_goal *goal = &self->goal;
    goal->resources.memory = memory_besides(self, orbit_bytes);
    if (pyr_goal_bytes(goal) > memory_besides(self, PYR_RESERVED_MEMORY + orbit_bytes))
        return pyr_goal_restart(goal, error);
    return PYR_OK;
}

static pyr_status sweep_next_length(pyr_solver *self, pyr_error *error) {
    pyr_orbit_search *orbits = self->orbits;
    const size_t enough =
        PYR_MAX(self->answer.length, PYR_MIN(self->query.enough, self->query.max_depth));
    PYR_TRY(charge_search(self, pyr_orbit_search_cost(orbits, pyr_orbit_search_next_length(orbits)),
                          error));
    PYR_TRY(confine_goal(self, pyr_orbit_search_next_bytes(orbits), error));
    pyr_list_clear(&self->openings);
    self->answer.search.method = PYR_ON_ORBITS;
    PYR_TRY(pyr_orbit_search_sweep(&self->openings, &self->best, orbits, wanted_of_next_sweep(self),
                                   enough, error));
    orbits->last_length = last_length_to_sweep(self);
    return PYR_OK;
}

/* As meet_on_states, by whichever method is cheaper. It may settle for the best solution. */
static pyr_status meet_either_way(bool *found, pyr_solver *self, pyr_error *error) {
    double rival = INFINITY;
    if (!self->forces_orbits)
        PYR_TRY(cost_on_states(&rival, self, error));
    if (rival < PYR_LEAST_ORBIT_COST)
        return meet_on_states(found, self, error);
    give_orbits_memory(self, has_many_orbits(self));
    while (!is_settled(self) && do_orbits_pay(self, rival))
        PYR_TRY(sweep_next_length(self, error));
    if (is_settled(self)) {
        *found = true;
        settle_for_best(self);
        return PYR_OK;
    }
    if (self->orbits->length < self->answer.length)
        return meet_on_states(found, self, error);
    *found = self->openings.count > 0;
    if (*found)
        return complete_openings(self, error);
    self->answer.length++;
    return PYR_OK;
}

/* Seeks a best solution with a fixed effort. */
static pyr_status meet_quickly(pyr_solver *self, pyr_error *error) {
    self->answer.search.method = PYR_ON_ORBITS;
    give_orbits_memory(self, false);
    PYR_TRY(pyr_orbit_search_quickly(&self->best, self->orbits, error));
    return confine_goal(self, bytes_for_orbits(self), error);
}

/* ---- The solver ---- */

static const double LONG_SEARCH_COST = 2e8; /* by then there should be some solution to show */
static const double LONG_STEP_SECONDS = 1;  /* a bound that took this long is worth a notice */

/* A fast solver seeks a shortest solution only up to this length, and this many paths. */
static const size_t FAST_LENGTH = 60;
static const double FAST_ALLOWANCE = 1e11;

pyr_status pyr_solver_open(pyr_solver **solver, pyr_analysis *analysis, const pyr_table *stored,
                           const pyr_resources *resources, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*solver, &pool, 1, error);
    pyr_solver *self = *solver;
    *self = (pyr_solver){.analysis = analysis,
                         .resources = *resources,
                         .best.steps = pyr_list_of(sizeof(pyr_step)),
                         .path = pyr_list_of(sizeof(pyr_step)),
                         .pool = pool};
    PYR_TAKE(self->position, &self->pool, analysis->problem->stickers, error);
    PYR_TRY(pyr_goal_init(&self->goal, analysis, stored, resources, error));
    if (!pyr_has_layout(analysis->problem))
        return PYR_OK;
    PYR_TAKE(self->orbits, &self->pool, 1, error);
    pyr_orbit_search_init(self->orbits, analysis, resources);
    return PYR_OK;
}

void pyr_solver_close(pyr_solver *solver) {
    if (solver == NULL)
        return;
    pyr_staged_close(solver->staged);
    if (solver->orbits != NULL)
        pyr_orbit_search_clear(solver->orbits);
    pyr_list_clear(&solver->best.steps);
    pyr_list_clear(&solver->openings);
    pyr_list_clear(&solver->hits);
    pyr_list_clear(&solver->path);
    pyr_goal_clear(&solver->goal);
    pyr_pool_clear(&solver->pool);
}

void pyr_solver_force_states(pyr_solver *solver) {
    solver->orbits = NULL;
}

void pyr_solver_force_orbits(pyr_solver *solver, size_t most_radius) {
    solver->forces_orbits = true;
    solver->orbits->too_large = most_radius + 1;
}

uint64_t pyr_solver_bytes(const pyr_solver *solver) {
    return solver != NULL ? pyr_goal_bytes(&solver->goal) + bytes_for_orbits(solver) : 0;
}

/* ---- Solutions that are not proven shortest ---- */

static pyr_status solve_in_stages(pyr_solver *self, pyr_error *error) {
    pyr_analysis *analysis = self->analysis;
    pyr_resources resources = self->resources;
    resources.memory = memory_besides(self, pyr_solver_bytes(self));
    PYR_TRY(test_solvability(self, error));
    PYR_TRY(pyr_analysis_require_group(analysis, error));
    pyr_component *component = analysis->orbit.components;
    if (analysis->orbit.component_count > 1)
        PYR_TRY(pyr_orbit_locate(&component, NULL, &analysis->orbit, self->position, error));
    if (!pyr_staged_is_for(self->staged, component)) {
        pyr_staged_close(self->staged);
        PYR_TRY(pyr_staged_open(&self->staged, analysis->problem, &analysis->orbit, component,
                                &resources, error));
    }
    PYR_TRY(pyr_staged_solve(&self->best.steps, self->staged, self->position, error));
    self->best.length = self->best.steps.count;
    return PYR_OK;
}

/* The same, keeping none of the staged solver's memory. */
static pyr_status solve_in_stages_once(pyr_solver *self, pyr_error *error) {
    const pyr_status status = solve_in_stages(self, error);
    pyr_staged_close(self->staged);
    self->staged = NULL;
    return status;
}

/* Where memory is short, the table of orbits and the staged solver take turns with it. */
static pyr_status solve_in_stages_with_room(pyr_solver *self, pyr_error *error) {
    if (bytes_for_orbits(self) <= self->resources.memory / 8)
        return solve_in_stages(self, error);
    pyr_orbit_table_clear(&self->orbits->table);
    return solve_in_stages_once(self, error);
}

/* So that a search on the pyramid that is stopped has something to show, even where no orbits have
 * met. The search needs the memory, and can do without this. */
static pyr_status have_some_solution(pyr_solver *self, pyr_error *error) {
    if (self->orbits == NULL || self->query.length_only || self->spent < LONG_SEARCH_COST ||
        self->best.length != PYR_ANY_DEPTH)
        return PYR_OK;
    const pyr_status status = solve_in_stages_once(self, error);
    return status == PYR_LIMIT || status == PYR_GAVE_UP ? PYR_OK : status;
}

static bool is_slow_for_fast_query(const pyr_solver *self) {
    const size_t length = self->answer.length;
    return length > FAST_LENGTH ||
           pyr_pairs_paths(&self->analysis->pairs, PYR_NEEDED, length) > FAST_ALLOWANCE;
}

static pyr_status solve_quickly(pyr_solver *self, pyr_error *error) {
    PYR_TRY(test_solvability(self, error));
    if (self->orbits != NULL)
        PYR_TRY(meet_quickly(self, error));
    if (self->best.length == PYR_ANY_DEPTH) {
        self->answer.search.method = PYR_IN_STAGES;
        PYR_TRY(solve_in_stages_with_room(self, error));
    }
    if (self->best.length > self->query.max_depth)
        return PYR_FAIL(error, PYR_TOO_DEEP, "the solution found has %zu moves, which is too many",
                        self->best.length);
    settle_for_best(self);
    return PYR_OK;
}

/* ---- The search ---- */

/* Raises the bound by one at least, unless it finds an answer. */
static pyr_status try_length(bool *found, pyr_solver *self, pyr_error *error) {
    if (self->orbits == NULL || self->query.fast)
        return meet_on_states(found, self, error);
    PYR_TRY(have_some_solution(self, error));
    return meet_either_way(found, self, error);
}

static void announce_bounds(const pyr_solver *self, double seconds) {
    const pyr_hooks *hooks = &self->resources.hooks;
    if (pyr_best_length(self) > 0)
        pyr_hooks_notice(hooks, "no solution has fewer than %zu moves, and one has %zu (%.1f s)",
                         self->answer.length, self->best.length, seconds);
    else
        pyr_hooks_notice(hooks, "no solution has fewer than %zu moves (%.1f s)",
                         self->answer.length, seconds);
}

static pyr_status search(pyr_solver *self, pyr_error *error) {
    const pyr_query *query = &self->query;
    const pyr_answer *answer = &self->answer;
    bool found = false;
    PYR_TRY(pyr_goal_expect_lookup(&self->goal, error));
    PYR_TRY(look_up_position(&found, self, error));
    while (!found && !query->stored_only && answer->length <= query->max_depth) {
        if (query->fast && is_slow_for_fast_query(self))
            return solve_quickly(self, error);
        const double began = pyr_machine_seconds();
        PYR_TRY(try_length(&found, self, error));
        const double seconds = pyr_machine_seconds() - began;
        if (!found && seconds >= LONG_STEP_SECONDS)
            announce_bounds(self, seconds);
    }
    if (!found)
        PYR_TRY(test_solvability(self, error));
    if (query->stored_only && self->goal.stored == NULL)
        return PYR_FAIL(error, PYR_TOO_DEEP, "no table is stored for these rules");
    if (answer->length > query->max_depth)
        return PYR_FAIL(error, PYR_TOO_DEEP, "there is no solution of at most %zu moves",
                        query->max_depth);
    if (!found)
        return PYR_FAIL(error, PYR_TOO_DEEP,
                        "the position lies beyond the stored table, which ends at depth %zu",
                        self->goal.table->depth);
    return PYR_OK;
}

static void describe_search(pyr_solver *self) {
    pyr_answer *answer = &self->answer;
    answer->search.from_store = self->goal.engine == NULL && !self->has_only_best;
    answer->search.table_depth = self->goal.table->depth;
    if (self->orbits == NULL)
        return;
    answer->search.orbit_radius = self->orbits->table.side.radius;
    answer->search.probes += self->orbits->done.probes;
    answer->search.matches = self->orbits->done.matches;
    answer->search.probe_seconds += self->orbits->seconds;
}

pyr_status pyr_solver_solve(pyr_answer *answer, pyr_solver *solver, const pyr_colour *position,
                            const pyr_query *query, pyr_error *error) {
    pyr_copy(solver->position, position, solver->analysis->problem->stickers);
    solver->query = *query;
    solver->known = UNTESTED;
    solver->spent = 0;
    solver->answer = (pyr_answer){0};
    solver->best.length = PYR_ANY_DEPTH;
    solver->has_only_best = false;
    if (solver->orbits != NULL)
        pyr_orbit_search_begin(solver->orbits, position);
    *answer = solver->answer;
    /* A table that was built for a search would give other answers than the stored one. */
    if (query->stored_only && solver->goal.engine != NULL && solver->goal.stored != NULL)
        PYR_TRY(pyr_goal_restart(&solver->goal, error));
    const pyr_status status = search(solver, error);
    if (status == PYR_OK)
        describe_search(solver);
    solver->answer.best_length = pyr_best_length(solver);
    *answer = solver->answer;
    return status;
}

/* ---- The solutions ----
 *
 * Listing and counting the solutions that a search has found. Each is a hit, which leads to the
 * table, and then a way down through it. */

static size_t meetings(const pyr_solver *self) {
    return self->answer.search.searched > 0 ? self->hits.count : 1;
}

/* Follows one of the paths out to the table, and leaves it at the start of `path`. */
static pyr_status go_to_meeting(pyr_colour *state, pyr_solver *self, size_t meeting,
                                pyr_error *error) {
    PYR_TRY(pyr_list_reserve(&self->path, self->answer.length, error));
    if (self->answer.search.searched > 0)
        pyr_copy(self->path.items, pyr_list_at(&self->hits, meeting), self->answer.search.searched);
    pyr_problem_follow(state, self->analysis->problem, self->position, self->path.items,
                       self->answer.search.searched);
    return PYR_OK;
}

typedef struct replaying {
    const pyr_solver *solver;
    const pyr_path_visitor *visitor;
} replaying;

static pyr_status replay(void *context, bool *more, const pyr_step *path, size_t length,
                         pyr_error *error) {
    const replaying *self = context;
    const pyr_solver *solver = self->solver;
    const bool works =
        pyr_problem_is_solved_by(solver->analysis->problem, solver->position, path, length);
    if (!works && solver->answer.search.from_store)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: its answer fails when replayed");
    if (!works)
        return PYR_FAIL(error, PYR_INTERNAL, "a solution fails when replayed");
    return self->visitor->visit(self->visitor->context, more, path, length, error);
}

pyr_status pyr_solver_list(pyr_solver *solver, const pyr_path_visitor *visitor, pyr_error *error) {
    const pyr_answer *answer = &solver->answer;
    replaying context = {.solver = solver, .visitor = visitor};
    pyr_colour state[PYR_MAX_POINTS];
    bool more = true;
    if (solver->has_only_best)
        return replay(&context, &more, solver->best.steps.items, answer->length, error);
    for (size_t meeting = 0; more && meeting < meetings(solver); meeting++) {
        PYR_TRY(go_to_meeting(state, solver, meeting, error));
        PYR_TRY(pyr_descent_list(&more, &solver->goal.descent, state,
                                 answer->length - answer->search.searched, solver->path.items,
                                 answer->search.searched,
                                 &(pyr_path_visitor){.visit = replay, .context = &context}, error));
    }
    return PYR_OK;
}

static pyr_status keep_first(void *context, bool *more, const pyr_step *path, size_t length,
                             pyr_error *error) {
    *more = false;
    return pyr_list_append(context, path, length, error);
}

pyr_status pyr_solver_first(pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    steps->count = 0;
    return pyr_solver_list(solver, &(pyr_path_visitor){.visit = keep_first, .context = steps},
                           error);
}

pyr_status pyr_solver_best(pyr_list *steps, pyr_solver *solver, pyr_error *error) {
    replaying context = {.solver = solver,
                         .visitor = &(pyr_path_visitor){.visit = keep_first, .context = steps}};
    bool more = true;
    steps->count = 0;
    return replay(&context, &more, solver->best.steps.items, solver->best.length, error);
}

pyr_status pyr_solver_count(mpz_t count, pyr_solver *solver, pyr_error *error) {
    const pyr_answer *answer = &solver->answer;
    pyr_colour state[PYR_MAX_POINTS];
    mpz_set_ui(count, 0);
    for (size_t meeting = 0; meeting < meetings(solver); meeting++) {
        PYR_TRY(go_to_meeting(state, solver, meeting, error));
        PYR_TRY(pyr_goal_count_paths(count, &solver->goal, state,
                                     answer->length - answer->search.searched,
                                     bytes_for_orbits(solver), error));
    }
    return PYR_OK;
}
