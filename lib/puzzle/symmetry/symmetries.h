/* The symmetries of a problem: its relabellings to itself, of which two count as one if they do the
 * same to all of its classes.
 *
 * Every class lies at the end of a path from the target, and a relabelling takes that path to
 * another. So what it does to the classes follows from what it does to the moves. */
#ifndef PYR_PUZZLE_SYMMETRY_SYMMETRIES_H
#define PYR_PUZZLE_SYMMETRY_SYMMETRIES_H

#include "base/json.h"
#include "puzzle/symmetry/relabelling.h"

/* ---- Building the group ---- */

enum {
    PYR_MAX_SYMMETRIES = 2048
};

/* A group of them, of which each has been verified. It lasts as long as the pool that it is in. */
typedef struct pyr_symmetries {
    const pyr_problem *problem;
    bool complete; /* otherwise it is a subgroup, since there are too many or the budget ran out */
    size_t count;
    const pyr_relabelling *members; /* the identity is first */
    const uint16_t *conjugates;     /* by member: how many it has if it is their first, or else 0 */
    size_t generator_count;
    const pyr_relabelling *generators;
} pyr_symmetries;

pyr_status pyr_symmetries_find(const pyr_symmetries **symmetries, pyr_pool *pool,
                               const pyr_problem *problem, const pyr_hooks *hooks,
                               pyr_error *error);

/* A group is written as whether it is "complete", and the stickers of its "generators". Reading it
 * gives the same members in the same order, or PYR_DAMAGED if they are not symmetries. */
json_t *pyr_symmetries_json(const pyr_symmetries *symmetries);
pyr_status pyr_symmetries_read(const pyr_symmetries **symmetries, pyr_pool *pool,
                               const pyr_problem *problem, const json_t *json, pyr_error *error);

/* ---- The images of a class ----
 *
 * What a group of symmetries does to one class at a time. A class and its images make up a symmetry
 * class. */

/* How many of the symmetries keep the colouring's class, the identity included. */
size_t pyr_stabiliser_order(const pyr_symmetries *symmetries, const pyr_colour *colouring);

/* Lists, for each class among the images, the first member that gives it. Returns their number. */
size_t pyr_distinct_images(uint16_t *members, const pyr_symmetries *symmetries,
                           const pyr_colour *colouring);

/* Gives the canonical form: the image whose colours come first, sticker by sticker. It must not be
 * `colouring`. */
void pyr_canonical_form(pyr_colour *least, const pyr_symmetries *symmetries,
                        const pyr_colour *colouring);

/* An estimate of the symmetry classes at a depth, as a share of the classes there. It errs high. */
double pyr_reduced_share(const pyr_symmetries *symmetries, size_t depth);

#endif
