/* All that can be known about a problem without searching. Each part is worked out when it is first
 * asked for, since a quick question should not wait for the group. */
#ifndef PYR_SEARCH_ENGINE_ANALYSIS_H
#define PYR_SEARCH_ENGINE_ANALYSIS_H

#include "puzzle/pairs.h"
#include "search/matrix/size.h"
#include "search/table/key.h"

/* A zeroed analysis may be cleared. One that is in use must not be moved. */
typedef struct pyr_analysis {
    const pyr_problem *problem;
    pyr_hooks hooks;
    uint64_t group_bytes; /* the most that its chain may take; no limit unless this is set */

    bool has_moves; /* the next two are set */
    pyr_codec codec;
    pyr_pairs pairs;

    bool tried_group;
    bool lacked_memory; /* for the group */
    bool counted; /* the orbit is set; otherwise the group is too large, or has not been tried */
    pyr_orbit orbit;
    uint64_t total; /* classes in the orbit; UINT64_MAX if that many or more, or unknown */

    const pyr_symmetries *symmetries; /* NULL until they have been sought */
    uint64_t fingerprint;             /* is found with them (symmetry/match.h) */
    pyr_pool pool;

    bool has_layout; /* the dense engine has left its choice here */
    pyr_layout layout;
    pyr_matrix_size size;
} pyr_analysis;

/* `hooks` may be NULL. */
void pyr_analysis_init(pyr_analysis *analysis, const pyr_problem *problem, const pyr_hooks *hooks);
void pyr_analysis_clear(pyr_analysis *analysis);

/* Any of these may be called again, after a failure too. A group that is too large to analyse is no
 * failure, except for the last, which then returns PYR_GAVE_UP. */
pyr_status pyr_analyse_moves(pyr_analysis *analysis, pyr_error *error);
pyr_status pyr_analyse_group(pyr_analysis *analysis, pyr_error *error);
pyr_status pyr_analyse_symmetries(pyr_analysis *analysis, pyr_error *error);
pyr_status pyr_analyse_all(pyr_analysis *analysis, pyr_error *error);
pyr_status pyr_analysis_require_group(pyr_analysis *analysis, pyr_error *error);

/* Of one whose moves are analysed (puzzle/counting.h). It is 0 unless the group is counted. */
pyr_status pyr_analysis_counting_bound(size_t *depth, const pyr_analysis *analysis,
                                       pyr_error *error);

/* NULL unless it is counted. */
static inline const pyr_orbit *pyr_analysis_orbit(const pyr_analysis *analysis) {
    return analysis->counted ? &analysis->orbit : NULL;
}

#endif
