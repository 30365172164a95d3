#include "solve/covering/names.h"

/* The functions that take a kind are inlined, so that their loops have constant lengths. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")

typedef struct piece_kind {
    size_t first; /* of the triangles */
    int16_t pieces;
    int16_t sides;
    int16_t twists;
} piece_kind;

static const piece_kind CORNERS = {0, PYR_CORNERS, PYR_CORNER_SIDES, PYR_CORNER_TWISTS};
static const piece_kind EDGES = {PYR_FIRST_EDGE, PYR_EDGES, PYR_EDGE_SIDES, PYR_EDGE_SIDES};

/* From the top, a name has the corners' types in order, their parity and their twist. Then for the
 * edge of each rank it has the bit at rank + type, and last their parity and their twist. */
enum {
    TYPE_BITS = 11,
    CORNER_REST_BITS = 3,
    EDGE_REST_BITS = 2,
    EDGE_NAME_BITS = 15 + EDGE_REST_BITS
};

/* ---- Codes and types ---- */

static uint16_t code_of(const pyr_colour *colours, size_t sides) {
    size_t code = 0;
    for (size_t side = 0; side < sides; side++)
        code |= (size_t)colours[side] << 2 * side;
    return (uint16_t)code;
}

static void spell_code(pyr_colour *colours, size_t code, size_t sides) {
    for (size_t side = 0; side < sides; side++)
        colours[side] = code >> 2 * side & 3;
}

pyr_packed_state pyr_pack_state(const pyr_colour *colouring) {
    pyr_packed_state state;
    for (size_t i = 0; i < PYR_COUNT(state.words); i++)
        state.words[i] = code_of(colouring + i * PYR_CORNER_SIDES, PYR_CORNER_SIDES);
    return state;
}

/* All that matters about a piece, in one word. A *plain* piece looks the same when twisted. */
enum {
    TWIST_MASK = 3,
    PLAIN_BIT = 4,
    TYPE_SHIFT = 3
};

static uint16_t look_of(size_t type, bool is_plain, size_t twist) {
    return (uint16_t)(type << TYPE_SHIFT | (is_plain ? PLAIN_BIT : twist));
}

static void list_types(pyr_piece_types *types, piece_kind kind, const pyr_point *twist,
                       const pyr_piece_layout *layout) {
    const size_t sides = (size_t)kind.sides;
    const size_t twists = (size_t)kind.twists;
    const size_t codes = (size_t)1 << 2 * sides;
    pyr_colour colours[PYR_CORNER_SIDES];
    pyr_colour renamed[PYR_CORNER_SIDES];
    bool seen[PYR_CORNER_CODES] = {false};
    for (size_t least = 0; least < codes; least++) {
        if (seen[least])
            continue;
        uint16_t *twisted = types->codes[types->count];
        spell_code(colours, least, sides);
        for (size_t i = 0; i < twists; i++, pyr_apply(colours, twist, sides))
            twisted[i] = code_of(colours, sides);
        for (size_t i = 0; i < twists; i++) {
            seen[twisted[i]] = true;
            types->looks[0][twisted[i]] = look_of(types->count, twisted[1] == least, i);
        }
        types->count++;
    }
    for (size_t renaming = 1; renaming < layout->renaming_count; renaming++) {
        for (size_t code = 0; code < codes; code++) {
            spell_code(colours, code, sides);
            pyr_pull(renamed, layout->names[renaming], colours, sides);
            types->looks[renaming][code] = types->looks[0][code_of(renamed, sides)];
        }
    }
}

/* A colour's rank is the number of colours with a lower hash. */
static bool fits_ranks(const pyr_colour *names, size_t ranks) {
    for (size_t a = 0; a < PYR_FACES; a++)
        for (size_t b = 0; b < PYR_FACES; b++)
            if ((ranks >> 2 * a & 3) < (ranks >> 2 * b & 3) && names[a] > names[b])
                return false;
    return true;
}

void pyr_namer_init(pyr_namer *namer, const pyr_turnings *turnings) {
    static const pyr_point flip[PYR_EDGE_SIDES] = {1, 0};
    const pyr_piece_layout *layout = turnings->group->layout;
    namer->turnings = turnings;
    list_types(&namer->corners, CORNERS, layout->twist, layout);
    list_types(&namer->edges, EDGES, flip, layout);
    pyr_piece_hashes hashes;
    pyr_piece_hashes_init(&hashes, layout);
    memcpy(namer->corner_hashes, hashes.of_corner, sizeof namer->corner_hashes);
    for (size_t code = 0; code < PYR_CORNER_CODES; code++) /* the fourth edge is taken off again */
        namer->edge_hashes[code] = hashes.of_two_edges[code % 256] +
                                   hashes.of_two_edges[code / 256] - hashes.of_two_edges[0] / 2;
    for (size_t ranks = 0; ranks < PYR_COUNT(namer->renamings); ranks++)
        for (size_t renaming = 0; renaming < layout->renaming_count; renaming++)
            if (!layout->renaming || fits_ranks(layout->names[renaming], ranks))
                namer->renamings[ranks] |= (uint32_t)1 << renaming;
}

