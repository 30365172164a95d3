/* An unsolvable position would keep a search going for ever. The group can prove it unsolvable, and
 * is asked as soon as the search has cost as much as that proof does. */
#include "puzzle/reason.h"
#include "solve/solver_parts.h"

static const double PROOF_COST = 1e6;

pyr_status pyr_test_solvability(pyr_solver *self, pyr_error *error) {
    pyr_analysis *analysis = self->analysis;
    if (self->known != PYR_UNTESTED)
        return PYR_OK;
    self->known = PYR_UNDECIDED;
    bool solvable = false;
    pyr_status status = pyr_analysis_require_group(analysis, error);
    if (status == PYR_OK)
        status = pyr_orbit_holds(&solvable, &analysis->orbit, self->position, error);
    if (status != PYR_OK)
        return status == PYR_GAVE_UP ? PYR_OK : status;
    if (!solvable)
        return pyr_explain_unsolvable(analysis->problem, &analysis->orbit, self->position, error);
    self->known = PYR_SOLVABLE;
    return PYR_OK;
}

pyr_status pyr_charge_search(pyr_solver *self, double cost, pyr_error *error) {
    self->spent += cost;
    PYR_TRY(pyr_hooks_poll(&self->goal.resources.hooks, NULL, error));
    return self->spent > PROOF_COST ? pyr_test_solvability(self, error) : PYR_OK;
}

pyr_status pyr_refuse_position(pyr_solver *self, const char *evidence, pyr_error *error) {
    PYR_TRY(pyr_test_solvability(self, error));
    if (self->known == PYR_UNDECIDED)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "%s", evidence);
    if (self->goal.stored == NULL)
        return PYR_FAIL(error, PYR_INTERNAL, "the search missed a solvable position");
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: it lacks a solvable position");
}
