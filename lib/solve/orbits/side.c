#include "solve/orbits/side.h"

#include <xxhash.h>

#include "base/resources.h"

enum {
    PACKED_BYTES = PYR_TRIANGLES / 4,
    SLOTS_PER_STEM = 2,
    PARENTS_AT_ONCE = 8, /* whose children's slots are fetched together */
    PARENTS_PER_POLL = 1 << 14
};

/* In the list, in a bundle, and in the set. */
static const double BYTES_PER_STEM = 2 * sizeof(pyr_stem) + SLOTS_PER_STEM * sizeof(uint32_t);

/* The ratings are of paths toward the target. A repeated pair is the later of two in the order of
 * those paths, which means nothing to a side that is searched from the other end. */
static bool may_follow(const pyr_side *side, size_t last, size_t move) {
    if (last == PYR_NO_STEP)
        return true;
    if (side->kind == PYR_FROM_TARGET)
        return pyr_pair_worth(side->pairs, move, last) != PYR_WASTED;
    return pyr_pair_worth(side->pairs, last, move) >=
           (side->kind == PYR_ALL_PATHS ? PYR_REPEATED : PYR_NEEDED);
}

static const pyr_point *perm_of(const pyr_side *side, size_t move) {
    return side->kind == PYR_FROM_TARGET ? side->layout->away[move] : side->layout->toward[move];
}

/* ---- Stems ---- */

static void pack(pyr_stem *stem, const pyr_colour *colouring) {
    for (size_t i = 0; i < PACKED_BYTES; i++) {
        const pyr_colour *four = colouring + 4 * i;
        stem->colours[i] = (uint8_t)(four[0] | four[1] << 2 | four[2] << 4 | four[3] << 6);
    }
}

/* The product lays four copies of a byte 14 bits apart, which brings each of its colours to the
 * foot of a 16-bit number. */
static void unpack(pyr_colour *colouring, const pyr_stem *stem) {
    for (size_t i = 0; i < PACKED_BYTES; i++) {
        const uint64_t four = stem->colours[i] * (uint64_t)0x40010004001 & 0x0003000300030003;
        memcpy(colouring + 4 * i, &four, sizeof four);
    }
}

/* Finds a stem by its colours. A slot holds 1 + its place, or 0. */
typedef struct stem_set {
    uint32_t *slots;
    size_t capacity;
} stem_set;

static size_t home_slot(const stem_set *set, const pyr_stem *stem) {
    return (XXH3_64bits(stem->colours, PACKED_BYTES) >> 32) * set->capacity >> 32;
}

/* The slot of a stem with these colours, or else an empty one. */
static uint32_t *find_slot(const stem_set *set, const pyr_stem *stems, const pyr_stem *stem) {
    size_t slot = home_slot(set, stem);
    while (set->slots[slot] != 0 &&
           memcmp(stems[set->slots[slot] - 1].colours, stem->colours, PACKED_BYTES) != 0)
        slot = slot + 1 < set->capacity ? slot + 1 : 0;
    return &set->slots[slot];
}

static size_t list_children(pyr_stem *children, const pyr_side *side, size_t index) {
    const pyr_stem *parent = pyr_list_at(&side->stems, index);
    pyr_colour colouring[PYR_TRIANGLES];
    size_t count = 0;
    unpack(colouring, parent);
    for (size_t move = 0; move < PYR_PYRAMID_MOVES; move++) {
        if (!may_follow(side, parent->last, move))
            continue;
        pyr_colour moved[PYR_TRIANGLES];
        pyr_pull(moved, colouring, perm_of(side, move), PYR_TRIANGLES);
        if (side->layout->renaming)
            pyr_normalise(moved, NULL, moved, PYR_TRIANGLES, PYR_FACES);
        children[count] = (pyr_stem){.parent = (uint32_t)index,
                                     .depth = (uint8_t)(parent->depth + 1),
                                     .last = (uint8_t)move};
        pack(&children[count++], moved);
    }
    return count;
}

/* The list has room. */
static void add_if_new(pyr_side *side, const stem_set *set, const pyr_stem *stem) {
    pyr_stem *stems = side->stems.items;
    uint32_t *slot = find_slot(set, stems, stem);
    if (*slot != 0 && (side->kind != PYR_ALL_PATHS || stems[*slot - 1].depth < stem->depth))
        return;
    stems[side->stems.count++] = *stem;
    *slot = (uint32_t)side->stems.count;
}

