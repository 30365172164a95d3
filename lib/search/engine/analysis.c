#include "search/engine/analysis.h"

#include "puzzle/counting.h"
#include "puzzle/symmetry/match.h"

void pyr_analysis_init(pyr_analysis *analysis, const pyr_problem *problem, const pyr_hooks *hooks) {
    *analysis = (pyr_analysis){.problem = problem, .group_bytes = UINT64_MAX, .total = UINT64_MAX};
    if (hooks != NULL)
        analysis->hooks = *hooks;
}

static void forget_moves(pyr_analysis *analysis) {
    pyr_pairs_clear(&analysis->pairs);
    pyr_codec_clear(&analysis->codec);
}

void pyr_analysis_clear(pyr_analysis *analysis) {
    forget_moves(analysis);
    if (analysis->counted)
        pyr_orbit_clear(&analysis->orbit);
    pyr_pool_clear(&analysis->pool);
    *analysis = (pyr_analysis){0};
}

pyr_status pyr_analyse_moves(pyr_analysis *analysis, pyr_error *error) {
    if (analysis->has_moves)
        return PYR_OK;
    forget_moves(analysis);
    PYR_TRY(pyr_codec_init(&analysis->codec, analysis->problem, error));
    PYR_TRY(pyr_pairs_init(&analysis->pairs, analysis->problem, &analysis->hooks, error));
    analysis->has_moves = true;
    return PYR_OK;
}

pyr_status pyr_analyse_group(pyr_analysis *analysis, pyr_error *error) {
    if (analysis->tried_group)
        return PYR_OK;
    pyr_orbit *orbit = &analysis->orbit;
    pyr_effort effort = pyr_effort_usual(&analysis->hooks);
    effort.most_bytes = analysis->group_bytes;
    const pyr_status status = pyr_orbit_init(orbit, &analysis->problem->action, effort, error);
    analysis->lacked_memory = orbit->chain.bytes > effort.most_bytes;
    analysis->counted = status == PYR_OK;
    analysis->tried_group = status == PYR_OK || status == PYR_GAVE_UP;
    if (!analysis->counted)
        pyr_orbit_clear(orbit);
    else if (mpz_fits_ulong_p(orbit->counts.classes))
        analysis->total = mpz_get_ui(orbit->counts.classes);
    return analysis->tried_group ? PYR_OK : status;
}

pyr_status pyr_analyse_symmetries(pyr_analysis *analysis, pyr_error *error) {
    if (analysis->symmetries != NULL)
        return PYR_OK;
    PYR_TRY(pyr_problem_fingerprint(&analysis->fingerprint, analysis->problem, &analysis->hooks,
                                    error));
    return pyr_symmetries_find(&analysis->symmetries, &analysis->pool, analysis->problem,
                               &analysis->hooks, error);
}

pyr_status pyr_analyse_all(pyr_analysis *analysis, pyr_error *error) {
    PYR_TRY(pyr_analyse_symmetries(analysis, error));
    PYR_TRY(pyr_analyse_moves(analysis, error));
    return pyr_analyse_group(analysis, error);
}

pyr_status pyr_analysis_require_group(pyr_analysis *analysis, pyr_error *error) {
    PYR_TRY(pyr_analyse_group(analysis, error));
    if (!analysis->counted)
        return PYR_FAIL(error, PYR_GAVE_UP, "the group is too large to analyse%s",
                        analysis->lacked_memory ? " in this memory; allow more with --memory" : "");
    return PYR_OK;
}

pyr_status pyr_analysis_counting_bound(size_t *depth, const pyr_analysis *analysis,
                                       pyr_error *error) {
    *depth = 0;
    if (!analysis->counted)
        return PYR_OK;
    return pyr_counting_bound(depth, analysis->problem, &analysis->pairs,
                              analysis->orbit.counts.classes, error);
}
