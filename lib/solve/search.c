#include "solve/search.h"

#include "puzzle/reason.h"

/* ---- Solvability ----
 *
 * An unsolvable position would keep a search going for ever. The group can prove it unsolvable, and
 * is asked as soon as the search has cost as much as that proof does. */

static const double PROOF_COST = 1e6;
static const double PROOF_COST_PER_STICKER = 2e4; /* where that is more */

pyr_status pyr_test_solvability(pyr_solver *solver, pyr_error *error) {
    pyr_analysis *analysis = solver->analysis;
    if (solver->known != PYR_UNTESTED)
        return PYR_OK;
    solver->known = PYR_UNDECIDED;
    bool solvable = false;
    pyr_status status = pyr_analysis_require_group(analysis, error);
    if (status == PYR_OK)
        status = pyr_orbit_holds(&solvable, &analysis->orbit, solver->position, error);
    if (status != PYR_OK)
        return status == PYR_GAVE_UP ? PYR_OK : status;
    if (!solvable)
        return pyr_explain_unsolvable(analysis->problem, &analysis->orbit, solver->position, error);
    solver->known = PYR_SOLVABLE;
    return PYR_OK;
}

pyr_status pyr_charge_search(pyr_solver *solver, double cost, pyr_error *error) {
    solver->spent += cost;
    solver->unpruned_cost += cost;
    PYR_TRY(pyr_hooks_poll(&solver->resources.hooks, NULL, error));
    const double stickers = (double)solver->analysis->problem->stickers;
    const double proof = PYR_MAX(PROOF_COST, PROOF_COST_PER_STICKER * stickers);
    return solver->spent > proof ? pyr_test_solvability(solver, error) : PYR_OK;
}

pyr_status pyr_refuse_position(pyr_solver *solver, const char *evidence, pyr_error *error) {
    PYR_TRY(pyr_test_solvability(solver, error));
    if (solver->known == PYR_UNDECIDED)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "%s", evidence);
    if (solver->goal.stored == NULL)
        return PYR_FAIL(error, PYR_INTERNAL, "the search missed a solvable position");
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: it lacks a solvable position");
}

bool pyr_is_settled(const pyr_solver *solver) {
    const pyr_query *query = &solver->query;
    const size_t best = pyr_best_length(solver);
    if (best == 0 || best > query->max_depth)
        return false;
    return best <= query->enough || (query->length_only && best == solver->answer.length);
}

/* ---- Memory ---- */

/* With pruning tables, the goal's table does not grow past this share of what they leave. The rest
 * is for the layers of a sweep. */
static const uint64_t SHARES_BESIDE_LAYERS = 4;

uint64_t pyr_orbit_bytes(const pyr_solver *solver) {
    return solver->orbits != NULL ? pyr_orbit_search_bytes(solver->orbits) : 0;
}

uint64_t pyr_memory_besides(const pyr_solver *solver, uint64_t held) {
    return solver->resources.memory - PYR_MIN(held, solver->resources.memory);
}

uint64_t pyr_held_bytes(const pyr_solver *solver) {
    return pyr_goal_bytes(&solver->goal) + pyr_orbit_bytes(solver) +
           pyr_choice_bytes(&solver->choice);
}

/* A few small layers come out of the memory that is reserved. */
uint64_t pyr_memory_for_layers(const pyr_solver *solver) {
    return pyr_memory_besides(solver, PYR_RESERVED_MEMORY - PYR_MIB + pyr_held_bytes(solver));
}

pyr_status pyr_confine_goal(pyr_solver *solver, uint64_t other_bytes, pyr_error *error) {
    pyr_goal *goal = &solver->goal;
    const uint64_t pruning_bytes = pyr_choice_bytes(&solver->choice);
    const uint64_t left =
        pyr_memory_besides(solver, PYR_RESERVED_MEMORY + pruning_bytes + other_bytes);
    goal->resources.memory = pyr_memory_besides(solver, pruning_bytes + other_bytes);
    if (pruning_bytes > 0)
        goal->resources.memory -= left - left / SHARES_BESIDE_LAYERS;
    return pyr_goal_bytes(goal) > left ? pyr_goal_restart(goal, error) : PYR_OK;
}