/* Adds the children of the stems from `first` on. */
static pyr_status add_layer(pyr_side *side, size_t first, const pyr_hooks *hooks,
                            pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    const size_t end = side->stems.count;
    const size_t most_children = (end - first) * PYR_PYRAMID_MOVES;
    stem_set set = {.capacity = SLOTS_PER_STEM * (end + most_children)};
    PYR_TAKE(set.slots, &pool, set.capacity, error);
    PYR_TRY(pyr_list_reserve(&side->stems, most_children, error));
    for (size_t i = 0; i < end; i++)
        *find_slot(&set, side->stems.items, pyr_list_at(&side->stems, i)) = (uint32_t)i + 1;
    for (size_t group = first; group < end; group += PARENTS_AT_ONCE) {
        pyr_stem children[PARENTS_AT_ONCE * PYR_PYRAMID_MOVES];
        size_t count = 0;
        if ((group - first) % PARENTS_PER_POLL == 0)
            PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        for (size_t parent = group; parent < PYR_MIN(end, group + PARENTS_AT_ONCE); parent++)
            count += list_children(children + count, side, parent);
        for (size_t i = 0; i < count; i++)
            pyr_prefetch(&set.slots[home_slot(&set, &children[i])]);
        for (size_t i = 0; i < count; i++)
            add_if_new(side, &set, &children[i]);
    }
    return PYR_OK;
}

/* Gives the depth that the stems were taken to. */
static pyr_status list_stems(size_t *depth, pyr_side *side, const pyr_colour *colouring,
                             double memory, const pyr_hooks *hooks, pyr_error *error) {
    const double most_stems = PYR_MIN(memory / BYTES_PER_STEM, (double)UINT32_MAX / SLOTS_PER_STEM);
    pyr_stem root = {.last = PYR_NO_STEP};
    pyr_colour normal[PYR_TRIANGLES];
    pyr_copy(normal, colouring, PYR_TRIANGLES);
    if (side->layout->renaming)
        pyr_normalise(normal, NULL, normal, PYR_TRIANGLES, PYR_FACES);
    pack(&root, normal);
    PYR_TRY(pyr_list_append(&side->stems, &root, 1, error));
    side->growth = PYR_PYRAMID_MOVES;
    size_t first = 0;
    for (*depth = 0; *depth + PYR_USUAL_TAIL < side->radius; ++*depth) {
        const size_t end = side->stems.count;
        if ((double)(end + (end - first) * PYR_PYRAMID_MOVES) > most_stems)
            break;
        PYR_TRY(add_layer(side, first, hooks, error));
        side->growth = (double)side->stems.count / (double)end;
        first = end;
    }
    return PYR_OK;
}

/* ---- Tails ---- */

/* Visits the tails that begin as `start` does, and have so many more moves before the re-paint. */
static pyr_status extend_tail(const pyr_side *side, const pyr_tail *start, size_t last,
                              size_t moves, const pyr_tail_visitor *visitor, pyr_error *error) {
    for (size_t move = moves > 0 ? 0 : PYR_REPAINT_STEP; move < PYR_PYRAMID_MOVES; move++) {
        if (!may_follow(side, last, move))
            continue;
        pyr_tail longer = *start;
        longer.steps[longer.length++] = (uint8_t)move;
        pyr_pull(longer.perm, start->perm, perm_of(side, move), PYR_TRIANGLES);
        if (moves > 0)
            PYR_TRY(extend_tail(side, &longer, move, moves - 1, visitor, error));
        else
            PYR_TRY(visitor->visit(visitor->context, &longer, error));
    }
    return PYR_OK;
}

pyr_status pyr_side_visit_tails(const pyr_side *side, size_t last, size_t moves,
                                const pyr_tail_visitor *visitor, pyr_error *error) {
    pyr_tail empty = {.length = 0};
    pyr_perm_identity(empty.perm, PYR_TRIANGLES);
    if (last == PYR_NO_STEP)
        PYR_TRY(visitor->visit(visitor->context, &empty, error));
    for (size_t exactly = 0; exactly <= moves; exactly++)
        PYR_TRY(extend_tail(side, &empty, last, exactly, visitor, error));
    return PYR_OK;
}

