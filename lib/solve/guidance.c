/* When the solver makes pruning tables, and when it sends a beam through them. */
#include <math.h>

#include "solve/search.h"
#include "solve/solver.h"
#include "solve/states/sweep.h"

/* ---- Pruning tables ---- */

/* A position that has come this far is likely to need some more lengths, each dearer than the last.
 * So the next one counts for this many. */
static const double WEIGHT_OF_NEXT_LENGTH = 4;
static const double LEAST_WORTH = 3e7;  /* of tables, for them to be thought of */
static const double NEW_WORTH = 1.5;    /* times what it was, for them to be thought of again */
static const double TABLES_SHARE = 0.8; /* of the memory */
static const double CHILDREN_WITH_NONE_TO_SPARE = 1000;
static const double GROWTH_PER_SPARE_MOVE = 2; /* times the branching */

typedef struct appraiser {
    const pyr_solver *solver;
    size_t length;
} appraiser;

static double cost_with(const void *context, const pyr_pruning *pruning) {
    const appraiser *self = context;
    pyr_workload workload = pyr_workload_of(self->solver, self->length);
    workload.pruning = pruning;
    return pyr_goal_forecast(&self->solver->goal, &workload).cost;
}

static pyr_status know_outlook(pyr_solver *self, pyr_error *error) {
    pyr_resources resources = self->resources;
    if (self->outlook.count > 0)
        return PYR_OK;
    resources.memory = pyr_memory_besides(self, pyr_held_bytes(self));
    return pyr_sample_outlook(&self->outlook, self->analysis, &resources, error);
}

pyr_status pyr_typical_depth(size_t *depth, pyr_solver *solver, pyr_error *error) {
    const pyr_outlook *outlook = &solver->outlook;
    PYR_TRY(know_outlook(solver, error));
    *depth = 0;
    for (size_t deeper = 1; deeper < outlook->count; deeper++)
        if (outlook->layers[deeper] >= outlook->layers[*depth])
            *depth = deeper;
    return PYR_OK;
}

static pyr_status choose_tables(bool *wants_any, pyr_solver *self, size_t length, pyr_need need,
                                pyr_error *error) {
    const appraiser context = {.solver = self, .length = length};
    need.cost = cost_with;
    need.context = &context;
    need.spare_memory = pyr_memory_besides(self, pyr_held_bytes(self));
    self->choice.resources.memory =
        (uint64_t)(TABLES_SHARE * (double)pyr_memory_besides(self, PYR_RESERVED_MEMORY));
    PYR_TRY(know_outlook(self, error));
    return pyr_choose_tables(wants_any, &self->choice, &need, error);
}

/* The forecast is for a position with the usual bound. One with a higher bound has few moves to
 * spare, and each of those multiplies the work. */
static void allow_for_bound(pyr_solver *self) {
    const pyr_workload workload = pyr_workload_of(self, self->answer.length);
    const double growth = GROWTH_PER_SPARE_MOVE * workload.branching[PYR_KNOWN_BRANCHINGS - 1];
    const double most = CHILDREN_WITH_NONE_TO_SPARE *
                        pow(growth + 1, (double)(self->answer.length - self->guide.bound));
    self->correction *=
        PYR_MIN(1, most / (pyr_foresee_sweep(&workload, self->goal.table->depth).children + 1));
}

pyr_status pyr_renew_guide(pyr_solver *solver, pyr_error *error) {
    solver->guide = (pyr_guide){0};
    solver->beam_width = 0;
    if (solver->branching.first[0] == 0)
        solver->branching = pyr_branching_of(&solver->analysis->pairs);
    if (!solver->query.no_quotients)
        PYR_TRY(pyr_choice_guide(&solver->guide, &solver->choice, solver->position, error));
    solver->answer.length = PYR_MAX(solver->answer.length, solver->guide.bound);
    if (solver->guide.count > 0)
        allow_for_bound(solver);
    return PYR_OK;
}

/* The pruning tables have won, so the other methods give up their memory. */
static pyr_status make_tables(pyr_solver *self, pyr_error *error) {
    const double more =
        pyr_choice_peak_bytes(&self->choice) - (double)pyr_choice_bytes(&self->choice);
    PYR_TRY(pyr_test_solvability(self, error));
    pyr_staged_close(self->staged);
    self->staged = NULL;
    self->guide = (pyr_guide){0};
    self->unpruned_cost = 0;
    self->last_worth = 0;
    if (self->orbits != NULL)
        pyr_orbit_table_clear(&self->orbits->table);
    PYR_TRY(pyr_confine_goal(self, (uint64_t)more, error));
    PYR_TRY(pyr_make_wanted_tables(&self->choice, error));
    PYR_TRY(pyr_confine_goal(self, 0, error));
    return pyr_renew_guide(self, error);
}

pyr_status pyr_add_pruning_tables(bool *has_added, pyr_solver *solver, double cost, double rival,
                                  pyr_error *error) {
    const double least = PYR_MIN(cost, rival);
    const double worth = WEIGHT_OF_NEXT_LENGTH * least + solver->unpruned_cost;
    *has_added = false;
    if (solver->query.no_quotients || least == 0 ||
        worth < PYR_MAX(LEAST_WORTH, NEW_WORTH * solver->last_worth))
        return PYR_OK;
    solver->last_worth = worth;
    const pyr_need need = {.weight = worth / least, .rival = rival, .most_cost = INFINITY};
    PYR_TRY(choose_tables(has_added, solver, solver->answer.length, need, error));
    return *has_added ? make_tables(solver, error) : PYR_OK;
}

