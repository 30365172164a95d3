/* Arithmetic in the group of the turns. A *turning* is one of its elements: what some sequence of
 * turns does.
 *
 * For each kind of piece, a turning is an even arrangement, which says from where each place gets
 * its piece, and a twist for each place. The twists add up to none, so the last is implied.
 * Numbered like that, turnings can be multiplied with a few small tables. */
#ifndef PYR_SOLVE_COVERING_TURNINGS_H
#define PYR_SOLVE_COVERING_TURNINGS_H

#include "solve/orbits/turn_group.h"

enum {
    PYR_TURNINGS = PYR_CORNER_ELEMENTS * PYR_EDGE_ELEMENTS,
    PYR_EDGE_BITS = 14,
    PYR_FLIP_BITS = PYR_EDGES - 1,
    PYR_FLIPS = 1 << PYR_FLIP_BITS,
    PYR_EDGE_ARRANGEMENTS = PYR_EDGE_ELEMENTS / PYR_FLIPS,
    PYR_TURNING_LIMIT = PYR_CORNER_ELEMENTS << PYR_EDGE_BITS, /* every turning is below it */
    PYR_CORNER_TWISTS = 3,
    PYR_PLACE_BITS = 3
};

/* What it does to the corners, and in the low bits what it does to the edges. The identity is 0. */
typedef uint32_t pyr_turning;

typedef struct pyr_turnings {
    const pyr_turn_group *group;
    pyr_turning of_turn[PYR_TURNS];
    uint8_t lengths[PYR_TURNING_LIMIT];
    pyr_turning by_length[PYR_TURNINGS];
    size_t within[PYR_MOST_TURNS + 1]; /* how many have at most that length */

    /* The triangle that each one is pulled from. */
    uint8_t corner_sources[PYR_CORNER_ELEMENTS][PYR_FIRST_EDGE];
    uint8_t edge_sources[PYR_EDGE_ELEMENTS][PYR_TRIANGLES - PYR_FIRST_EDGE];

    /* The number of an even arrangement, by where all but its last two places get their pieces. The
     * number of a part goes on from that with a digit for each twist but the last. */
    uint16_t corner_arrangements[1 << PYR_PLACE_BITS * (PYR_CORNERS - 2)];
    uint16_t edge_arrangements[1 << PYR_PLACE_BITS * (PYR_EDGES - 2)];

    /* Products are by the factor that is done first, and then by the other. */
    uint16_t corner_products[PYR_CORNER_ELEMENTS][PYR_CORNER_ELEMENTS];
    uint16_t arrangement_products[PYR_EDGE_ARRANGEMENTS][PYR_EDGE_ARRANGEMENTS];
    uint8_t carried_flips[PYR_FLIPS][PYR_EDGE_ARRANGEMENTS];
    uint16_t corner_inverses[PYR_CORNER_ELEMENTS];
    uint16_t edge_inverses[PYR_EDGE_ELEMENTS];
} pyr_turnings;

/* The structure must be zeroed. */
void pyr_turnings_init(pyr_turnings *turnings, const pyr_turn_group *group);

/* False if no turns make this permutation of the triangles. */
bool pyr_turning_of(pyr_turning *turning, const pyr_turnings *turnings, const pyr_point *perm);

void pyr_turning_apply(pyr_colour *result, const pyr_turnings *turnings, pyr_turning turning,
                       const pyr_colour *colouring);

/* Replaces a list by all the turnings that take one colouring to the class of another. */
pyr_status pyr_list_turnings(pyr_list *list, const pyr_turnings *turnings, const pyr_colour *from,
                             const pyr_colour *to, pyr_error *error);

static inline size_t pyr_corner_part(pyr_turning turning) {
    return turning >> PYR_EDGE_BITS;
}

static inline size_t pyr_edge_part(pyr_turning turning) {
    return turning & ((1U << PYR_EDGE_BITS) - 1);
}

static inline pyr_turning pyr_join_parts(size_t corners, size_t edges) {
    return (pyr_turning)(corners << PYR_EDGE_BITS | edges);
}

static inline uint8_t pyr_turning_source(const pyr_turnings *turnings, pyr_turning turning,
                                         size_t triangle) {
    if (triangle < PYR_FIRST_EDGE)
        return turnings->corner_sources[pyr_corner_part(turning)][triangle];
    return turnings->edge_sources[pyr_edge_part(turning)][triangle - PYR_FIRST_EDGE];
}

static inline size_t pyr_edges_then(const pyr_turnings *turnings, size_t first, size_t second) {
    const size_t arrangement = second / PYR_FLIPS;
    return (size_t)turnings->arrangement_products[first / PYR_FLIPS][arrangement] * PYR_FLIPS +
           (turnings->carried_flips[first % PYR_FLIPS][arrangement] ^ second % PYR_FLIPS);
}

/* The one, and then the other. */
static inline pyr_turning pyr_then(const pyr_turnings *turnings, pyr_turning first,
                                   pyr_turning second) {
    return pyr_join_parts(
        turnings->corner_products[pyr_corner_part(first)][pyr_corner_part(second)],
        pyr_edges_then(turnings, pyr_edge_part(first), pyr_edge_part(second)));
}

static inline pyr_turning pyr_undo(const pyr_turnings *turnings, pyr_turning turning) {
    return pyr_join_parts(turnings->corner_inverses[pyr_corner_part(turning)],
                          turnings->edge_inverses[pyr_edge_part(turning)]);
}

#endif
