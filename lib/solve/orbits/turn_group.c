#include "solve/orbits/turn_group.h"

#include "base/resources.h"

/* ---- The two factors ---- */

static pyr_status fill_factor(pyr_turn_factor *factor, pyr_turn_group *group, pyr_error *error) {
    const size_t degree = factor->triangles;
    pyr_point turns[PYR_TURNS * PYR_TRIANGLES];
    for (size_t i = 0; i < PYR_TURNS * degree; i++)
        turns[i] = (pyr_point)(group->layout->toward[i / degree][factor->first + i % degree] -
                               factor->first);
    const pyr_action action = {.degree = degree, .generator_count = PYR_TURNS, .generators = turns};
    PYR_TRY(pyr_elements_list(&factor->elements, &action, factor->count, error));
    PYR_TAKE(factor->sources, &group->pool, factor->count * degree, error);
    PYR_TAKE(factor->depths, &group->pool, factor->count, error);
    const pyr_point *perms = factor->elements.perms.items;
    for (size_t i = 0; i < factor->count * degree; i++)
        factor->sources[i] = (uint8_t)(factor->first + perms[i]);
    for (size_t i = 1; i < factor->count; i++)
        factor->depths[i] = 1 + factor->depths[pyr_elements_recipe(&factor->elements, i).parent];
    return PYR_OK;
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
        const size_t next_corners = pyr_elements_product(&group->corners.elements, corners, turn);
        uint8_t *next_row = group->lengths + next_corners * PYR_EDGE_ELEMENTS;
        const uint16_t *next_edges = pyr_list_at(&group->edges.elements.products, turn);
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

pyr_status pyr_turn_group_init(pyr_turn_group *group, const pyr_piece_layout *layout,
                               const pyr_hooks *hooks, pyr_error *error) {
    *group = (pyr_turn_group){
        .layout = layout,
        .corners = {.first = 0, .triangles = PYR_FIRST_EDGE, .count = PYR_CORNER_ELEMENTS},
        .edges = {.first = PYR_FIRST_EDGE,
                  .triangles = PYR_TRIANGLES - PYR_FIRST_EDGE,
                  .count = PYR_EDGE_ELEMENTS}};
    fill_renamings(group);
    PYR_TRY(fill_factor(&group->corners, group, error));
    PYR_TRY(fill_factor(&group->edges, group, error));
    return fill_lengths(group, hooks, error);
}

void pyr_turn_group_clear(pyr_turn_group *group) {
    pyr_elements_clear(&group->corners.elements);
    pyr_elements_clear(&group->edges.elements);
    pyr_pool_clear(&group->pool);
}

/* ---- Distances ---- */

static inline uint32_t narrow(uint32_t renamings, const pyr_turn_group *group,
                              const pyr_turn_factor *factor, size_t element, const pyr_colour *from,
                              const pyr_colour *to) {
    return pyr_narrow_renamings(renamings, group, factor,
                                factor->sources + element * factor->triangles, from, to);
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

void pyr_turn_walk(pyr_step *path, pyr_colour *from, const pyr_turn_group *group,
                   const pyr_colour *to, size_t distance) {
    for (size_t done = 0; done < distance; done++) {
        pyr_colour turned[PYR_TRIANGLES];
        path[done] = 0;
        while (!pyr_turn_approaches(turned, group, from, path[done], to, distance - done))
            path[done]++;
        pyr_copy(from, turned, PYR_TRIANGLES);
    }
}
