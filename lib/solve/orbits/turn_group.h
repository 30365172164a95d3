/* The group of the turns alone, and the fewest turns between two colourings.
 *
 * It is the direct product of what the turns do to the corners and to the edges. So an element is a
 * pair of numbers, and a byte for each pair holds the length of its shortest sequence. */
#ifndef PYR_SOLVE_ORBITS_TURN_GROUP_H
#define PYR_SOLVE_ORBITS_TURN_GROUP_H

#include "algebra/elements.h"
#include "solve/orbits/layout.h"

enum {
    PYR_CORNER_ELEMENTS = 324,
    PYR_EDGE_ELEMENTS = 11520,
    PYR_MOST_TURNS = 12, /* that any element needs */
    PYR_TOO_FAR = PYR_MOST_TURNS + 1
};

/* What the turns do to the pieces of one kind. The elements are in order of depth. */
typedef struct pyr_turn_factor {
    size_t first;     /* of the triangles of those pieces */
    size_t triangles; /* how many they have */
    size_t count;     /* of elements */
    pyr_elements elements;
    uint8_t *sources; /* by element and triangle: the triangle that it is pulled from */
    uint8_t *depths;  /* by element: the fewest turns that do this, whatever else they do */
} pyr_turn_factor;

/* A zeroed group may be cleared. */
typedef struct pyr_turn_group {
    const pyr_piece_layout *layout;
    pyr_turn_factor corners;
    pyr_turn_factor edges;
    uint8_t *lengths; /* by corner element, and then by edge element */
    /* By two colours: a bit for each renaming that is allowed, and turns the first into the second.
     */
    uint32_t renamings[PYR_FACES][PYR_FACES];
    pyr_pool pool;
} pyr_turn_group;

/* Clear the group even if this fails. */
pyr_status pyr_turn_group_init(pyr_turn_group *group, const pyr_piece_layout *layout,
                               const pyr_hooks *hooks, pyr_error *error);
void pyr_turn_group_clear(pyr_turn_group *group);

/* Keeps those of the renamings under which an element, with these sources, takes its pieces of one
 * colouring to those of the other. Six triangles reject nearly every element, so the branch is
 * predicted. */
static inline uint32_t pyr_narrow_renamings(uint32_t renamings, const pyr_turn_group *group,
                                            const pyr_turn_factor *factor, const uint8_t *sources,
                                            const pyr_colour *from, const pyr_colour *to) {
    const pyr_colour *wanted = to + factor->first;
    for (size_t done = 0; done < factor->triangles && renamings != 0; done += 6) {
        _Pragma("GCC unroll 6") for (size_t i = 0; i < 6; i++) renamings &=
            group->renamings[from[sources[done + i]]][wanted[done + i]];
    }
    return renamings;
}

/* The fewest turns that take one colouring to the class of another. PYR_TOO_FAR if that is more
 * than `limit`, or no turns do. A small limit makes this much quicker. */
size_t pyr_turn_distance(const pyr_turn_group *group, const pyr_colour *from, const pyr_colour *to,
                         size_t limit);

/* Of two colourings that are `distance` turns apart: whether this turn brings the first nearer.
 * Gives the colouring after the turn. */
bool pyr_turn_approaches(pyr_colour *turned, const pyr_turn_group *group, const pyr_colour *from,
                         size_t turn, const pyr_colour *to, size_t distance);

/* Writes the first run of so many turns that joins two colourings which are that far apart, and
 * makes them on the first. */
void pyr_turn_walk(pyr_step *path, pyr_colour *from, const pyr_turn_group *group,
                   const pyr_colour *to, size_t distance);

#endif
