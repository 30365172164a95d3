#include "search/dense/fixed_states.h"

enum {
    WORK_PER_STICKER = 5 /* of a colouring that is kept */
};

typedef struct lister {
    const pyr_codec *codec;
    const pyr_relabelling *symmetry;
    pyr_fixed_budget *budget;
    pyr_chain chain;
    bool is_settled[PYR_MAX_POINTS];
    pyr_point
        links[PYR_MAX_POINTS]; /* stickers that are settled, as are those that they pull from */
    size_t link_count;
    size_t links_checked; /* at earlier levels */
    pyr_list next;        /* the colourings of the level in hand */
    pyr_map keys;         /* of those */
} lister;

static pyr_status build_chain(lister *self, pyr_error *error) {
    const pyr_action *action = &self->codec->problem->action;
    pyr_chain *chain = &self->chain;
    bool is_listed[PYR_MAX_POINTS] = {false};
    pyr_point base[PYR_MAX_POINTS];
    for (size_t start = 0, listed = 0; start < action->degree; start++) {
        for (size_t at = start; !is_listed[at]; at = self->symmetry->stickers[at]) {
            is_listed[at] = true;
            base[listed++] = (pyr_point)at;
        }
    }
    PYR_TRY(pyr_chain_init(chain, action->degree, self->budget->effort, error));
    pyr_chain_set_base(chain, base);
    for (size_t g = 0; g < action->generator_count; g++)
        PYR_TRY(pyr_chain_add(chain, pyr_action_generator(action, g), error));
    self->budget->effort = chain->effort;
    return PYR_OK;
}

/* Notes the stickers that no level after this one moves, and the links between them. */
static void settle_stickers(lister *self, size_t depth) {
    const size_t stickers = self->chain.degree;
    const pyr_point *source = self->symmetry->stickers;
    pyr_point roots[PYR_MAX_POINTS];
    bool is_moved[PYR_MAX_POINTS] = {false};
    pyr_chain_orbits(roots, &self->chain, depth + 1);
    for (size_t sticker = 0; sticker < stickers; sticker++)
        if (roots[sticker] != sticker)
            is_moved[sticker] = is_moved[roots[sticker]] = true;
    self->links_checked = self->link_count;
    for (size_t sticker = 0; sticker < stickers; sticker++) {
        if (self->is_settled[sticker] || is_moved[sticker] || is_moved[source[sticker]])
            continue;
        self->is_settled[sticker] = true;
        self->links[self->link_count++] = (pyr_point)sticker;
    }
}

/* Whether the moved colouring agrees with its image on all the links. If colours are renamed, one
 * renaming must do for them all. */
static bool keeps_links(const lister *self, const pyr_colour *colouring, const pyr_point *coset) {
    const bool renaming = self->codec->problem->action.renaming;
    uint8_t names[PYR_MAX_RENAMED] = {0}; /* these two hold 1 + a colour, or 0 */
    uint8_t named_from[PYR_MAX_RENAMED] = {0};
    for (size_t i = renaming ? 0 : self->links_checked; i < self->link_count; i++) {
        const pyr_colour own = colouring[coset[self->links[i]]];
        const pyr_colour pulled = colouring[coset[self->symmetry->stickers[self->links[i]]]];
        if (!renaming) {
            if (self->symmetry->colours[pulled] != own)
                return false;
        } else if (names[pulled] == 0 && named_from[own] == 0) {
            names[pulled] = (uint8_t)(own + 1);
            named_from[own] = (uint8_t)(pulled + 1);
        } else if (names[pulled] != own + 1) {
            return false;
        }
    }
    return true;
}

/* Two choices that give the same class have the same future, so only one is kept. */
static pyr_status keep(lister *self, const pyr_colour *colouring, const pyr_point *coset,
                       pyr_error *error) {
    const size_t stickers = self->chain.degree;
    pyr_colour moved[PYR_MAX_POINTS];
    uint64_t key[PYR_MAX_KEY_WORDS];
    PYR_TRY(pyr_spend(&self->budget->effort, WORK_PER_STICKER * stickers, error));
    pyr_pull(moved, colouring, coset, stickers);
    (void)pyr_key_encode(key, self->codec, moved);
    if (pyr_map_get(&self->keys, key) != 0)
        return PYR_OK;
    if (self->next.count == self->budget->colourings)
        return PYR_FAIL(error, PYR_GAVE_UP, "a symmetry keeps too many classes");
    PYR_TRY(pyr_map_put(&self->keys, key, 1, error));
    return pyr_list_append(&self->next, moved, 1, error);
}

static pyr_status take_level(pyr_list *colourings, lister *self, size_t depth, pyr_error *error) {
    const pyr_level *level = &self->chain.levels[depth];
    settle_stickers(self, depth);
    for (size_t i = 0; i < colourings->count; i++) {
        const pyr_colour *colouring = pyr_list_at(colourings, i);
        PYR_TRY(pyr_spend(&self->budget->effort, level->cosets.count * self->link_count, error));
        for (size_t coset = 0; coset < level->cosets.count; coset++)
            if (keeps_links(self, colouring, pyr_level_coset(level, coset)))
                PYR_TRY(keep(self, colouring, pyr_level_coset(level, coset), error));
    }
    pyr_list_clear(colourings);
    pyr_map_clear(&self->keys);
    *colourings = self->next;
    self->next = pyr_list_of(colourings->size);
    return PYR_OK;
}

/* The last level with a choice settles every sticker. */
pyr_status pyr_list_fixed_states(pyr_list *colourings, const pyr_codec *codec,
                                 const pyr_relabelling *symmetry, pyr_fixed_budget *budget,
                                 pyr_error *error) {
    lister self = {.codec = codec,
                   .symmetry = symmetry,
                   .budget = budget,
                   .next = pyr_list_of(colourings->size),
                   .keys = pyr_map_of(1 + codec->words)};
    pyr_status status = build_chain(&self, error);
    if (status == PYR_OK)
        status = pyr_list_append(colourings, codec->problem->action.colouring, 1, error);
    for (size_t depth = 0; status == PYR_OK && depth < self.chain.degree; depth++)
        if (self.chain.levels[depth].cosets.count > 1)
            status = take_level(colourings, &self, depth, error);
    pyr_chain_clear(&self.chain);
    pyr_list_clear(&self.next);
    pyr_map_clear(&self.keys);
    return status;
}
