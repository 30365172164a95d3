/* Positions that may be deep, for a hunt to try. All of them are solvable. */
#ifndef PYR_STUDY_CANDIDATES_H
#define PYR_STUDY_CANDIDATES_H

#include "search/engine/analysis.h"

typedef enum pyr_candidate_kind {
    PYR_RANDOM_CANDIDATE,
    PYR_SYMMETRIC_CANDIDATE,     /* kept by a symmetry of the run, or else of the solid */
    PYR_NEARLY_SOLVED_CANDIDATE, /* with only a few stickers wrong */
    PYR_NEIGHBOUR_CANDIDATE,     /* a few moves from a record */
    PYR_CANDIDATE_KINDS
} pyr_candidate_kind;

/* Draws a candidate of the kind that *kind asks for. If none turns up, it draws a random one, and
 * says so there. The analysis is a full one, with its group counted. `records` is a list of
 * colourings. */
pyr_status pyr_draw_candidate(pyr_colour *colouring, pyr_candidate_kind *kind,
                              pyr_analysis *analysis, const pyr_list *records, pyr_random *random,
                              pyr_error *error);

/* As in "a symmetric position". */
const char *pyr_candidate_kind_name(pyr_candidate_kind kind);

#endif
