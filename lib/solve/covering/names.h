/* The canonical form of a turn orbit.
 *
 * Give each piece its *type*, which is its colours whatever their twist. Turns keep the multiset of
 * the corners' types, the parity of their order, and the sum of their twists, and nothing else; and
 * the same for the edges. Two pieces of one type hide the parity, and a piece that looks the same
 * when twisted hides the sum. What is left is the orbit's *name*. Where colours may be renamed, it
 * is the least name under the renamings that put the colours' hashes in order, and there is usually
 * only one of those.
 *
 * A name gives the orbit's *base*: the colouring with its pieces in the order of their types. Every
 * state of the orbit is some turning of the base, up to renaming. */
#ifndef PYR_SOLVE_COVERING_NAMES_H
#define PYR_SOLVE_COVERING_NAMES_H

#include "solve/covering/turnings.h"

enum {
    PYR_CORNER_CODES = 1 << 2 * PYR_CORNER_SIDES,
    PYR_EDGE_CODES = 1 << 2 * PYR_EDGE_SIDES,
    PYR_CORNER_TYPES = 1376
};

/* A colouring, with two bits for each triangle. A word has a corner, or three edges. */
typedef struct pyr_packed_state {
    uint16_t words[PYR_TRIANGLES / PYR_CORNER_SIDES];
} pyr_packed_state;

pyr_packed_state pyr_pack_state(const pyr_colour *colouring);

/* The types of one kind of piece. The edges use only the start of each array. */
typedef struct pyr_piece_types {
    size_t count;
    uint16_t codes[PYR_CORNER_TYPES][PYR_CORNER_TWISTS]; /* by type and twist */
    uint16_t looks[PYR_RENAMINGS][PYR_CORNER_CODES];     /* see `look_of` */
} pyr_piece_types;

typedef struct pyr_namer {
    const pyr_turnings *turnings;
    pyr_piece_types corners;
    pyr_piece_types edges;
    uint64_t corner_hashes[PYR_CORNER_CODES]; /* as in orbits/layout.h */
    uint64_t edge_hashes[PYR_CORNER_CODES];   /* of three */
    uint32_t renamings[1 << 2 * PYR_FACES];   /* a bit for each that fits the ranks of the hashes */
} pyr_namer;

/* The structure must be zeroed. */
void pyr_namer_init(pyr_namer *namer, const pyr_turnings *turnings);

/* Where a state lies. */
typedef struct pyr_location {
    uint64_t name;       /* of its orbit; never 0 */
    pyr_turning turning; /* one that takes the orbit's base to the state's class */
    uint32_t turnings;   /* how many do */
} pyr_location;

/* This is quickest with many states at once. */
void pyr_locate_states(pyr_location *locations, const pyr_namer *namer,
                       const pyr_packed_state *states, size_t count);

pyr_location pyr_locate_colouring(const pyr_namer *namer, const pyr_colour *colouring);

/* The number of classes in the orbit. */
static inline uint64_t pyr_orbit_size(pyr_location location) {
    return PYR_TURNINGS / location.turnings;
}

void pyr_orbit_base(pyr_colour *colouring, const pyr_namer *namer, uint64_t name);

#endif
