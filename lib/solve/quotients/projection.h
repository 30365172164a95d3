/* A quotient is a coarser puzzle with the same moves: it merges some colours, omits some pieces, or
 * forgets how they are twisted. A projection gives each state its image there:
 *
 *     image[i] = colours[state[stickers[i]]]
 *
 * Making a move and then taking the image is the same as taking the image and making the matching
 * move. So a solution of a state takes its image to the image of a goal. If that is always a goal
 * of the quotient, then the image's depth is a lower bound on the state's. */
#ifndef PYR_SOLVE_QUOTIENTS_PROJECTION_H
#define PYR_SOLVE_QUOTIENTS_PROJECTION_H

#include "search/engine/analysis.h"

enum {
    PYR_NO_MOVE = UINT16_MAX
};

typedef struct pyr_projection {
    const pyr_point *stickers;
    const pyr_colour *colours;
    const pyr_step *moves; /* the match of each move, or PYR_NO_MOVE if the image stays as it is */
    /* Projections that see other stickers, or tell other colours apart, have other signatures. */
    uint64_t signature;
} pyr_projection;

void pyr_project(pyr_colour *image, const pyr_projection *projection, const pyr_problem *quotient,
                 const pyr_colour *state);

/* Whether one problem's target is the other's with colours merged and stickers omitted. Both must
 * be restatements of one puzzle. */
bool pyr_is_coarser(const pyr_problem *coarse, const pyr_problem *fine);

/* Lists projections that are proven to give a bound for every state whose image the quotient can
 * solve. The first takes target to target, and the others follow a symmetry or a renaming of the
 * whole problem. The list stays empty if the proof fails. What it points to is kept in `pool`. */
pyr_status pyr_list_projections(pyr_list *projections, pyr_pool *pool, pyr_analysis *whole,
                                pyr_analysis *quotient, pyr_error *error);

#endif
