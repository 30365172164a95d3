#include "solve/covering/turnings.h"

#include "base/error.h"

/* The corners, or the edges. */
typedef struct piece_kind {
    const pyr_turn_factor *factor;
    size_t pieces;
    size_t sides;
    size_t twists;
    const pyr_point *twist;
    const uint16_t *arrangements;
} piece_kind;

static piece_kind corners_of(const pyr_turnings *turnings) {
    return (piece_kind){.factor = &turnings->group->corners,
                        .pieces = PYR_CORNERS,
                        .sides = PYR_CORNER_SIDES,
                        .twists = PYR_CORNER_TWISTS,
                        .twist = turnings->group->layout->twist,
                        .arrangements = turnings->corner_arrangements};
}

static piece_kind edges_of(const pyr_turnings *turnings) {
    static const pyr_point flip[PYR_EDGE_SIDES] = {1, 0};
    return (piece_kind){.factor = &turnings->group->edges,
                        .pieces = PYR_EDGES,
                        .sides = PYR_EDGE_SIDES,
                        .twists = PYR_EDGE_SIDES,
                        .twist = flip,
                        .arrangements = turnings->edge_arrangements};
}

/* ---- Numbering ---- */

static const uint8_t *listed_sources(const piece_kind *kind, size_t element) {
    return kind->factor->sources + element * kind->factor->triangles;
}

static size_t number_of(const piece_kind *kind, const uint8_t *sources) {
    size_t places = 0;
    for (size_t place = 0; place < kind->pieces - 2; place++)
        places = places << PYR_PLACE_BITS |
                 (sources[place * kind->sides] - kind->factor->first) / kind->sides;
    size_t number = kind->arrangements[places];
    for (size_t place = 0; place < kind->pieces - 1; place++) {
        number *= kind->twists;
        for (size_t side = 0; side != sources[place * kind->sides] % kind->sides;
             side = kind->twist[side])
            number++;
    }
    return number;
}

/* Any choice of all but the last two places ends in just one even arrangement. The choices are
 * numbered in order, so the identity is first. */
static void number_arrangements(uint16_t *numbers, size_t pieces) {
    uint16_t count = 0;
    for (size_t places = 0; places < (size_t)1 << PYR_PLACE_BITS * (pieces - 2); places++) {
        size_t taken = 0;
        for (size_t place = 0; place < pieces - 2; place++)
            taken |= (size_t)1 << (places >> PYR_PLACE_BITS * place & 7);
        if (taken >> pieces == 0 && (size_t)__builtin_popcountll(taken) == pieces - 2)
            numbers[places] = count++;
    }
}

/* Gives each element that the group lists its number here, and files its sources under that. */
static void renumber(uint16_t *numbers, uint8_t *sources, const piece_kind *kind) {
    const size_t triangles = kind->factor->triangles;
    for (size_t element = 0; element < kind->factor->count; element++) {
        numbers[element] = (uint16_t)number_of(kind, listed_sources(kind, element));
        memcpy(sources + numbers[element] * triangles, listed_sources(kind, element), triangles);
    }
}

static void fill_lengths(pyr_turnings *turnings, const uint16_t *corners, const uint16_t *edges) {
    const uint8_t *listed = turnings->group->lengths;
    size_t starts[PYR_MOST_TURNS + 1] = {0};
    for (size_t i = 0; i < PYR_TURNINGS; i++)
        turnings->within[listed[i]]++;
    for (size_t length = 1; length <= PYR_MOST_TURNS; length++) {
        starts[length] = turnings->within[length - 1];
        turnings->within[length] += starts[length];
    }
    for (size_t i = 0; i < PYR_TURNINGS; i++) {
        const pyr_turning turning =
            pyr_join_parts(corners[i / PYR_EDGE_ELEMENTS], edges[i % PYR_EDGE_ELEMENTS]);
        turnings->lengths[turning] = listed[i];
        turnings->by_length[starts[listed[i]]++] = turning;
    }
}

/* ---- Products ---- */

static size_t multiply(const piece_kind *kind, const uint8_t *first, const uint8_t *second) {
    uint8_t sources[PYR_FIRST_EDGE];
    for (size_t i = 0; i < kind->factor->triangles; i += kind->sides)
        sources[i] = first[second[i] - kind->factor->first];
    return number_of(kind, sources);
}

static size_t invert(const piece_kind *kind, const uint8_t *forward) {
    uint8_t sources[PYR_FIRST_EDGE] = {0};
    for (size_t i = 0; i < kind->factor->triangles; i++)
        sources[forward[i] - kind->factor->first] = (uint8_t)(kind->factor->first + i);
    return number_of(kind, sources);
}

