/* A family of re-paints, reduced to its kinds. Two re-paints are of one kind if a symmetry of the
 * solid that keeps the turns carries one to the other: their puzzles are then the same. */
#ifndef PYR_PUZZLE_CATALOGUE_FAMILY_H
#define PYR_PUZZLE_CATALOGUE_FAMILY_H

#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/problem.h"

typedef struct pyr_kind {
    pyr_point repaint[PYR_TRIANGLES]; /* the first of the family's */
    size_t members;
} pyr_kind;

/* `kinds` is an empty list. `pyramid` has the rules of the survey, with the identity re-paint. */
pyr_status pyr_family_kinds(pyr_list *kinds, const char *family, uint64_t seed,
                            const pyr_problem *pyramid, const pyr_hooks *hooks, pyr_error *error);

#endif
