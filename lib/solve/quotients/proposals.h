/* The quotients that are worth a look, found from the puzzle alone. Each keeps some sets of pieces,
 * and merges their labels in one of a few simple patterns. */
#ifndef PYR_SOLVE_QUOTIENTS_PROPOSALS_H
#define PYR_SOLVE_QUOTIENTS_PROPOSALS_H

#include "puzzle/problem.h"

typedef struct pyr_proposal {
    pyr_rules changes; /* to the problem's rules */
    size_t stickers;   /* that it keeps */
    double states;     /* at most. A parity or a renaming may make the classes far fewer */
} pyr_proposal;

/* Lists them. Their texts are kept in `pool`. */
pyr_status pyr_propose_quotients(pyr_list *proposals, pyr_pool *pool, const pyr_problem *problem,
                                 pyr_error *error);

#endif