/* ---- Reading the pieces of eight states at once ---- */

enum {
    LANES = 8
};

/* A comparison of these gives -1 for true. */
typedef int16_t lanes __attribute__((vector_size(LANES * sizeof(int16_t))));

typedef struct reading {
    lanes types[PYR_EDGES];
    lanes ranks[PYR_EDGES]; /* in the order of types, and then of places */
    lanes rest;             /* the parity and the twist, unless they are hidden */
    lanes places;           /* of the turning from the base, as its arrangement is looked up */
    lanes twists;           /* of that turning */
    lanes unseen;           /* the turnings that only exchange twins and twist plain pieces */
} reading;

INLINE lanes choose(lanes condition, lanes if_so, lanes if_not) {
    return (if_so & condition) | (if_not & ~condition);
}

INLINE lanes wrap_twist(piece_kind kind, lanes twist) {
    return twist - (kind.twists & (twist >= kind.twists));
}

/* In a base of odd parity the last two pieces are exchanged, and its first piece has all the twist.
 * But where there are twins, two of those are exchanged, and a plain piece takes the twist. */
INLINE reading read_pieces(piece_kind kind, const lanes *looks) {
    const lanes none = {0};
    reading read = {.unseen = none + 1};
    lanes earlier[PYR_EDGES] = {{0}}; /* twins of each piece */
    lanes is_odd = none;
    lanes has_twins = none;
    lanes has_plain = none;
    lanes twist = none;
    UNROLLED for (int i = 0; i < kind.pieces; i++) {
        const lanes is_plain = (looks[i] & PLAIN_BIT) != 0;
        read.types[i] = looks[i] >> TYPE_SHIFT;
        read.ranks[i] = none + (int16_t)i;
        UNROLLED for (int j = 0; j < i; j++) {
            const lanes is_inverted = read.types[j] > read.types[i];
            read.ranks[i] += is_inverted;
            read.ranks[j] -= is_inverted;
            is_odd ^= is_inverted;
            earlier[i] -= read.types[j] == read.types[i];
        }
        read.unseen *= choose(has_twins, earlier[i] + 1, none + 1);
        read.unseen *= choose(has_plain & is_plain, none + kind.twists, none + 1);
        has_twins |= earlier[i] > 0;
        has_plain |= is_plain;
        twist = wrap_twist(kind, twist + (looks[i] & TWIST_MASK));
    }
    read.rest = (is_odd & ~has_twins & kind.twists) + (twist & ~has_plain);

    lanes upper = none + (int16_t)(kind.pieces - 1); /* of the two ranks that are exchanged */
    lanes untwisted = none;
    lanes from[PYR_EDGES];
    UNROLLED for (int i = 0; i < kind.pieces; i++) {
        upper = choose(earlier[i] > 0, read.ranks[i], upper);
    }
    UNROLLED for (int i = 0; i < kind.pieces; i++) {
        const lanes rank = read.ranks[i];
        from[i] = rank + (is_odd & (rank == upper)) - (is_odd & (rank + 1 == upper));
        untwisted = choose((looks[i] & PLAIN_BIT) != 0, from[i], untwisted);
    }
    UNROLLED for (int i = 0; i < kind.pieces - 1; i++) {
        const lanes back = (from[i] == untwisted) & (kind.twists - twist);
        read.twists = read.twists * kind.twists + wrap_twist(kind, (looks[i] & TWIST_MASK) + back);
        if (i < kind.pieces - 2)
            read.places = read.places << PYR_PLACE_BITS | from[i];
    }
    return read;
}

/* ---- Locating ---- */

/* States under renamings, which wait to be read. */
typedef struct trials {
    size_t count;
    pyr_location *locations[LANES];
    lanes corners[PYR_CORNERS];
    lanes edges[PYR_EDGES];
} trials;

INLINE uint64_t name_in_lane(const reading *corners, const reading *edges, size_t lane) {
    uint64_t corner_types = 0;
    uint64_t edge_types = 0;
    UNROLLED for (size_t i = 0; i < PYR_CORNERS; i++) {
        corner_types |= (uint64_t)corners->types[i][lane] << TYPE_BITS * corners->ranks[i][lane];
    }
    UNROLLED for (size_t i = 0; i < PYR_EDGES; i++) {
        edge_types |= (uint64_t)1 << (edges->types[i] + edges->ranks[i])[lane];
    }
    return (corner_types << CORNER_REST_BITS | (uint64_t)corners->rest[lane]) << EDGE_NAME_BITS |
           edge_types << EDGE_REST_BITS | (uint64_t)edges->rest[lane];
}

