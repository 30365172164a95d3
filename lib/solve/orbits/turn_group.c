#include "solve/orbits/turn_group.h"

#include "base/hooks.h"

/* ---- The two factors ---- */

/* An element is known by where the first side of each piece comes from. */
static uint64_t name_of(const pyr_turn_factor *factor, const uint8_t *sources) {
    uint64_t name = 0;
    for (size_t i = 0; i < factor->triangles; i += factor->sides)
        name = name << 8 | sources[i];
    return name;
}

/* Gives an element its number, and adds it if it is new. */
static pyr_status find_or_add(uint16_t *element, pyr_turn_factor *factor, pyr_map *numbers,
                              const uint8_t *sources, size_t depth, pyr_error *error) {
    const uint64_t name = name_of(factor, sources);
    const uint64_t known = pyr_map_get(numbers, &name);
    *element = (uint16_t)(known != 0 ? known - 1 : numbers->count);
    if (known != 0)
        return PYR_OK;
    if (*element == factor->count)
        return PYR_FAIL(error, PYR_INTERNAL, "the turns make too large a group");
    memcpy(factor->sources + *element * factor->triangles, sources, factor->triangles);
    factor->depths[*element] = (uint8_t)depth;
    return pyr_map_put(numbers, &name, 1U + *element, error);
}

static pyr_status list_elements(pyr_turn_factor *factor, pyr_map *numbers, const pyr_layout *layout,
                                pyr_error *error) {
    uint8_t product[PYR_TRIANGLES] = {0};
    uint16_t identity = 0;
    for (size_t i = 0; i < factor->triangles; i++)
        product[i] = (uint8_t)(factor->first + i);
    PYR_TRY(find_or_add(&identity, factor, numbers, product, 0, error));
    for (size_t element = 0; element < numbers->count; element++) {
        const uint8_t *sources = factor->sources + element * factor->triangles;
        for (size_t turn = 0; turn < PYR_TURNS; turn++) {
            for (size_t i = 0; i < factor->triangles; i++)
                product[i] = sources[layout->toward[turn][factor->first + i] - factor->first];
            PYR_TRY(find_or_add(&factor->next[element * PYR_TURNS + turn], factor, numbers, product,
                                1U + factor->depths[element], error));
        }
    }
    return PYR_OK;
}

static pyr_status fill_factor(pyr_turn_factor *factor, pyr_turn_group *group, pyr_error *error) {
    PYR_TAKE(factor->sources, &group->pool, factor->count * factor->triangles, error);
    PYR_TAKE(factor->next, &group->pool, factor->count * PYR_TURNS, error);
    PYR_TAKE(factor->depths, &group->pool, factor->count, error);
    pyr_map numbers = pyr_map_of(1);
    const pyr_status status = list_elements(factor, &numbers, group->layout, error);
    pyr_map_clear(&numbers);
    return status;
}

/* ---- The lengths ---- */

/* Gives the next length to the unreached neighbours of the elements in one row that have this one.
 */
static void spread(pyr_turn_group *group, size_t corners, uint8_t length) {
    const uint8_t *row = group->lengths + corners * PYR_EDGE_ELEMENTS;
    uint16_t found[PYR_EDGE_ELEMENTS];
    size_t count = 0;
    for (size_t edges = 0; edges < PYR_EDGE_ELEMENTS; edges++) {
        found[count] = (uint16_t)edges;
        count += row[edges] == length;
    }
    for (size_t turn = 0; turn < PYR_TURNS; turn++) {
        const size_t next_corners = group->corners.next[corners * PYR_TURNS + turn];
        uint8_t *next_row = group->lengths + next_corners * PYR_EDGE_ELEMENTS;
        const uint16_t *next_edges = group->edges.next + turn;
        for (size_t i = 0; i < count; i++) {
            uint8_t *neighbour = next_row + next_edges[(size_t)found[i] * PYR_TURNS];
            *neighbour = (uint8_t)PYR_MIN(*neighbour, length + 1);
        }
    }
}

