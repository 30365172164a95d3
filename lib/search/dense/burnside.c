/* Counting a dense search's layers up to symmetry.
 *
 * By Burnside's lemma, a layer has as many symmetry classes as a symmetry keeps of its classes, on
 * average. The identity keeps all, and the others usually keep about the square root of the orbit.
 * So those few are listed beforehand, and watched until the search reaches them. */
#include "search/dense/search.h"

#include <stdlib.h>

/* ---- The classes that a symmetry keeps ----
 *
 * Lists the classes that a symmetry keeps, without a search of the layers.
 *
 * Every class is the target, moved by one coset element from each level of a stabiliser chain. Each
 * level settles the colour of its base point. With a base that follows the symmetry's cycles, that
 * colour is usually dictated by the one before it, so few choices are left open. */

/* What the listing may take. */
typedef struct fixed_budget {
    pyr_effort effort; /* in the units of engine.h's work */
    size_t colourings; /* at any level */
    uint64_t classes;  /* in the orbit */
} fixed_budget;

enum {
    WORK_PER_STICKER = 5 /* of a colouring that is kept */
};

typedef struct lister {
    const pyr_codec *codec;
    const pyr_relabelling *symmetry;
    fixed_budget *budget;
    pyr_chain chain;
    bool is_settled[PYR_MAX_POINTS];
    pyr_point
        links[PYR_MAX_POINTS]; /* stickers that are settled, as are those that they pull from */
    size_t link_count;
    size_t links_checked; /* at earlier levels */
    pyr_list next;        /* the colourings of the level in hand */
    pyr_map keys;         /* of those */
    bool may_repeat;      /* two elements of the group can give the same class */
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
    PYR_INTEGER(order);
    pyr_chain_order(order, chain);
    self->may_repeat =
        pyr_goal_classes(action) > 1 || mpz_cmp_ui(order, self->budget->classes) != 0;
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
    if (self->may_repeat) {
        (void)pyr_key_encode(key, self->codec, moved);
        if (pyr_map_get(&self->keys, key) != 0)
            return PYR_OK;
        PYR_TRY(pyr_map_put(&self->keys, key, 1, error));
    }
    if (self->next.count == self->budget->colourings)
        return PYR_FAIL(error, PYR_GAVE_UP, "a symmetry keeps too many classes");
    return pyr_list_append(&self->next, moved, 1, error);
}