/* Where paths mix slowly, most positions lie deeper than the first layers suggest. */
static const double DEPTH_TO_PLAN_FOR = 1.4;

/* Marks the tables that a random position would want, up to a cost. It gets none if they would not
 * settle the typical depth for less than `rival`, and less than turn orbits. */
static pyr_status choose_for_random_position(pyr_solver *self, double most_cost, double rival,
                                             pyr_error *error) {
    const pyr_need need = {.weight = 1, .rival = INFINITY, .most_cost = most_cost};
    appraiser typical = {.solver = self};
    bool wants_any = false;
    PYR_TRY(pyr_typical_depth(&typical.length, self, error));
    self->guide = (pyr_guide){0};
    PYR_TRY(choose_tables(&wants_any, self, (size_t)(DEPTH_TO_PLAN_FOR * (double)typical.length),
                          need, error));
    if (cost_with(&typical, &self->choice.pruning) >=
        PYR_MIN(rival, pyr_cost_on_orbits(self, typical.length)))
        pyr_forgo_wanted_tables(&self->choice);
    return PYR_OK;
}

pyr_status pyr_solver_choose(const pyr_choice **choice, pyr_solver *solver, pyr_error *error) {
    *choice = &solver->choice;
    solver->branching = pyr_branching_of(&solver->analysis->pairs);
    PYR_TRY(pyr_analyse_group(solver->analysis, error));
    return choose_for_random_position(solver, INFINITY, INFINITY, error);
}

/* ---- The beam ---- */

static const size_t BEAM_WIDTH = 30000;
/* Where any short enough solution will do, a narrow beam often finds one, and a wide one may save a
 * long search. */
static const size_t BEAM_GROWTH = 8;
static const double SHARE_FOR_WIDE_BEAM = 0.2;
static const double BEAM_COST_PER_LOOKUP = 2.5;
/* Tables are good enough for a beam if they would settle the typical depth for less than this. */
static const double MOST_COST_OF_PROOF = 3e7;

pyr_status pyr_add_tables_for_beam(pyr_solver *solver, double allowance, pyr_error *error) {
    if (solver->query.no_quotients || allowance <= solver->beam_allowance)
        return PYR_OK;
    solver->beam_allowance = allowance;
    PYR_TRY(choose_for_random_position(solver, allowance, MOST_COST_OF_PROOF, error));
    if (pyr_choice_peak_bytes(&solver->choice) > (double)pyr_choice_bytes(&solver->choice))
        return make_tables(solver, error);
    return pyr_renew_guide(solver, error);
}

/* Takes the solution that goes on from some routes as the best. */
static pyr_status keep_as_best(pyr_solver *self, const pyr_routes *routes, pyr_error *error) {
    const size_t length = pyr_routes_length(routes) + self->goal.table->depth;
    PYR_TRY(pyr_first_by_routes(&self->best.steps, self, routes, length, error));
    self->best.length = length;
    self->beam_length = length;
    self->answer.search.lookups = self->guide.count;
    return PYR_OK;
}

/* 0 if no further beam is to be tried. */
static size_t next_beam_width(const pyr_solver *self) {
    if (self->query.enough == 0 || self->query.fast)
        return self->beam_width == 0 ? BEAM_WIDTH : 0;
    return self->beam_width == 0 ? BEAM_WIDTH / BEAM_GROWTH : self->beam_width * BEAM_GROWTH;
}

pyr_status pyr_try_beam(pyr_solver *solver, double most_cost, pyr_error *error) {
    size_t typical = 0;
    const size_t width = next_beam_width(solver);
    if (solver->guide.count == 0 || width == 0)
        return PYR_OK;
    if (width > BEAM_WIDTH)
        most_cost *= SHARE_FOR_WIDE_BEAM;
    PYR_TRY(pyr_typical_depth(&typical, solver, error));
    const size_t moves = solver->analysis->pairs.moves;
    const size_t longest = 2 * PYR_MAX(typical, solver->answer.length);
    const double children = (double)(width * longest * moves) / 2;
    if (BEAM_COST_PER_LOOKUP * children * (double)(1 + solver->guide.count) > most_cost)
        return PYR_OK;
    solver->beam_width = width;
    PYR_TRY(pyr_goal_leave_slow_table(&solver->goal, children, error));
    PYR_TRY(pyr_goal_prepare_sweep(&solver->goal, children, error));
    pyr_sweep request = {
        .goal = &solver->goal,
        .guide = &solver->guide,
        .length = PYR_MIN(PYR_MIN(longest, solver->best.length - 1), solver->query.max_depth),
        .memory = pyr_memory_for_layers(solver)};
    PYR_SCOPED(pyr_routes) routes = {0};
    bool found = false;
    if (request.length >= solver->answer.length)
        PYR_TRY(pyr_beam_run(&found, &routes, &request, solver->position, width, error));
    return found ? keep_as_best(solver, &routes, error) : PYR_OK;
}
