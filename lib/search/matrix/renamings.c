#include "search/matrix/renamings.h"

#include "algebra/elements.h"

enum {
    MOST_CODED_COLOURS = 8
};

/* Keeps those of some renamings that give a colour the least name, and returns how many that is. */
static size_t keep_least(uint16_t *kept, const uint16_t *candidates, size_t count,
                         const pyr_renamings *group, size_t colour) {
    pyr_colour least = UINT16_MAX;
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t candidate = candidates[i];
        const pyr_colour name = pyr_names_of(group, candidate)[colour];
        left = name < least ? 0 : left;
        least = PYR_MIN(least, name);
        kept[left] = candidate;
        left += name == least;
    }
    return left;
}

static pyr_status find_openers(pyr_renamings *group, pyr_pool *pool, pyr_error *error) {
    uint16_t all[PYR_MAX_RENAMINGS];
    PYR_TAKE(group->openers, pool, group->colours * (1 + group->count), error);
    for (size_t i = 0; i < group->count; i++)
        all[i] = (uint16_t)i;
    for (size_t colour = 0; colour < group->colours; colour++) {
        uint16_t *own = group->openers + colour * (1 + group->count);
        own[0] = (uint16_t)keep_least(own + 1, all, group->count, group, colour);
    }
    return PYR_OK;
}

/* Only colours that appear equally often are exchanged, except in an early layout. */
static pyr_status list_any(pyr_renamings *group, pyr_pool *pool, const pyr_layout *layout,
                           const pyr_action *action, pyr_error *error) {
    const size_t colours = action->colours;
    size_t times[PYR_MAX_RENAMED] = {0};
    pyr_point swaps[PYR_MAX_RENAMED * PYR_MAX_RENAMED * PYR_MAX_RENAMED];
    pyr_action on_colours = {.degree = colours, .generators = swaps};
    for (size_t sticker = 0; !layout->is_early && sticker < action->degree; sticker++)
        times[action->colouring[sticker]]++;
    for (size_t a = 0; a < colours; a++)
        for (size_t b = 0; b < a; b++)
            if (times[a] == times[b])
                pyr_perm_cycle(swaps + colours * on_colours.generator_count++,
                               (pyr_point[]){(pyr_point)a, (pyr_point)b}, 2, colours);
    if (on_colours.generator_count > 0 &&
        (colours > MOST_CODED_COLOURS || layout->form == PYR_BASED))
        return PYR_OK;
    PYR_SCOPED(pyr_elements) elements = {0};
    const pyr_status status = pyr_elements_list(&elements, &on_colours, PYR_MAX_RENAMINGS, error);
    if (status != PYR_OK)
        return status == PYR_GAVE_UP ? PYR_OK : status;
    PYR_KEEP(group->names, pool, &elements.perms, error);
    group->count = elements.perms.count;
    return find_openers(group, pool, error);
}

/* Whether a renaming keeps the side of every colour that the layout sees apart from its piece. */
static bool keeps_sides(const pyr_colour *names, const pyr_layout *layout,
                        const pyr_problem *problem) {
    const pyr_facet *facets = pyr_facets_of(problem);
    bool is_apart[PYR_MAX_POINTS] = {false}; /* by set */
    for (size_t sticker = 0; facets != NULL && sticker < problem->stickers; sticker++)
        if (layout->side_in[sticker] != layout->piece_in[sticker])
            is_apart[facets[problem->action.colouring[sticker]].set] = true;
    for (size_t colour = 0; facets != NULL && colour < problem->action.colours; colour++)
        if (is_apart[facets[colour].set] && facets[names[colour]].side != facets[colour].side)
            return false;
    return true;
}

