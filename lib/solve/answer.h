/* What a solver has found out about a position. */
#ifndef PYR_SOLVE_ANSWER_H
#define PYR_SOLVE_ANSWER_H

#include "pyramid.h"

typedef struct pyr_answer {
    /* Of the shortest solutions; if there is no answer, no solution is shorter than this. */
    size_t length;
    bool unproven;      /* the length is instead that of some solution, as the query allowed */
    size_t best_length; /* of the shortest solution that was seen on the way, or 0 */
    pyr_search_info search;
} pyr_answer;

#endif
