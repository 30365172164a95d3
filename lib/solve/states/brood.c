#include "solve/states/brood.h"

enum {
    FETCHED_AHEAD = 32 /* lines of the filter */
};

static const double FIRST_REPORT = 1e6; /* children: fewer say nothing of the pace */

pyr_status pyr_sweep_poll(const pyr_sweep *sweep, size_t thread, pyr_error *error) {
    const double done = (double)atomic_load(&sweep->children);
    const pyr_progress progress = {.activity = "trying length",
                                   .depth = sweep->length,
                                   .fraction = done / PYR_MAX(sweep->expected, 1.05 * done + 1),
                                   .done = done,
                                   .best_length = sweep->best_length};
    const bool reports = thread == 0 && sweep->expected > 0 && done >= FIRST_REPORT;
    return pyr_hooks_poll(&sweep->goal->resources.hooks, reports ? &progress : NULL, error);
}

pyr_status pyr_brood_init(pyr_brood *brood, pyr_pool *pool, pyr_sweep *sweep, bool arrives,
                          pyr_error *error) {
    const pyr_goal *goal = sweep->goal;
    const pyr_codec *codec = &goal->analysis->codec;
    brood->sweep = sweep;
    PYR_TRY(pyr_batch_init(&brood->batch, pool, codec, goal->resources.kernel, error));
    PYR_TRY(pyr_expander_init(&brood->expander, pool, codec, arrives ? &goal->circuit : NULL,
                              goal->resources.kernel, error));
    PYR_TAKE(brood->states, pool, codec->shape.end, error);
    PYR_TAKE(brood->images, pool, PYR_LANES * sweep->guide->count, error);
    return PYR_OK;
}

/* A bound that is as great as the moves left has to fall, and one just below must not rise. */
static void order_lookups(uint8_t *order, const pyr_image *images, size_t count,
                          size_t moves_left) {
    uint64_t ranked = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t slack = PYR_MIN(moves_left - images[i].bound, 3U);
        ranked |= (uint64_t)1 << (slack * PYR_MAX_GUIDE_LOOKUPS + i);
    }
    for (; ranked != 0; ranked &= ranked - 1)
        *order++ = (uint8_t)(__builtin_ctzll(ranked) % PYR_MAX_GUIDE_LOOKUPS);
}

void pyr_brood_take(pyr_brood *brood, const pyr_list *visits, size_t first, size_t moves_left) {
    const size_t words = pyr_key_words(brood->sweep);
    brood->parents = (pyr_list){.items = pyr_list_at(visits, first),
                                .size = visits->size,
                                .count = PYR_MIN(visits->count - first, (size_t)PYR_LANES)};
    brood->moves_left = moves_left;
    brood->is_sliced = false;
    for (size_t lane = 0; lane < brood->parents.count; lane++) {
        const pyr_visit *parent = pyr_list_at(&brood->parents, lane);
        brood->last_moves[lane] = parent->move;
        order_lookups(brood->order[lane], pyr_images_of(parent, words), brood->sweep->guide->count,
                      moves_left);
    }
    atomic_fetch_add(&brood->sweep->children, brood->tried);
    brood->tried = 0;
}

/* Starts with the lanes whose last move this one may follow. */
static void choose_lanes(pyr_brood *brood, size_t move) {
    const pyr_pairs pairs = brood->sweep->goal->analysis->pairs;
    const pyr_worth least = brood->sweep->every ? PYR_REPEATED : PYR_NEEDED;
    size_t count = 0;
    for (size_t lane = 0, lanes = brood->parents.count; lane < lanes; lane++) {
        brood->lanes[count] = (uint8_t)lane;
        count += pyr_pair_worth(&pairs, brood->last_moves[lane], move) >= least;
    }
    brood->count = count;
    brood->tried += count;
}

/* Leaves the keys of all the children in the batch, as slices. */
static void make_keys(pyr_brood *brood, size_t move) {
    if (!brood->is_sliced) {
        pyr_slice filled;
        for (size_t lane = 0; lane < brood->parents.count; lane++) {
            const pyr_visit *parent = pyr_list_at(&brood->parents, lane);
            (void)pyr_batch_add(&brood->batch, parent->top, parent->words, 1);
        }
        pyr_batch_to_states(brood->states, &filled, &brood->batch);
        pyr_expander_take(&brood->expander, brood->states);
        brood->is_sliced = true;
    }
    pyr_expander_keys(brood->batch.keys, &brood->expander, brood->batch.codec->toward, move);
}