/* How many would be visited. */
static uint64_t count_tails(const pyr_side *side, size_t last, size_t moves) {
    uint64_t ending_in[PYR_NO_STEP + 1] = {0};
    uint64_t tails = last == PYR_NO_STEP;
    ending_in[last] = 1;
    for (size_t length = 0; length <= moves; length++) {
        uint64_t longer[PYR_NO_STEP + 1] = {0};
        for (size_t before = 0; before <= PYR_NO_STEP; before++)
            for (size_t move = 0; move < PYR_PYRAMID_MOVES; move++)
                longer[move] += may_follow(side, before, move) ? ending_in[before] : 0;
        memcpy(ending_in, longer, sizeof longer);
        tails += ending_in[PYR_REPAINT_STEP];
    }
    return tails;
}

/* ---- Bundles ---- */

bool pyr_bundle_takes(const pyr_bundle *bundle, const pyr_side *side, const pyr_tail *tail) {
    if (tail->length == 0)
        return bundle->last == PYR_NO_STEP;
    return tail->length <= bundle->tail_moves + 1 && may_follow(side, bundle->last, tail->steps[0]);
}

static pyr_status list_bundles(pyr_side *side, size_t depth, pyr_error *error) {
    size_t open[2][PYR_NO_STEP + 1] = {{0}}; /* 1 + the bundle being filled, or 0 */
    for (size_t index = 0; index < side->stems.count; index++) {
        const pyr_stem *stem = pyr_list_at(&side->stems, index);
        const bool is_deepest = stem->depth == depth;
        size_t *filling = &open[is_deepest][stem->last];
        if (*filling == 0) {
            const pyr_bundle fresh = {.last = stem->last,
                                      .tail_moves = is_deepest ? side->tail_moves : 0};
            PYR_TRY(pyr_list_append(&side->bundles, &fresh, 1, error));
            *filling = side->bundles.count;
        }
        pyr_bundle *bundle = pyr_list_at(&side->bundles, *filling - 1);
        bundle->stems[bundle->count++] = *stem;
        if (bundle->count == PYR_LANES)
            *filling = 0;
    }
    return PYR_OK;
}

static uint64_t count_members(const pyr_side *side) {
    uint64_t members = 0;
    for (size_t index = 0; index < side->bundles.count; index++) {
        const pyr_bundle *bundle = pyr_list_at(&side->bundles, index);
        members += bundle->count * count_tails(side, bundle->last, bundle->tail_moves);
    }
    return members;
}

pyr_status pyr_side_fill(pyr_side *side, const pyr_colour *colouring, double memory,
                         const pyr_hooks *hooks, pyr_error *error) {
    size_t depth = 0;
    side->stems = pyr_list_of(sizeof(pyr_stem));
    side->bundles = pyr_list_of(sizeof(pyr_bundle));
    PYR_TRY(list_stems(&depth, side, colouring, memory, hooks, error));
    side->tail_moves = side->radius - depth;
    side->tails = count_tails(side, PYR_NO_STEP, side->tail_moves);
    PYR_TRY(list_bundles(side, depth, error));
    side->members = count_members(side);
    return PYR_OK;
}

void pyr_side_clear(pyr_side *side) {
    pyr_list_clear(&side->stems);
    pyr_list_clear(&side->bundles);
}

uint64_t pyr_side_bytes(const pyr_side *side) {
    return side->stems.count * sizeof(pyr_stem) + side->bundles.count * sizeof(pyr_bundle);
}

void pyr_bundle_load(pyr_colour_lanes *lanes, const pyr_bundle *bundle) {
    for (size_t lane = 0; lane < bundle->count; lane++) {
        pyr_colour colouring[PYR_TRIANGLES];
        unpack(colouring, &bundle->stems[lane]);
        for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++)
            lanes[triangle].colour[lane] = (uint8_t)colouring[triangle];
    }
}

/* ---- Members ---- */

void pyr_side_member_colours(pyr_colour *colouring, pyr_side_member member) {
    pyr_colour stem[PYR_TRIANGLES];
    unpack(stem, member.stem);
    pyr_pull(colouring, stem, member.tail->perm, PYR_TRIANGLES);
}

void pyr_side_member_path(pyr_step *path, const pyr_side *side, pyr_side_member member) {
    for (size_t i = 0; i < member.tail->length; i++)
        path[member.stem->depth + i] = member.tail->steps[i];
    for (const pyr_stem *stem = member.stem; stem->depth > 0;
         stem = pyr_list_at(&side->stems, stem->parent))
        path[stem->depth - 1] = stem->last;
}
