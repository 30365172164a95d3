/* The group that some symmetries generate, as permutations of the moves, where alike moves count as
 * one. That is far smaller to work with than the stickers, and tells symmetries apart just as the
 * classes do. */
#ifndef PYR_PUZZLE_SYMMETRY_CLOSURE_H
#define PYR_PUZZLE_SYMMETRY_CLOSURE_H

#include "puzzle/symmetry/relabelling.h"

typedef struct pyr_closure_member {
    uint16_t parent; /* an earlier member, which is followed by this generator */
    uint16_t generator;
    pyr_step moves[];
} pyr_closure_member;

/* A zeroed closure may be cleared. */
typedef struct pyr_closure {
    size_t move_count;
    pyr_step alike[PYR_MAX_MOVES];
    pyr_list members; /* the identity is first */
    pyr_map places;   /* a hash of 128 bits of a member's moves -> 1 + its place */
} pyr_closure;

/* PYR_GAVE_UP if the moves cannot be told apart. Clear the closure even if this fails. */
pyr_status pyr_closure_init(pyr_closure *closure, const pyr_problem *problem, pyr_error *error);
void pyr_closure_clear(pyr_closure *closure);

/* Replaces the members. PYR_GAVE_UP if there are more than `most`, which is below 2^16. */
pyr_status pyr_closure_generate(pyr_closure *closure, const pyr_relabelling *generators,
                                size_t count, size_t most, pyr_error *error);

static inline const pyr_closure_member *pyr_closure_at(const pyr_closure *closure, size_t place) {
    return pyr_list_at(&closure->members, place);
}

/* 1 + the place of the member that does one thing to the moves and then another, or 0. */
size_t pyr_closure_find(const pyr_closure *closure, const pyr_step *first, const pyr_step *second);

/* The share of the paths of so many moves that are left after reducing by the group. */
double pyr_closure_share(const pyr_closure *closure, unsigned length);

#endif