pyr_status pyr_renamings_list(pyr_renamings *group, pyr_pool *pool, const pyr_layout *layout,
                              const pyr_problem *problem, pyr_error *error) {
    const pyr_action *action = &problem->action;
    *group = (pyr_renamings){.colours = action->colours};
    if (action->renaming)
        return list_any(group, pool, layout, action, error);
    PYR_TAKE(group->names, pool, pyr_goal_count(action) * action->colours, error);
    pyr_perm_identity(group->names, action->colours);
    group->count = 1;
    const bool is_renamed = action->rotated.renamings != NULL && layout->form != PYR_BASED;
    for (size_t i = 1; is_renamed && i < action->rotated.count; i++) {
        const pyr_colour *names = action->rotated.renamings + i * action->colours;
        if (keeps_sides(names, layout, problem))
            pyr_copy(group->names + group->count++ * action->colours, names, action->colours);
    }
    return find_openers(group, pool, error);
}

/* With every element for a generator, a list of elements has the whole table of products. */
pyr_status pyr_renamings_tabulate(pyr_renamings *group, pyr_pool *pool, const bool *wanted,
                                  pyr_error *error) {
    PYR_SCOPED(pyr_list) sorted = pyr_list_of(group->colours * sizeof(pyr_colour));
    for (int first = 1; first >= 0; first--)
        for (size_t i = 0; i < group->count; i++)
            if (wanted[i] == first)
                PYR_TRY(pyr_list_append(&sorted, pyr_names_of(group, i), 1, error));
    PYR_KEEP(group->names, pool, &sorted, error);
    const pyr_action on_colours = {
        .degree = group->colours, .generator_count = group->count, .generators = group->names};
    PYR_SCOPED(pyr_elements) elements = {0};
    PYR_TRY(pyr_elements_list(&elements, &on_colours, group->count, error));
    PYR_KEEP(group->products, pool, &elements.products, error);
    PYR_TAKE(group->inverses, pool, group->count, error);
    for (size_t pair = 0; pair < group->count * group->count; pair++)
        if (group->products[pair] == 0)
            group->inverses[pair / group->count] = (uint16_t)(pair % group->count);
    return find_openers(group, pool, error);
}

/* Each point in turn drops the candidates that do not give it the least colour. A colour that has
 * just been tried would drop none. */
size_t pyr_least_renaming(const pyr_renamings *group, const pyr_view *view,
                          const pyr_colour *value) {
    uint16_t kept[PYR_MAX_RENAMINGS];
    const uint16_t *candidates = NULL; /* while they are all */
    size_t count = group->count;
    uint64_t tried = 0;
    for (size_t point = 0; count > 1 && point < view->degree; point++) {
        const uint64_t bit = value[point] < 64 ? (uint64_t)1 << value[point] : 0;
        if ((tried & bit) != 0 || view->aspects[point] == PYR_SIDE)
            continue;
        tried |= bit;
        if (candidates == NULL) {
            candidates = group->openers + value[point] * (1 + group->count);
            count = *candidates++;
        } else {
            count = keep_least(kept, candidates, count, group, value[point]);
            candidates = kept;
        }
    }
    return candidates != NULL && count > 0 ? candidates[0] : 0;
}

bool pyr_renaming_keeps(const pyr_renamings *group, size_t renaming, const pyr_view *view,
                        const pyr_colour *value) {
    pyr_colour renamed[PYR_MAX_POINTS];
    pyr_view_rename(renamed, view, pyr_names_of(group, renaming), value);
    return pyr_equal(renamed, value, view->degree);
}

uint32_t pyr_renaming_code(const pyr_renamings *group, size_t renaming, const pyr_action *action) {
    uint32_t code = 0;
    if (!action->renaming)
        return (uint32_t)renaming;
    for (size_t colour = 0; colour < group->colours; colour++)
        code |= (uint32_t)pyr_names_of(group, renaming)[colour] << 4 * colour;
    return code;
}

bool pyr_renaming_decode(pyr_colour *names, const pyr_renamings *group, uint32_t code,
                         const pyr_action *action) {
    if (!action->renaming) {
        if (code < group->count)
            pyr_copy(names, pyr_names_of(group, code), group->colours);
        return code < group->count;
    }
    for (size_t colour = 0; colour < group->colours; colour++) {
        names[colour] = code >> 4 * colour & 15;
        if (names[colour] >= group->colours)
            return false;
    }
    return true;
}
