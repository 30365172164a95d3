/* A relabelling carries one problem to another, or to itself: its moves to the other's moves, and
 * its target to the other's target. So it keeps every depth.
 *
 * It pulls the stickers and then renames the colours: image[i] = colours[colouring[stickers[i]]].
 * Making move m and then taking the image is the same as taking the image and making moves[m].
 *
 * A problem with rotated goals is taken to have none, since they would have to keep all its goals.
 */
#ifndef PYR_PUZZLE_SYMMETRY_RELABELLING_H
#define PYR_PUZZLE_SYMMETRY_RELABELLING_H

#include "puzzle/problem.h"

typedef struct pyr_relabelling {
    const pyr_problem *from;
    const pyr_problem *to; /* has as many stickers and colours */
    pyr_point *stickers;
    pyr_colour *colours;
    pyr_step *moves;
} pyr_relabelling;

/* Makes room for the three arrays. */
pyr_status pyr_relabelling_init(pyr_relabelling *relabelling, pyr_pool *pool,
                                const pyr_problem *from, const pyr_problem *to, pyr_error *error);

pyr_status pyr_relabelling_identity(pyr_relabelling *identity, pyr_pool *pool,
                                    const pyr_problem *problem, pyr_error *error);

/* Given `stickers`, which may hold any points, works out the colours and the moves. False if there
 * are none that make a relabelling. */
bool pyr_relabelling_complete(pyr_relabelling *relabelling);

/* Holds the three arrays to the definition above. */
bool pyr_relabelling_is_valid(const pyr_relabelling *relabelling);

/* Gives the colouring that stands for the class of the image. It must not be `colouring`. */
void pyr_relabel(pyr_colour *image, const pyr_relabelling *relabelling,
                 const pyr_colour *colouring);

#endif
