#include "table/split.h"

#include <math.h>

#include "kernel/kernel.h"

enum {
    MAX_GROUPS = 5,
    MOST_COSET_COLUMNS = 1536, /* their table of products should stay in the cache */
    LEAST_COSET_COLUMNS = 24,
    COSET_CELL_EFFORT = 8,
    CACHED_COLUMNS = 1 << 15,
    CELLS_PER_LISTED_COLOURING = 1000 /* numbering a half's colouring takes this many cells' time */
};

static const double MAX_SIDE = 0x1p31;

typedef struct half {
    bool usable;
    double colourings;
    double classes;
} half;

/* Puts each orbit in one of at most MAX_GROUPS groups, so that trying every union is quick.
 * Stickers that never move go with the first. Returns the number of groups. */
static size_t group_orbits(uint8_t *group, const pyr_action *action) {
    pyr_point roots[PYR_MAX_POINTS];
    bool moves[PYR_MAX_POINTS] = {0};
    pyr_action_orbits(roots, action);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        moves[roots[sticker]] |= roots[sticker] != sticker;
    size_t orbits = 0;
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        if (roots[sticker] != sticker)
            group[sticker] = group[roots[sticker]];
        else
            group[sticker] = moves[sticker] ? (uint8_t)(orbits++ % MAX_GROUPS) : 0;
    }
    return PYR_MIN(orbits, MAX_GROUPS);
}

/* A half's colouring fixes the renaming only if at most one colour is absent from it. */
static bool fixes_renaming(const pyr_action *part) {
    unsigned present = 0;
    for (size_t i = 0; i < part->degree; i++)
        present |= 1U << part->colouring[i];
    return (size_t)__builtin_popcount(present) + 1 >= part->colours;
}

static void mark_union(bool *marked, const uint8_t *group, size_t groups_in, size_t stickers) {
    for (size_t sticker = 0; sticker < stickers; sticker++)
        marked[sticker] = groups_in >> group[sticker] & 1;
}

static pyr_status measure_half(half *size, const pyr_action *action, const bool *marked,
                               pyr_error *error) {
    pyr_pool pool = {0};
    pyr_action part;
    pyr_counts counts;
    pyr_counts_init(&counts);
    pyr_status status = pyr_action_restrict(&part, &pool, action, marked, error);
    if (status == PYR_OK)
        status = pyr_action_count(&counts, &part, error);
    if (status == PYR_OK)
        *size = (half){.usable = !part.renaming || fixes_renaming(&part),
                       .colourings = mpz_get_d(counts.reachable),
                       .classes = mpz_get_d(counts.classes)};
    pyr_counts_clear(&counts);
    pyr_pool_clear(&pool);
    return status == PYR_LIMIT ? PYR_OK : status;
}

static double whole_slices(double count) {
    return ceil(count / PYR_LANES) * PYR_LANES;
}

double pyr_split_row_cells(const pyr_split *split) {
    return split->panels * whole_slices(split->panel_columns);
}

/* A cell costs more as a block of rows outgrows the cache. */
static double effort_of(const pyr_split *split) {
    const double columns = pyr_split_row_cells(split);
    const double cells = whole_slices(split->rows) * columns;
    if (split->merged > 0)
        return COSET_CELL_EFFORT * cells + CELLS_PER_LISTED_COLOURING * split->rows;
    return cells * PYR_MIN(1 + columns / CACHED_COLUMNS, 4) +
           CELLS_PER_LISTED_COLOURING * (split->rows + split->panel_columns);
}

static bool is_indexable(const pyr_split *split) {
    return split->rows < MAX_SIDE && pyr_split_row_cells(split) < MAX_SIDE / PYR_LANES;
}

static void keep_better(pyr_split *best, const pyr_split *trial) {
    if (trial->exists && is_indexable(trial) &&
        (!best->exists || effort_of(trial) < effort_of(best)))
        *best = *trial;
}

static pyr_status find_halves(pyr_split *split, const pyr_problem *problem, double goals,
                              pyr_error *error) {
    const pyr_action *action = &problem->action;

    if (action->renaming && action->colours > PYR_MAX_MATRIX_RENAMED)
        return PYR_OK;
    uint8_t group[PYR_MAX_POINTS];
    const size_t everything = ((size_t)1 << group_orbits(group, action)) - 1;
    half halves[1 << MAX_GROUPS] = {{0}};
    pyr_split trial = {.exists = true};
    for (size_t chosen = 1; chosen < everything; chosen++) {
        mark_union(trial.in_rows, group, chosen, action->degree);
        PYR_TRY(measure_half(&halves[chosen], action, trial.in_rows, error));
    }
    for (size_t chosen = 1; chosen < everything; chosen++) {
        const half *rows = &halves[chosen];
        const half *columns = &halves[everything - chosen];
        if (!rows->usable || !columns->usable)
            continue;
        mark_union(trial.in_rows, group, chosen, action->degree);
        trial.rows = rows->classes;
        trial.panels = rows->colourings / rows->classes;
        trial.panel_columns = columns->colourings / goals;
        keep_better(split, &trial);
    }
    return PYR_OK;
}

