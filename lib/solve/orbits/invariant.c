#include "solve/orbits/invariant.h"

enum {
    HASH_LIMIT = (1 << PYR_VIEW_BITS) / (PYR_CORNERS + PYR_EDGES) /* so no sum leaves its lane */
};

typedef struct piece_kind {
    size_t sides;
    const pyr_point *twist;
    size_t twists;
} piece_kind;

/* The least code among the twists of a piece, after a renaming. */
static uint64_t least_twist(const piece_kind *kind, size_t code, const pyr_colour *names) {
    pyr_colour colours[PYR_CORNER_SIDES];
    uint64_t least = UINT64_MAX;
    for (size_t side = 0; side < kind->sides; side++)
        colours[side] = names[code >> 2 * side & 3];
    for (size_t twist = 0; twist < kind->twists; twist++) {
        uint64_t twisted = 0;
        pyr_apply(colours, kind->twist, kind->sides);
        for (size_t side = 0; side < kind->sides; side++)
            twisted |= (uint64_t)colours[side] << 2 * side;
        least = PYR_MIN(least, twisted);
    }
    return least;
}

/* A colour sees a piece as the least code that it has under the renamings that call that colour 0.
 * If colours may not be renamed, all four see it as it is. */
static uint64_t hash_piece(const piece_kind *kind, size_t code, const pyr_layout *layout) {
    const bool renaming = layout->renaming;
    uint64_t seen[PYR_FACES] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    uint64_t hashes = 0;
    for (size_t number = 0; number < layout->renaming_count; number++) {
        const pyr_colour *names = layout->names[number];
        const uint64_t least = least_twist(kind, code, names);
        for (size_t colour = 0; colour < PYR_FACES; colour++)
            if (!renaming || names[colour] == 0)
                seen[colour] = PYR_MIN(seen[colour], least);
    }
    for (size_t colour = 0; colour < PYR_FACES; colour++) {
        pyr_random random =
            pyr_random_stream(seen[colour], kind->sides << 2 | (renaming ? 0 : colour));
        hashes |= (uint64_t)pyr_random_below(&random, HASH_LIMIT) << PYR_VIEW_BITS * colour;
    }
    return hashes;
}

/* An edge of two colours splits the four into two pairs, in one of three ways. The last byte counts
 * the edges of each way, as digits in base 7. What passes 255 wraps to no other possible count. */
static uint64_t pairing_of(size_t edge_code) {
    static const uint64_t digits[PYR_FACES] = {0, 1, 7, 49};
    return digits[edge_code % PYR_FACES ^ edge_code / PYR_FACES] << PYR_FACES * PYR_VIEW_BITS;
}

/* A renaming permutes the three ways, so the order of their counts is ignored. */
static void hash_pairings(uint64_t *of_last_byte) {
    for (size_t a = 0; a <= PYR_EDGES; a++)
        for (size_t b = 0; a + b <= PYR_EDGES; b++)
            for (size_t c = 0; a + b + c <= PYR_EDGES; c++)
                of_last_byte[(uint8_t)(a + 7 * b + 49 * c)] =
                    pyr_scramble(a) + pyr_scramble(b) + pyr_scramble(c);
}

void pyr_piece_hashes_init(pyr_piece_hashes *hashes, const pyr_layout *layout) {
    static const pyr_point flip[PYR_EDGE_SIDES] = {1, 0};
    const piece_kind corner = {.sides = PYR_CORNER_SIDES, .twist = layout->twist, .twists = 3};
    const piece_kind edge = {.sides = PYR_EDGE_SIDES, .twist = flip, .twists = 2};
    uint64_t of_edge[PYR_FACES * PYR_FACES];
    for (size_t code = 0; code < PYR_COUNT(hashes->of_corner); code++)
        hashes->of_corner[code] = hash_piece(&corner, code, layout);
    for (size_t code = 0; code < PYR_COUNT(of_edge); code++)
        of_edge[code] = hash_piece(&edge, code, layout) + pairing_of(code);
    for (size_t code = 0; code < PYR_COUNT(hashes->of_two_edges); code++)
        hashes->of_two_edges[code] =
            of_edge[code % PYR_COUNT(of_edge)] + of_edge[code / PYR_COUNT(of_edge)];
    hash_pairings(hashes->of_last_byte);
}