/* Each location keeps the least name. */
static void finish_trials(trials *waiting, const pyr_turnings *turnings) {
    static const size_t twistings = 27; /* of three corners */
    const reading corners = read_pieces(CORNERS, waiting->corners);
    const reading edges = read_pieces(EDGES, waiting->edges);
    for (size_t lane = 0; lane < waiting->count; lane++) {
        pyr_location *least = waiting->locations[lane];
        const pyr_location found = {
            .name = name_in_lane(&corners, &edges, lane),
            .turning =
                pyr_join_parts(turnings->corner_arrangements[corners.places[lane]] * twistings +
                                   (size_t)corners.twists[lane],
                               (size_t)turnings->edge_arrangements[edges.places[lane]] * PYR_FLIPS +
                                   (size_t)edges.twists[lane]),
            .turnings = (uint32_t)(corners.unseen[lane] * edges.unseen[lane])};
        if (found.name < least->name)
            *least = found;
        else if (found.name == least->name)
            least->turnings += found.turnings;
    }
    waiting->count = 0;
}

INLINE uint32_t renamings_to_try(const pyr_namer *namer, const pyr_packed_state *state) {
    const uint64_t mask = (1U << PYR_VIEW_BITS) - 1;
    uint64_t sum = 0;
    size_t ranks = 0;
    UNROLLED for (size_t i = 0; i < PYR_COUNT(state->words); i++) {
        sum += (i < PYR_CORNERS ? namer->corner_hashes : namer->edge_hashes)[state->words[i]];
    }
    UNROLLED for (size_t a = 0; a < PYR_FACES; a++) {
        UNROLLED for (size_t b = 0; b < a; b++) {
            const uint64_t of_a = sum >> PYR_VIEW_BITS * a & mask;
            const uint64_t of_b = sum >> PYR_VIEW_BITS * b & mask;
            ranks += (size_t)(of_a > of_b) << 2 * a | (size_t)(of_b > of_a) << 2 * b;
        }
    }
    return namer->renamings[ranks];
}

void pyr_locate_states(pyr_location *locations, const pyr_namer *namer,
                       const pyr_packed_state *states, size_t count) {
    trials waiting = {0};
    for (size_t index = 0; index < count; index++) {
        const uint16_t *words = states[index].words;
        const size_t edges = words[PYR_CORNERS] | (size_t)words[PYR_CORNERS + 1] << 12;
        locations[index].name = UINT64_MAX;
        for (uint32_t left = renamings_to_try(namer, &states[index]); left != 0; left &= left - 1) {
            const size_t renaming = (size_t)__builtin_ctz(left);
            const size_t lane = waiting.count++;
            waiting.locations[lane] = &locations[index];
            UNROLLED for (size_t i = 0; i < PYR_CORNERS; i++) {
                waiting.corners[i][lane] = (int16_t)namer->corners.looks[renaming][words[i]];
            }
            UNROLLED for (size_t i = 0; i < PYR_EDGES; i++) {
                waiting.edges[i][lane] =
                    (int16_t)namer->edges.looks[renaming][edges >> 4 * i & (PYR_EDGE_CODES - 1)];
            }
            if (waiting.count == LANES)
                finish_trials(&waiting, namer->turnings);
        }
    }
    if (waiting.count > 0)
        finish_trials(&waiting, namer->turnings);
}

pyr_location pyr_locate_colouring(const pyr_namer *namer, const pyr_colour *colouring) {
    const pyr_packed_state state = pyr_pack_state(colouring);
    pyr_location location;
    pyr_locate_states(&location, namer, &state, 1);
    return location;
}

/* ---- Bases ---- */

INLINE void lay_out_piece(pyr_colour *colouring, piece_kind kind, const pyr_piece_types *types,
                          size_t rank, size_t type, size_t rest) {
    const size_t twists = (size_t)kind.twists;
    const size_t place = rest >= twists && rank + 2 >= (size_t)kind.pieces ? rank ^ 1 : rank;
    spell_code(colouring + kind.first + place * (size_t)kind.sides,
               types->codes[type][place == 0 ? rest % twists : 0], (size_t)kind.sides);
}

void pyr_orbit_base(pyr_colour *colouring, const pyr_namer *namer, uint64_t name) {
    uint64_t corners = name >> EDGE_NAME_BITS >> CORNER_REST_BITS;
    uint64_t edges = name % (1U << EDGE_NAME_BITS) >> EDGE_REST_BITS;
    for (size_t rank = 0; rank < PYR_CORNERS; rank++, corners >>= TYPE_BITS)
        lay_out_piece(colouring, CORNERS, &namer->corners, rank, corners % (1U << TYPE_BITS),
                      (name >> EDGE_NAME_BITS) % (1U << CORNER_REST_BITS));
    for (size_t rank = 0; rank < PYR_EDGES; rank++, edges &= edges - 1)
        lay_out_piece(colouring, EDGES, &namer->edges, rank, (size_t)__builtin_ctzll(edges) - rank,
                      name % (1U << EDGE_REST_BITS));
}
