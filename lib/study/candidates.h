/* Positions that may be deep, for a hunt to try. All of them are solvable. */
#ifndef PYR_STUDY_CANDIDATES_H
#define PYR_STUDY_CANDIDATES_H

#include "solve/quotients/choice.h"

typedef enum pyr_candidate_kind {
    PYR_LIFTED_CANDIDATE,        /* from an antipode of a pruning table */
    PYR_SYMMETRIC_CANDIDATE,     /* kept by a symmetry of the run, or else of the solid */
    PYR_NEARLY_SOLVED_CANDIDATE, /* with only a few stickers wrong */
    PYR_NEIGHBOUR_CANDIDATE,     /* a few moves from a record */
    PYR_CANDIDATE_KINDS,         /* that may be asked for */
    PYR_RANDOM_CANDIDATE = PYR_CANDIDATE_KINDS
} pyr_candidate_kind;

/* As in "a symmetric position". */
const char *pyr_candidate_name(pyr_candidate_kind kind);

typedef struct pyr_candidate_source {
    pyr_analysis *analysis;   /* a full one, with its group counted */
    const pyr_choice *tables; /* may be NULL */
    const pyr_list *records;  /* of colourings */
} pyr_candidate_source;

/* Draws a candidate of the kind that *kind asks for. If none turns up, it draws a random one, and
 * says so there. */
pyr_status pyr_draw_candidate(pyr_colour *colouring, pyr_candidate_kind *kind,
                              const pyr_candidate_source *source, pyr_random *random,
                              pyr_error *error);

#endif