void pyr_project_colours(pyr_colour *colouring, const pyr_puzzle *puzzle, bool keep_sides) {
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const pyr_colour side = puzzle->facets[colouring[sticker]].side;
        colouring[sticker] = keep_sides ? side : (pyr_colour)(colouring[sticker] - side);
    }
}

static pyr_status find_twists(pyr_split *split, const pyr_problem *problem, pyr_error *error) {
    pyr_colour projected[PYR_MAX_POINTS] = {0};
    pyr_action action = problem->action;
    half halves[2] = {{0}};
    if (problem->puzzle.facets == NULL || action.renaming)
        return PYR_OK;
    memset(split->in_rows, true, action.degree);
    action.colouring = projected;
    for (size_t sides = 0; sides < 2; sides++) {
        pyr_copy(projected, problem->action.colouring, action.degree);
        pyr_project_colours(projected, &problem->puzzle, sides);
        PYR_TRY(measure_half(&halves[sides], &action, split->in_rows, error));
    }
    split->by_twist = true;
    split->rows = halves[0].colourings;
    split->panels = 1;
    split->panel_columns = halves[1].colourings;
    split->exists = halves[0].usable && halves[1].usable && split->panel_columns > 1;
    return PYR_OK;
}

static pyr_status count_cosets(double *rows, const pyr_action *action, const pyr_chain *chain,
                               size_t merged, pyr_error *error) {
    pyr_colour coarse[PYR_MAX_POINTS];
    pyr_stabiliser stabiliser;
    mpz_t index;
    pyr_merge_colours(coarse, action->colouring, action, merged);
    const pyr_status status =
        pyr_stabiliser_init(&stabiliser, chain, coarse, action->colours, false, error);
    mpz_init(index);
    if (status == PYR_OK)
        pyr_stabiliser_index(index, &stabiliser);
    *rows = mpz_get_d(index);
    mpz_clear(index);
    pyr_stabiliser_clear(&stabiliser);
    return status;
}

/* Merges as many of the last colours as keeps the rows short. Each must appear just once. */
static pyr_status find_cosets(pyr_split *split, const pyr_action *action, const pyr_orbit *orbit,
                              pyr_error *error) {
    const double states = mpz_get_d(orbit->counts.reachable);
    uint16_t times[PYR_MAX_POINTS] = {0};
    size_t most = 0;
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        times[action->colouring[sticker]]++;
    while (!action->renaming && most < action->colours && times[action->colours - 1 - most] == 1)
        most++;
    for (size_t least = 2; least <= most;) {
        const size_t merged = (least + most) / 2;
        double rows = 0;
        PYR_TRY(count_cosets(&rows, action, &orbit->chain, merged, error));
        if (states / rows > MOST_COSET_COLUMNS) {
            most = merged - 1;
            continue;
        }
        least = merged + 1;
        *split = (pyr_split){.exists = states / rows >= LEAST_COSET_COLUMNS,
                             .merged = merged,
                             .rows = rows,
                             .panels = 1,
                             .panel_columns = round(states / rows)};
    }
    memset(split->in_rows, true, action->degree);
    return PYR_OK;
}

void pyr_merge_colours(pyr_colour *coarse, const pyr_colour *colouring, const pyr_action *action,
                       size_t merged) {
    const pyr_colour first = (pyr_colour)(action->colours - merged);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        coarse[sticker] = PYR_MIN(colouring[sticker], first);
}

pyr_status pyr_split_find(pyr_split *split, const pyr_problem *problem, const pyr_orbit *orbit,
                          pyr_error *error) {
    pyr_split twists = {0};
    pyr_split cosets = {0};
    *split = cosets;
    PYR_TRY(find_halves(split, problem, mpz_get_d(orbit->counts.goals), error));
    PYR_TRY(find_twists(&twists, problem, error));
    keep_better(split, &twists);
    const pyr_status status = find_cosets(&cosets, &problem->action, orbit, error);
    if (status == PYR_OK)
        keep_better(split, &cosets);
    return status == PYR_LIMIT ? PYR_OK : status;
}
