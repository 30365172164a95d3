#include "solve/orbits/layout.h"

/* The puzzle's sets. */
enum {
    TIPS,
    CENTRES,
    EDGES
};

enum {
    PLACEMENTS = 12 /* of a corner: 4 places by 3 twists. An edge has 6 by 2 */
};

bool pyr_has_layout(const pyr_problem *problem) {
    const pyr_puzzle *puzzle = &problem->puzzle;
    return puzzle->repaint != NULL && puzzle->omit_rule == NULL && puzzle->solved_rule == NULL &&
           problem->usual_moves && problem->move_count == PYR_PYRAMID_MOVES &&
           problem->action.rotated.count == 0;
}

/* The triangles that a piece lies on, side by side. */
typedef struct placement {
    pyr_point triangles[PYR_CORNER_SIDES];
} placement;

/* The number of values, if it is not among them. */
static size_t index_of(pyr_point value, const pyr_point *values, size_t count) {
    size_t index = 0;
    while (index < count && values[index] != value)
        index++;
    return index;
}

/* Lists everywhere that the turns take the piece in placements[0]. Its first side tells which. */
static void list_placements(placement *placements, size_t sides, const pyr_problem *problem) {
    bool seen[PYR_TRIANGLES] = {false};
    size_t count = 1;
    seen[placements[0].triangles[0]] = true;
    for (size_t done = 0; done < count; done++) {
        for (size_t turn = 0; turn < PYR_TURNS; turn++) {
            placement next = {0};
            pyr_pull(next.triangles, problem->moves[turn].away, placements[done].triangles, sides);
            if (!seen[next.triangles[0]])
                placements[count++] = next;
            seen[next.triangles[0]] = true;
        }
    }
}

/* Each place takes the order of the first placement in it. So the sides of all pieces correspond,
 * and one permutation twists any of them. */
static void number_places(pyr_point *triangles, const placement *placements, size_t sides) {
    size_t count = 0;
    for (size_t i = 0; i < PLACEMENTS; i++) {
        if (index_of(placements[i].triangles[0], triangles, count) < count)
            continue;
        pyr_copy(triangles + count, placements[i].triangles, sides);
        count += sides;
    }
}

static void find_twist(pyr_point *twist, const placement *corners) {
    const pyr_point *home = corners[0].triangles;
    const placement *twisted = corners + 1;
    while (index_of(twisted->triangles[0], home, PYR_CORNER_SIDES) == PYR_CORNER_SIDES)
        twisted++;
    for (size_t side = 0; side < PYR_CORNER_SIDES; side++)
        twist[side] = (pyr_point)index_of(twisted->triangles[side], home, PYR_CORNER_SIDES);
}

static void renumber(pyr_point *result, const pyr_point *perm, const pyr_piece_layout *layout) {
    for (size_t i = 0; i < PYR_TRIANGLES; i++)
        result[i] =
            (pyr_point)index_of(perm[layout->triangles[i]], layout->triangles, PYR_TRIANGLES);
}

/* The identity has the number 0. */
static void list_renamings(pyr_piece_layout *layout) {
    layout->renaming_count = layout->renaming ? PYR_RENAMINGS : 1;
    for (size_t number = 0; number < layout->renaming_count; number++)
        pyr_perm_numbered(layout->names[number], number, PYR_FACES);
}

void pyr_piece_layout_init(pyr_piece_layout *layout, const pyr_problem *problem) {
    const pyr_set *tips = pyr_puzzle_set(&problem->puzzle, TIPS);
    const pyr_set *centres = pyr_puzzle_set(&problem->puzzle, CENTRES);
    placement corners[PLACEMENTS] = {0};
    placement edges[PLACEMENTS] = {0};
    pyr_copy(corners[0].triangles, tips->stickers, tips->sides);
    pyr_copy(corners[0].triangles + tips->sides, centres->stickers, centres->sides);
    pyr_copy(edges[0].triangles, pyr_puzzle_set(&problem->puzzle, EDGES)->stickers, PYR_EDGE_SIDES);
    list_placements(corners, PYR_CORNER_SIDES, problem);
    list_placements(edges, PYR_EDGE_SIDES, problem);

    *layout = (pyr_piece_layout){.renaming = problem->action.renaming};
    list_renamings(layout);
    number_places(layout->triangles, corners, PYR_CORNER_SIDES);
    number_places(layout->triangles + PYR_FIRST_EDGE, edges, PYR_EDGE_SIDES);
    find_twist(layout->twist, corners);
    for (size_t move = 0; move < PYR_PYRAMID_MOVES; move++) {
        renumber(layout->toward[move], problem->moves[move].toward, layout);
        renumber(layout->away[move], problem->moves[move].away, layout);
    }
    pyr_pull(layout->target, problem->action.colouring, layout->triangles, PYR_TRIANGLES);
}

/* ---- The hash of a turn orbit ---- */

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
static uint64_t hash_piece(const piece_kind *kind, size_t code, const pyr_piece_layout *layout) {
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

void pyr_piece_hashes_init(pyr_piece_hashes *hashes, const pyr_piece_layout *layout) {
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