/* Whatever the search has not reached by then needs the most turns. */
static pyr_status fill_lengths(pyr_turn_group *group, const pyr_hooks *hooks, pyr_error *error) {
    const size_t order = (size_t)PYR_CORNER_ELEMENTS * PYR_EDGE_ELEMENTS;
    PYR_TAKE(group->lengths, &group->pool, order, error);
    memset(group->lengths + 1, PYR_MOST_TURNS, order - 1);
    for (size_t length = 0; length + 1 < PYR_MOST_TURNS; length++) {
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        for (size_t corners = 0; corners < PYR_CORNER_ELEMENTS; corners++)
            if (group->corners.depths[corners] <= length)
                spread(group, corners, (uint8_t)length);
    }
    return PYR_OK;
}

static void fill_renamings(pyr_turn_group *group) {
    for (size_t renaming = 0; renaming < group->layout->renaming_count; renaming++) {
        const pyr_colour *names = group->layout->names[renaming];
        for (size_t colour = 0; colour < PYR_FACES; colour++)
            group->renamings[colour][names[colour]] |= (uint32_t)1 << renaming;
    }
}

pyr_status pyr_turn_group_init(pyr_turn_group *group, const pyr_layout *layout,
                               const pyr_hooks *hooks, pyr_error *error) {
    *group = (pyr_turn_group){.layout = layout,
                              .corners = {.first = 0,
                                          .triangles = PYR_FIRST_EDGE,
                                          .sides = PYR_CORNER_SIDES,
                                          .count = PYR_CORNER_ELEMENTS},
                              .edges = {.first = PYR_FIRST_EDGE,
                                        .triangles = PYR_TRIANGLES - PYR_FIRST_EDGE,
                                        .sides = PYR_EDGE_SIDES,
                                        .count = PYR_EDGE_ELEMENTS}};
    fill_renamings(group);
    PYR_TRY(fill_factor(&group->corners, group, error));
    PYR_TRY(fill_factor(&group->edges, group, error));
    return fill_lengths(group, hooks, error);
}

void pyr_turn_group_clear(pyr_turn_group *group) {
    pyr_pool_clear(&group->pool);
}

/* ---- Distances ---- */

enum {
    TRIANGLES_PER_TEST = 6 /* enough to reject nearly every element, so the branch is predicted */
};

/* Keeps those of the renamings under which an element takes its pieces of one colouring to those of
 * the other. */
static inline uint32_t narrow(uint32_t renamings, const pyr_turn_group *group,
                              const pyr_turn_factor *factor, size_t element, const pyr_colour *from,
                              const pyr_colour *to) {
    const uint8_t *sources = factor->sources + element * factor->triangles;
    const pyr_colour *wanted = to + factor->first;
    for (size_t done = 0; done < factor->triangles && renamings != 0; done += TRIANGLES_PER_TEST) {
        _Pragma("GCC unroll 6") for (size_t i = 0; i < TRIANGLES_PER_TEST; i++) renamings &=
            group->renamings[from[sources[done + i]]][wanted[done + i]];
    }
    return renamings;
}

size_t pyr_turn_distance(const pyr_turn_group *group, const pyr_colour *from, const pyr_colour *to,
                         size_t limit) {
    const pyr_turn_factor *corners = &group->corners;
    const pyr_turn_factor *edges = &group->edges;
    size_t least = PYR_MIN(limit, PYR_MOST_TURNS) + 1;
    for (size_t c = 0; c < corners->count && corners->depths[c] < least; c++) {
        const uint32_t renamings = narrow(UINT32_MAX, group, corners, c, from, to);
        if (renamings == 0)
            continue;
        const uint8_t *lengths = group->lengths + c * PYR_EDGE_ELEMENTS;
        for (size_t e = 0; e < edges->count && edges->depths[e] < least; e++)
            if (lengths[e] < least && narrow(renamings, group, edges, e, from, to) != 0)
                least = lengths[e];
    }
    return least <= limit ? least : PYR_TOO_FAR;
}

bool pyr_turn_approaches(pyr_colour *turned, const pyr_turn_group *group, const pyr_colour *from,
                         size_t turn, const pyr_colour *to, size_t distance) {
    pyr_pull(turned, from, group->layout->toward[turn], PYR_TRIANGLES);
    return pyr_turn_distance(group, turned, to, distance - 1) != PYR_TOO_FAR;
}