static void look_up(pyr_brood *brood, size_t round, size_t move) {
    const pyr_guide *guide = brood->sweep->guide;
    const pyr_list parents = brood->parents;
    const size_t words = pyr_key_words(brood->sweep);
    const size_t lookups = guide->count;
    const size_t count = brood->count;
    const size_t moves_left = brood->moves_left;
    pyr_image_step steps[PYR_LANES];
    const pyr_image *images[PYR_LANES];
    size_t moving = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t lane = brood->lanes[i];
        const size_t index = brood->order[lane][round];
        const pyr_lookup *lookup = &guide->lookups[index];
        pyr_image *image = &brood->images[lane * lookups + index];
        *image = pyr_images_of(pyr_list_at(&parents, lane), words)[index];
        images[i] = image;
        steps[moving] = (pyr_image_step){lookup->table, image, lookup->moves[move]};
        moving += lookup->moves[move] != PYR_NO_MOVE;
    }
    if (moving > 0)
        pyr_move_images(steps, moving);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        brood->lanes[kept] = brood->lanes[i];
        kept += images[i]->bound < moves_left;
    }
    brood->count = kept;
}

/* Drops the children whose tied lookups all have a bound of just the moves that are left. */
static void drop_tied(pyr_brood *brood) {
    const pyr_guide *guide = brood->sweep->guide;
    size_t kept = 0;
    for (size_t i = 0; i < brood->count; i++) {
        const pyr_image *images = brood->images + brood->lanes[i] * guide->count;
        bool has_spare_move = false;
        for (size_t index = 0; index < guide->tied; index++)
            has_spare_move |= images[index].bound + 1U < brood->moves_left;
        brood->lanes[kept] = brood->lanes[i];
        kept += has_spare_move;
    }
    brood->count = kept;
}

void pyr_brood_make(pyr_list *children, pyr_brood *brood, size_t move) {
    const pyr_batch *batch = &brood->batch;
    const size_t words = pyr_key_words(brood->sweep);
    const size_t lookups = brood->sweep->guide->count;
    choose_lanes(brood, move);
    for (size_t round = 0; round < lookups && brood->count > 0; round++)
        look_up(brood, round, move);
    if (brood->sweep->guide->tied > 0 && brood->moves_left > 1)
        drop_tied(brood);
    if (brood->count == 0)
        return;
    make_keys(brood, move);
    pyr_batch_unslice(&brood->batch);
    for (size_t i = 0; i < brood->count; i++) {
        const uint8_t lane = brood->lanes[i];
        pyr_visit *child = pyr_list_at(children, children->count);
        *child = (pyr_visit){
            .parent = lane, .move = (pyr_step)move, .top = batch->tops[batch->byte_slot[lane]]};
        for (size_t word = 0; word < words; word++)
            child->words[word] = batch->words[word * PYR_LANES + batch->word_slot[lane]];
        for (size_t index = 0; index < lookups; index++)
            pyr_images_of(child, words)[index] = brood->images[lane * lookups + index];
        children->count += !pyr_is_same_state(child, pyr_list_at(&brood->parents, lane), words);
    }
}

void pyr_brood_arrive(pyr_brood *brood, size_t move) {
    const pyr_filter filter = brood->sweep->goal->filter;
    const pyr_batch *batch = &brood->batch;
    uint64_t heads[PYR_LANES];
    choose_lanes(brood, move);
    const size_t count = brood->count;
    if (count == 0 || filter.lines == NULL)
        return;
    make_keys(brood, move);
    batch->kernel->to_words(batch->words, batch->keys + batch->codec->shape.end - 64);
    brood->count = 0;
    for (size_t i = 0; i < count + FETCHED_AHEAD; i++) {
        if (i < count) {
            heads[i] = batch->words[batch->word_slot[brood->lanes[i]]];
            pyr_prefetch_far(pyr_filter_line(&filter, heads[i]));
        }
        if (i >= FETCHED_AHEAD && pyr_filter_passes(&filter, heads[i - FETCHED_AHEAD]))
            brood->lanes[brood->count++] = brood->lanes[i - FETCHED_AHEAD];
    }
}
