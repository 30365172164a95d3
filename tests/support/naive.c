#include "naive.h"

#include <stdlib.h>

enum {
    CHAINS = 1 << 17
};

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (memory == NULL)
        abort();
    return memory;
}

static void canonical(pyr_colour *result, const pyr_problem *problem, const pyr_colour *colouring) {
    pyr_colour names[PYR_MAX_RENAMED] = {0};
    pyr_colour used = 0;
    for (size_t i = 0; i < problem->stickers; i++) {
        result[i] = colouring[i];
        if (!problem->action.renaming)
            continue;
        if (names[colouring[i]] == 0)
            names[colouring[i]] = ++used;
        result[i] = (pyr_colour)(names[colouring[i]] - 1);
    }
    const pyr_rotated_goals *rotated = &problem->action.rotated;
    for (size_t goal = 1; rotated->renamings != NULL && goal < rotated->count; goal++) {
        pyr_colour renamed[PYR_MAX_POINTS];
        for (size_t i = 0; i < problem->stickers; i++)
            renamed[i] = rotated->renamings[goal * problem->action.colours + colouring[i]];
        if (memcmp(renamed, result, problem->stickers * sizeof *result) < 0)
            memcpy(result, renamed, problem->stickers * sizeof *result);
    }
}

/* The link that points, or would point, to the colouring's state. */
static naive_state **link_to(const naive *search, pyr_colour *form, const pyr_colour *colouring) {
    const size_t stickers = search->problem->stickers;
    uint64_t hash = 0;
    canonical(form, search->problem, colouring);
    for (size_t i = 0; i < stickers; i++)
        hash = hash * 1000003 + form[i];
    naive_state **link = &search->chains[(hash ^ hash >> 29) % CHAINS];
    while (*link != NULL && memcmp((*link)->colouring, form, stickers * sizeof *form) != 0)
        link = &(*link)->same_hash;
    return link;
}

const naive_state *naive_find(const naive *search, const pyr_colour *colouring) {
    pyr_colour form[PYR_MAX_POINTS];
    return *link_to(search, form, colouring);
}

static void arrive(naive *search, naive_state ***end, const pyr_colour *colouring, size_t depth,
                   uint64_t paths) {
    const size_t bytes = search->problem->stickers * sizeof *colouring;
    pyr_colour form[PYR_MAX_POINTS];
    naive_state **link = link_to(search, form, colouring);
    if (*link == NULL) {
        naive_state *state = allocate(1, sizeof *state + bytes);
        memcpy(state->colouring, form, bytes);
        state->depth = search->depth = depth;
        *link = **end = state;
        *end = &state->next;
        search->layers[depth]++;
        search->count++;
    }
    if ((*link)->depth == depth)
        (*link)->paths += paths;
}

naive naive_search(const pyr_problem *problem, size_t enough) {
    naive search = {.problem = problem, .chains = allocate(CHAINS, sizeof(void *))};
    naive_state **end = &search.first;
    for (size_t goal = 0; goal < pyr_goal_count(&problem->action); goal++)
        if (naive_find(&search, pyr_action_goal(&problem->action, goal)) == NULL)
            arrive(&search, &end, pyr_action_goal(&problem->action, goal), 0, 1);
    const naive_state *state = search.first;
    for (size_t depth = 0; state != NULL && search.count < enough && depth < NAIVE_MAX_DEPTH;
         depth++) {
        for (; state != NULL && state->depth == depth; state = state->next) {
            for (size_t move = 0; move < problem->move_count; move++) {
                pyr_colour before[PYR_MAX_POINTS];
                for (size_t i = 0; i < problem->stickers; i++)
                    before[problem->moves[move].toward[i]] = state->colouring[i];
                arrive(&search, &end, before, depth + 1, state->paths);
            }
        }
    }
    search.complete = state == NULL;
    return search;
}

void naive_first_path(pyr_step *path, const naive *search, const pyr_colour *colouring) {
    const pyr_problem *problem = search->problem;
    for (const naive_state *state = naive_find(search, colouring); state->depth > 0; path++) {
        const naive_state *next = NULL;
        for (pyr_step move = 0; next == NULL || next->depth >= state->depth; move++) {
            pyr_colour after[PYR_MAX_POINTS];
            for (size_t i = 0; i < problem->stickers; i++)
                after[i] = state->colouring[problem->moves[move].toward[i]];
            next = naive_find(search, after);
            *path = move;
        }
        state = next;
    }
}

void naive_free(naive *search) {
    while (search->first != NULL) {
        naive_state *next = search->first->next;
        free(search->first);
        search->first = next;
    }
    free(search->chains);
}