static pyr_status take_level(pyr_list *colourings, lister *self, size_t depth, pyr_error *error) {
    const pyr_level *level = &self->chain.levels[depth];
    settle_stickers(self, depth);
    if (self->may_repeat)
        PYR_TRY(pyr_map_reserve(&self->keys, colourings->count, error));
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

/* `colourings` is an empty list of them. PYR_GAVE_UP if the budget is too small. The last level
 * with a choice settles every sticker. */
static pyr_status list_fixed_states(pyr_list *colourings, const pyr_codec *codec,
                                    const pyr_relabelling *symmetry, fixed_budget *budget,
                                    pyr_error *error) {
    lister self = {.codec = codec,
                   .symmetry = symmetry,
                   .budget = budget,
                   .next = pyr_list_of(colourings->size),
                   .keys = pyr_map_of(1 + codec->words)};
    const pyr_action *action = &codec->problem->action;
    pyr_status status = build_chain(&self, error);
    for (size_t goal = 0; status == PYR_OK && goal < pyr_goal_classes(action); goal++)
        status = pyr_list_append(colourings, pyr_action_goal(action, goal), 1, error);
    for (size_t depth = 0; status == PYR_OK && depth < self.chain.degree; depth++)
        if (self.chain.levels[depth].cosets.count > 1)
            status = take_level(colourings, &self, depth, error);
    pyr_chain_clear(&self.chain);
    pyr_list_clear(&self.next);
    pyr_map_clear(&self.keys);
    return status;
}

/* ---- Watching them ---- */

/* The work that may go into listing, on one thread. The search takes about 1 for each class. */
static const double LEAST_WORK = 5e7;
static const double WORK_PER_CLASS = 0.05;
static const double MOST_WORK = 3e9;

static int compare_rows(const void *first, const void *second) {
    const pyr_watched *a = first;
    const pyr_watched *b = second;
    return (a->row > b->row) - (a->row < b->row);
}

static pyr_status watch(pyr_search *search, const pyr_list *colourings, uint32_t weight,
                        pyr_error *error) {
    pyr_locator *locator = &search->matrix.locator;
    for (size_t i = 0; i < colourings->count; i++) {
        pyr_cell cell;
        PYR_TRY(pyr_locate(&cell, locator, pyr_list_at(colourings, i), error));
        if (cell.row == PYR_NO_ROW)
            return PYR_FAIL(error, PYR_INTERNAL, "a symmetric class is missing from the matrix");
        const pyr_watched watched = {.row = cell.row, .column = cell.column, .weight = weight};
        if (pyr_is_own(&search->partitions, pyr_partition_of(&search->partitions, cell.row)))
            PYR_TRY(pyr_list_append(&search->watched, &watched, 1, error));
    }
    return PYR_OK;
}

/* The listing may have the memory that the rows will take, since it gives that back first. A
 * colouring takes room in two lists and a map, all of which grow in steps. */
static fixed_budget budget_for(const pyr_engine_setup *setup) {
    const pyr_resources *resources = &setup->resources;
    const pyr_problem *problem = setup->codec->problem;
    const uint64_t each = 3 * problem->stickers * sizeof(pyr_colour) +
                          4 * (setup->codec->words + 2) * sizeof(uint64_t);
    const double memory = (double)pyr_ranks_least(resources->communicator, resources->memory) -
                          PYR_RESERVED_MEMORY - setup->size.bytes;
    const double work = PYR_MIN(LEAST_WORK + WORK_PER_CLASS * setup->extent.all, MOST_WORK);
    return (fixed_budget){.effort = pyr_effort_of((uint64_t)work, &resources->hooks),
                          .classes = setup->total,
                          .colourings = (size_t)(PYR_MAX(0, memory) / (double)each)};
}

/* Conjugate symmetries keep as many classes of each layer, so one stands for them all. */
pyr_status pyr_watch_fixed_states(pyr_search *search, pyr_error *error) {
    const pyr_engine_setup *setup = &search->engine.setup;
    const pyr_symmetries *symmetries = setup->symmetries;
    search->watched = pyr_list_of(sizeof(pyr_watched));
    if (symmetries == NULL)
        return PYR_OK;
    fixed_budget budget = budget_for(setup);
    pyr_status status = PYR_OK;
    for (size_t member = 1; member < symmetries->count && status == PYR_OK; member++) {
        if (symmetries->conjugates[member] == 0)
            continue;
        PYR_SCOPED(pyr_list) fixed = pyr_colouring_list(symmetries->problem);
        status =
            list_fixed_states(&fixed, setup->codec, &symmetries->members[member], &budget, error);
        if (status == PYR_OK)
            status = watch(search, &fixed, symmetries->conjugates[member], error);
    }
    search->is_watching = status == PYR_OK;
    if (!search->is_watching)
        pyr_list_clear(&search->watched);
    if (search->watched.count > 0)
        qsort(search->watched.items, search->watched.count, sizeof(pyr_watched), compare_rows);
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

/* The place of the first watched cell in this row or a later one. */
static size_t first_from(const pyr_list *watched, uint64_t row) {
    size_t low = 0;
    for (size_t high = watched->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (((const pyr_watched *)pyr_list_at(watched, middle))->row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void pyr_look_for_watched(pyr_search *search, const pyr_partition *partition) {
    const size_t end = first_from(&search->watched, partition->end_row);
    for (size_t i = first_from(&search->watched, partition->first_row); i < end; i++) {
        pyr_watched *cell = pyr_list_at(&search->watched, i);
        if (cell->weight == 0)
            continue;
        const pyr_packed_row *row = search->next.rows[pyr_place_in(partition, cell->row)];
        if (pyr_set_holds(pyr_shape_of(search, cell->row), pyr_row_seen(row), cell->column)) {
            search->found_weight += cell->weight;
            cell->weight = 0;
        }
    }
}

uint64_t pyr_count_up_to_symmetry(pyr_search *search, uint64_t classes) {
    const pyr_engine_setup *setup = &search->engine.setup;
    if (!search->is_watching)
        return 0;
    const uint64_t kept = pyr_ranks_total(setup->resources.communicator, search->found_weight);
    search->found_weight = 0;
    return (classes + kept) / setup->symmetries->count;
}
