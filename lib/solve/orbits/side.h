/* One side of a meeting: a colouring, and whatever at most `radius` moves and then a re-paint make
 * of it. These are the side's members. Every such class is a member, some more than once.
 *
 * A member is a stem and a tail. The stems are found by a breadth-first search, which drops nearly
 * all repeats. A tail is the last few moves with the re-paint, held as one permutation. So the
 * kernel takes a bundle of stems in its lanes, and each tail gives it a row of members to hash. */
#ifndef PYR_SOLVE_ORBITS_SIDE_H
#define PYR_SOLVE_ORBITS_SIDE_H

#include "puzzle/pairs.h"
#include "solve/orbits/layout.h"

enum {
    PYR_MAX_RADIUS = 14,
    PYR_USUAL_TAIL = 3, /* moves before the re-paint. Tails are longer only for want of memory */
    PYR_NO_STEP = PYR_PYRAMID_MOVES
};

typedef enum pyr_side_kind {
    PYR_FROM_TARGET, /* by inverse moves */
    PYR_FIRST_PATHS, /* from a position, with the first shortest path to every class */
    PYR_ALL_PATHS    /* from a position, with every shortest path */
} pyr_side_kind;

typedef struct pyr_stem {
    uint32_t parent;
    uint8_t depth;
    uint8_t last;                       /* move; PYR_NO_STEP at depth 0 */
    uint8_t colours[PYR_TRIANGLES / 4]; /* two bits each */
} pyr_stem;

typedef struct pyr_tail {
    pyr_point perm[PYR_TRIANGLES];
    uint8_t length;
    uint8_t steps[PYR_MAX_RADIUS + 1];
} pyr_tail;

/* Stems that take the same tails. */
typedef struct pyr_bundle {
    size_t count;
    size_t last;       /* move of each */
    size_t tail_moves; /* the most that a tail of theirs has before the re-paint */
    pyr_stem stems[PYR_LANES];
} pyr_bundle;

/* A zeroed side may be cleared. */
typedef struct pyr_side {
    /* The caller sets these four. */
    const pyr_piece_layout *layout;
    const pyr_pairs *pairs;
    pyr_side_kind kind;
    size_t radius;

    pyr_list stems;    /* by depth, and then in the order of their moves */
    pyr_list bundles;  /* in the order of their first stems */
    size_t tail_moves; /* of the deepest stems. The others take the re-paint alone */
    uint64_t tails;    /* that any bundle takes */
    uint64_t members;
    double growth; /* about how many times as many members one more move would give */
} pyr_side;

/* Finds the members, in about `memory` bytes. Clear the side even if this fails. */
pyr_status pyr_side_fill(pyr_side *side, const pyr_colour *colouring, double memory,
                         const pyr_hooks *hooks, pyr_error *error);
void pyr_side_clear(pyr_side *side);
uint64_t pyr_side_bytes(const pyr_side *side);

typedef struct pyr_tail_visitor {
    pyr_status (*visit)(void *context, const pyr_tail *tail, pyr_error *error);
    void *context;
} pyr_tail_visitor;

/* Visits the tails of up to so many moves that may follow `last`, the shortest first. PYR_NO_STEP
 * takes them all, and also the empty one, which is for the side's own colouring. */
pyr_status pyr_side_visit_tails(const pyr_side *side, size_t last, size_t moves,
                                const pyr_tail_visitor *visitor, pyr_error *error);

/* Whether a tail is among those that are visited for a bundle. */
bool pyr_bundle_takes(const pyr_bundle *bundle, const pyr_side *side, const pyr_tail *tail);

/* Puts the colours of a bundle's stems in lanes, for the kernel's `hash_orbits`. */
void pyr_bundle_load(pyr_colour_lanes *lanes, const pyr_bundle *bundle);

typedef struct pyr_side_member {
    const pyr_stem *stem;
    const pyr_tail *tail;
} pyr_side_member;

static inline size_t pyr_side_member_length(pyr_side_member member) {
    return (size_t)member.stem->depth + member.tail->length;
}

void pyr_side_member_colours(pyr_colour *colouring, pyr_side_member member);

/* Its moves, from the side's colouring outward. */
void pyr_side_member_path(pyr_step *path, const pyr_side *side, pyr_side_member member);

#endif
