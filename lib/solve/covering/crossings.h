/* How the re-paint leads from one turn orbit to another.
 *
 * Some turnings *pass* the re-paint: to make one and then re-paint is the same as to re-paint and
 * then make another, its image. Those that pass on the corners and on the edges apart are a
 * subgroup. For a swap of a tip and an edge, they leave the two triangles where they are, and are
 * one turning in 144.
 *
 * So from any state, the turnings of one coset all lead by the re-paint into one orbit. The
 * shortest of each coset is an *exit*. The images have cosets too, and the shortest of each of
 * those is an *entrance*. */
#ifndef PYR_SOLVE_COVERING_CROSSINGS_H
#define PYR_SOLVE_COVERING_CROSSINGS_H

#include "solve/covering/names.h"

/* A turning with a number of moves, which decides their order. */
typedef uint32_t pyr_entry;

enum {
    PYR_ENTRY_SHIFT = 24,
    PYR_DEEPEST_ENTRY = 200
};

static inline pyr_entry pyr_make_entry(pyr_turning turning, size_t moves) {
    return (pyr_entry)moves << PYR_ENTRY_SHIFT | turning;
}

static inline pyr_turning pyr_entry_turning(pyr_entry entry) {
    return entry & ((1U << PYR_ENTRY_SHIFT) - 1);
}

static inline size_t pyr_entry_moves(pyr_entry entry) {
    return entry >> PYR_ENTRY_SHIFT;
}

/* The length of the solution that turns from a state of the same orbit to this entry. */
static inline size_t pyr_moves_through(const pyr_turnings *turnings, pyr_entry entry,
                                       pyr_turning state) {
    const pyr_turning between =
        pyr_then(turnings, pyr_undo(turnings, pyr_entry_turning(entry)), state);
    return pyr_entry_moves(entry) + turnings->lengths[between];
}

/* Each turning is a fixed member of its coset, and then the image of a turning that passes. */
typedef struct pyr_filing {
    uint32_t coset;
    pyr_turning undone; /* the inverse of the one that passes */
} pyr_filing;

/* The filing of a turning is the sum of those of its two parts. */
typedef struct pyr_filings {
    pyr_filing of_corners[PYR_CORNER_ELEMENTS];
    pyr_filing of_edges[PYR_EDGE_ELEMENTS];
} pyr_filings;

static inline pyr_filing pyr_filing_of(const pyr_filings *filings, pyr_turning turning) {
    const pyr_filing corners = filings->of_corners[pyr_corner_part(turning)];
    const pyr_filing edges = filings->of_edges[pyr_edge_part(turning)];
    return (pyr_filing){corners.coset + edges.coset, corners.undone + edges.undone};
}

typedef struct pyr_crossings {
    const pyr_namer *namer;
    size_t moved_count;
    uint8_t moved[PYR_TRIANGLES]; /* the triangles that the re-paint moves */
    size_t count;                 /* of cosets, of either subgroup */
    pyr_turning *exits;           /* the shortest first, as are the entrances */
    pyr_turning *entrances;
    size_t shorter[PYR_MOST_TURNS + 2]; /* how many entrances are, than each length */
    pyr_filings *filings;               /* under the cosets of the images */
    /* The members of each of those, the shortest first: the turning that passes, with the member's
     * length. UINT32_MAX ends a coset. */
    pyr_entry *members;
    size_t coset_room;
    pyr_pool pool;
} pyr_crossings;

/* Clear them even if this fails. */
pyr_status pyr_crossings_init(pyr_crossings *crossings, const pyr_namer *namer, pyr_error *error);
void pyr_crossings_clear(pyr_crossings *crossings);

/* Changes the packed form of a colouring by a turning, the re-paint or its inverse, and the turning
 * undone. That moves no more triangles than the re-paint does. False if it changes none. */
static inline bool pyr_cross(pyr_packed_state *state, const pyr_crossings *crossings,
                             const pyr_colour *colouring, pyr_turning turning,
                             const pyr_point *repaint) {
    const pyr_turnings *turnings = crossings->namer->turnings;
    unsigned changes = 0;
    for (size_t i = 0; i < crossings->moved_count; i++) {
        const unsigned to = pyr_turning_source(turnings, turning, crossings->moved[i]);
        const unsigned from = pyr_turning_source(turnings, turning, repaint[crossings->moved[i]]);
        const unsigned change = colouring[to] ^ colouring[from];
        state->words[to / PYR_CORNER_SIDES] ^= (uint16_t)(change << 2 * (to % PYR_CORNER_SIDES));
        changes |= change;
    }
    return changes != 0;
}

#endif
