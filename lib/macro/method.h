/* Singmaster's method, for a group that is symmetric or alternating: one swap or 3-cycle, and the
 * set-ups that carry it to every other. */
#ifndef PYR_MACRO_METHOD_H
#define PYR_MACRO_METHOD_H

#include "puzzle/problem.h"

typedef struct pyr_singmaster {
    const pyr_problem *problem;
    const char *three_cycle; /* in bracket form; NULL on fewer than three stickers */
    const char *swap;        /* NULL if every move is even */
    /* The last of those two is the tool. It sends each of these points to the next. */
    const char *tool;
    size_t arity;
    pyr_point points[3];
    pyr_step *first_moves; /* by tuple of points: 1 + the move that takes it nearer to those */
    pyr_pool pool;
} pyr_singmaster;

/* Fails with PYR_GAVE_UP if the search for macros finds none. Clear the method even if it fails. */
pyr_status pyr_singmaster_init(pyr_singmaster *method, const pyr_problem *problem, bool odd,
                               const pyr_hooks *hooks, pyr_error *error);
void pyr_singmaster_clear(pyr_singmaster *method);

/* Writes a shortest set-up, after which the tool cycles these points. Writes the tool itself to
 * `tool`, doubled in the small groups where the cycle can only be set up backward. */
void pyr_singmaster_set_up(pyr_text *setup, pyr_text *tool, const pyr_singmaster *method,
                           const pyr_point *points);

#endif
