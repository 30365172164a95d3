/* A family of re-paints, reduced to its kinds. Two re-paints are of one kind if a symmetry of the
 * solid that keeps the turns carries one to the other: their puzzles are then the same. */
#ifndef PYR_PUZZLE_CATALOGUE_FAMILY_H
#define PYR_PUZZLE_CATALOGUE_FAMILY_H

#include "base/resources.h"
#include "puzzle/problem.h"

typedef struct pyr_member {
    pyr_point repaint[PYR_TRIANGLES];
    uint32_t kind;  /* from 0 */
    uint32_t place; /* in the family */
} pyr_member;

/* A stretch of the family's members. The first of them stands for the kind. */
typedef struct pyr_kind {
    size_t first;
    size_t members;
} pyr_kind;

typedef struct pyr_family {
    pyr_list kinds;   /* in the order in which they first appear */
    pyr_list members; /* by kind, and then by place */
} pyr_family;

/* `pyramid` has the rules of the survey, with the identity re-paint. Clear the family even if this
 * fails. A zeroed family may be cleared too. */
pyr_status pyr_family_init(pyr_family *family, const char *name, uint64_t seed,
                           const pyr_problem *pyramid, const pyr_resources *resources,
                           pyr_error *error);
void pyr_family_clear(pyr_family *family);

/* Adds every re-paint of the same kind as that of the rules to an empty list, that one first. */
pyr_status pyr_kind_of(pyr_list *repaints, const pyr_rules *rules, pyr_error *error);

#endif
