#include "search/table/numbering.h"

#include "base/number.h"
#include "base/parallel.h"

enum {
    LINKS_PER_TASK = 512
};

static unsigned colour_bits(const pyr_action *action) {
    return PYR_MAX(1, pyr_bits_for(action->colours));
}

size_t pyr_half_words(const pyr_action *action, size_t degree) {
    return pyr_divide_up(degree, 64 / colour_bits(action));
}

void pyr_half_pack(uint64_t *key, const pyr_action *action, const pyr_colour *half, size_t degree) {
    const unsigned bits = colour_bits(action);
    const size_t per_word = 64 / bits;
    for (size_t first = 0; first < degree; first += per_word) {
        uint64_t word = 0;
        for (size_t i = first; i < PYR_MIN(degree, first + per_word); i++)
            word = word << bits | half[i];
        *key++ = word;
    }
}

pyr_status pyr_numbering_init(pyr_numbering *half, pyr_pool *pool, const pyr_problem *problem,
                              const bool *keep, size_t keys, pyr_error *error) {
    pyr_action whole = problem->action;
    pyr_point *moves = NULL;
    PYR_TAKE(moves, pool, problem->move_count * problem->stickers, error);
    for (size_t move = 0; move < problem->move_count; move++)
        pyr_copy(moves + move * problem->stickers, problem->moves[move].toward, problem->stickers);
    whole.generators = moves;
    whole.generator_count = problem->move_count;
    PYR_TRY(pyr_action_restrict(&half->action, pool, &whole, keep, error));
    PYR_TAKE(half->colourings, pool, half->capacity * half->action.degree, error);
    *half->map = pyr_map_of(pyr_half_words(&whole, half->action.degree));
    return pyr_map_reserve(half->map, keys, error);
}

pyr_status pyr_numbering_add(pyr_numbering *half, const pyr_colour *colouring, pyr_error *error) {
    if (half->count == half->capacity)
        return PYR_FAIL(error, PYR_INTERNAL, "a half has more colourings than its exact count");
    pyr_copy(half->colourings + half->count++ * half->action.degree, colouring,
             half->action.degree);
    return PYR_OK;
}

/* The links of a wave are cut into tasks. Their keys are made on any thread, and then numbered in
 * order, so the numbering does not depend on the threads. */
static size_t links_in_task(const pyr_numbering *half, size_t task) {
    return PYR_MIN(LINKS_PER_TASK, half->wave_end - half->wave_first - task * LINKS_PER_TASK);
}

static pyr_status make_neighbours(void *context, size_t thread, size_t task, pyr_error *error) {
    const pyr_numbering *half = context;
    const pyr_action *action = &half->action;
    (void)error;
    for (size_t i = 0; i < links_in_task(half, task); i++) {
        const size_t link = half->wave_first + task * LINKS_PER_TASK + i;
        pyr_neighbour *next = &half->neighbours[thread * LINKS_PER_TASK + i];
        pyr_pull(next->colouring,
                 half->colourings + link / action->generator_count * action->degree,
                 pyr_action_generator(action, link % action->generator_count), action->degree);
        half->make_key(next, half);
        pyr_map_prefetch(&half->slots, next->key);
    }
    return PYR_OK;
}

static pyr_status number_neighbours(void *context, size_t thread, size_t task, pyr_error *error) {
    pyr_numbering *half = context;
    pyr_link *links = half->links + half->wave_first + task * LINKS_PER_TASK;
    for (size_t i = 0; i < links_in_task(half, task); i++)
        PYR_TRY(half->find(&links[i], half, &half->neighbours[thread * LINKS_PER_TASK + i], error));
    return PYR_OK;
}

pyr_status pyr_numbering_run(pyr_numbering *half, pyr_pool *pool, const pyr_resources *resources,
                             pyr_error *error) {
    const pyr_action *action = &half->action;
    pyr_colour *colourings = NULL;
    uint64_t *keys = NULL;
    const size_t threads = PYR_MIN(resources->threads, PYR_NUMBERING_THREADS);
    PYR_TAKE(half->links, pool, half->capacity * action->generator_count, error);
    PYR_TAKE(half->neighbours, pool, threads * LINKS_PER_TASK, error);
    PYR_TAKE(colourings, pool, threads * LINKS_PER_TASK * action->degree, error);
    PYR_TAKE(keys, pool, threads * LINKS_PER_TASK * half->map->words, error);
    for (size_t i = 0; i < threads * LINKS_PER_TASK; i++)
        half->neighbours[i] = (pyr_neighbour){.colouring = colourings + i * action->degree,
                                              .key = keys + i * half->map->words,
                                              .normaliser = 0};
    half->slots = *half->map;
    pyr_copy(colourings, action->colouring, action->degree);
    half->make_key(half->neighbours, half);
    PYR_TRY(half->find(half->links, half, half->neighbours, error));
    while (half->wave_end < half->count * action->generator_count) {
        half->wave_first = half->wave_end;
        half->wave_end = half->count * action->generator_count;
        const size_t tasks = pyr_divide_up(half->wave_end - half->wave_first, LINKS_PER_TASK);
        PYR_TRY(pyr_parallel(&(pyr_tasks){.count = tasks,
                                          .work = make_neighbours,
                                          .commit = number_neighbours,
                                          .context = half,
                                          .hooks = &resources->hooks},
                             threads, error));
    }
    return PYR_OK;
}