static void fill_corner_products(pyr_turnings *turnings) {
    const piece_kind kind = corners_of(turnings);
    for (size_t first = 0; first < PYR_CORNER_ELEMENTS; first++) {
        const uint8_t *sources = turnings->corner_sources[first];
        turnings->corner_inverses[first] = (uint16_t)invert(&kind, sources);
        for (size_t second = 0; second < PYR_CORNER_ELEMENTS; second++)
            turnings->corner_products[first][second] =
                (uint16_t)multiply(&kind, sources, turnings->corner_sources[second]);
    }
}

static void fill_edge_products(pyr_turnings *turnings) {
    const piece_kind kind = edges_of(turnings);
    for (size_t edges = 0; edges < PYR_EDGE_ELEMENTS; edges++)
        turnings->edge_inverses[edges] = (uint16_t)invert(&kind, turnings->edge_sources[edges]);
    for (size_t second = 0; second < PYR_EDGE_ARRANGEMENTS; second++) {
        const uint8_t *sources = turnings->edge_sources[second * PYR_FLIPS];
        for (size_t first = 0; first < PYR_EDGE_ARRANGEMENTS; first++)
            turnings->arrangement_products[first][second] =
                (uint16_t)(multiply(&kind, turnings->edge_sources[first * PYR_FLIPS], sources) /
                           PYR_FLIPS);
        for (size_t flips = 0; flips < PYR_FLIPS; flips++)
            turnings->carried_flips[flips][second] =
                (uint8_t)(multiply(&kind, turnings->edge_sources[flips], sources) % PYR_FLIPS);
    }
}

void pyr_turnings_init(pyr_turnings *turnings, const pyr_turn_group *group) {
    uint16_t corner_numbers[PYR_CORNER_ELEMENTS];
    uint16_t edge_numbers[PYR_EDGE_ELEMENTS];
    turnings->group = group;
    const piece_kind corners = corners_of(turnings);
    const piece_kind edges = edges_of(turnings);
    number_arrangements(turnings->corner_arrangements, PYR_CORNERS);
    number_arrangements(turnings->edge_arrangements, PYR_EDGES);
    renumber(corner_numbers, (uint8_t *)turnings->corner_sources, &corners);
    renumber(edge_numbers, (uint8_t *)turnings->edge_sources, &edges);
    fill_lengths(turnings, corner_numbers, edge_numbers);
    fill_corner_products(turnings);
    fill_edge_products(turnings);
    for (size_t turn = 0; turn < PYR_TURNS; turn++)
        (void)pyr_turning_of(&turnings->of_turn[turn], turnings, group->layout->toward[turn]);
}

/* ---- Permutations and colourings ---- */

static bool find_part(size_t *part, const piece_kind *kind, const pyr_point *perm) {
    const pyr_turn_factor *factor = kind->factor;
    pyr_point within[PYR_FIRST_EDGE];
    for (size_t i = 0; i < factor->triangles; i++)
        within[i] = (pyr_point)(perm[factor->first + i] - factor->first);
    const size_t element = pyr_elements_find(&factor->elements, within);
    if (element == factor->count)
        return false;
    *part = number_of(kind, listed_sources(kind, element));
    return true;
}

bool pyr_turning_of(pyr_turning *turning, const pyr_turnings *turnings, const pyr_point *perm) {
    const piece_kind corner_kind = corners_of(turnings);
    const piece_kind edge_kind = edges_of(turnings);
    size_t corners = 0;
    size_t edges = 0;
    if (!find_part(&corners, &corner_kind, perm) || !find_part(&edges, &edge_kind, perm))
        return false;
    *turning = pyr_join_parts(corners, edges);
    return true;
}

void pyr_turning_apply(pyr_colour *result, const pyr_turnings *turnings, pyr_turning turning,
                       const pyr_colour *colouring) {
    for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++)
        result[triangle] = colouring[pyr_turning_source(turnings, turning, triangle)];
}

pyr_status pyr_list_turnings(pyr_list *list, const pyr_turnings *turnings, const pyr_colour *from,
                             const pyr_colour *to, pyr_error *error) {
    const pyr_turn_group *group = turnings->group;
    list->count = 0;
    for (size_t corners = 0; corners < PYR_CORNER_ELEMENTS; corners++) {
        const uint32_t renamings = pyr_narrow_renamings(
            UINT32_MAX, group, &group->corners, turnings->corner_sources[corners], from, to);
        for (size_t edges = 0; edges < PYR_EDGE_ELEMENTS && renamings != 0; edges++)
            if (pyr_narrow_renamings(renamings, group, &group->edges, turnings->edge_sources[edges],
                                     from, to) != 0)
                PYR_TRY(pyr_list_append(list, &(pyr_turning){pyr_join_parts(corners, edges)}, 1,
                                        error));
    }
    return PYR_OK;
}
