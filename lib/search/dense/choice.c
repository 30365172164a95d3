#include "search/dense/choice.h"

#include <math.h>

#include "search/kernel/kernel.h"

enum {
    MAX_GROUPS = 5
};

static const double LANES = PYR_LANES;
static const double MAX_SIDE = 0x1p31;
static const double MOST_COSET_COLUMNS =
    1536; /* their table of products should stay in the cache */
static const double LEAST_COSET_COLUMNS = 24;
static const double CACHED_COLUMNS = 1 << 15;

/* Efforts, in the time of one cell of a split by stickers. */
static const double COSET_CELL_EFFORT = 8;
static const double NUMBERING_EFFORT = 1000; /* for each row or column */
static const double ROW_EFFORT = 600;        /* to pack and to find a row, at all its depths */

/* A cell costs more as a block of rows outgrows the cache. */
static double effort_of(const pyr_split *split) {
    const double columns = pyr_split_row_cells(split);
    const double cells = ceil(split->rows / LANES) * LANES * columns;
    if (split->kind == PYR_BY_COSETS)
        return COSET_CELL_EFFORT * cells + NUMBERING_EFFORT * split->rows;
    return cells * PYR_MIN(1 + columns / CACHED_COLUMNS, 4) + ROW_EFFORT * split->rows +
           NUMBERING_EFFORT * (split->rows + split->panel_columns);
}

static bool is_indexable(const pyr_split *split) {
    return split->rows < MAX_SIDE && pyr_split_row_cells(split) < MAX_SIDE / LANES;
}

static void keep_better(pyr_split *best, const pyr_split *trial) {
    if (trial->kind == PYR_NO_SPLIT || !is_indexable(trial))
        return;
    if (best->kind == PYR_NO_SPLIT || effort_of(trial) < effort_of(best))
        *best = *trial;
}

/* Puts each orbit in one of at most MAX_GROUPS groups, so that trying every union is quick.
 * Stickers that never move go with the first. Returns the number of groups. */
static size_t group_orbits(uint8_t *group, const pyr_action *action) {
    pyr_point roots[PYR_MAX_POINTS];
    bool moves[PYR_MAX_POINTS] = {0};
    pyr_action_orbits(roots, action);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        if (roots[sticker] != sticker)
            moves[roots[sticker]] = true;
    size_t orbits = 0;
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        if (roots[sticker] != sticker)
            group[sticker] = group[roots[sticker]];
        else
            group[sticker] = moves[sticker] ? (uint8_t)(orbits++ % MAX_GROUPS) : 0;
    }
    return PYR_MIN(orbits, MAX_GROUPS);
}

static void mark_union(bool *marked, const uint8_t *group, size_t groups_in, size_t stickers) {
    for (size_t sticker = 0; sticker < stickers; sticker++)
        marked[sticker] = groups_in >> group[sticker] & 1;
}

static pyr_status try_stickers(pyr_split *best, const pyr_action *action, const pyr_orbit *orbit,
                               pyr_error *error) {
    if (action->renaming && action->colours > PYR_MAX_MATRIX_RENAMED)
        return PYR_OK;
    uint8_t group[PYR_MAX_POINTS];
    const size_t everything = ((size_t)1 << group_orbits(group, action)) - 1;
    pyr_half_size halves[1 << MAX_GROUPS] = {{0}};
    pyr_split trial = {0};
    for (size_t chosen = 1; chosen < everything; chosen++) {
        mark_union(trial.in_rows, group, chosen, action->degree);
        PYR_TRY(pyr_half_measure(&halves[chosen], action, trial.in_rows, orbit->chain.effort.hooks,
                                 error));
    }
    for (size_t chosen = 1; chosen < everything; chosen++) {
        trial.kind = PYR_BY_STICKERS;
        mark_union(trial.in_rows, group, chosen, action->degree);
        pyr_split_set_halves(&trial, halves[chosen], halves[everything - chosen], orbit);
        keep_better(best, &trial);
    }
    return PYR_OK;
}

static pyr_status measure_whole(pyr_split *trial, pyr_split_kind kind, size_t merged,
                                const pyr_problem *problem, const pyr_orbit *orbit,
                                pyr_error *error) {
    *trial = (pyr_split){.kind = kind, .merged = merged};
    memset(trial->in_rows, true, problem->stickers);
    return pyr_split_measure(trial, problem, orbit, error);
}

/* How many of the last colours appear just once each. */
static size_t last_single_colours(const pyr_action *action) {
    uint16_t times[PYR_MAX_POINTS] = {0};
    size_t count = 0;
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        times[action->colouring[sticker]]++;
    while (count < action->colours && times[action->colours - 1 - count] == 1)
        count++;
    return count;
}

/* Merges as many colours as keeps the rows short, found by bisection. */
static pyr_status try_cosets(pyr_split *best, const pyr_problem *problem, const pyr_orbit *orbit,
                             pyr_error *error) {
    pyr_split widest = {0};
    for (size_t least = 2, most = last_single_colours(&problem->action); least <= most;) {
        const size_t merged = (least + most) / 2;
        pyr_split trial;
        PYR_TRY(measure_whole(&trial, PYR_BY_COSETS, merged, problem, orbit, error));
        if (trial.kind == PYR_NO_SPLIT)
            return PYR_OK;
        if (trial.panel_columns > MOST_COSET_COLUMNS) {
            most = merged - 1;
        } else {
            least = merged + 1;
            widest = trial;
        }
    }
    if (widest.panel_columns >= LEAST_COSET_COLUMNS)
        keep_better(best, &widest);
    return PYR_OK;
}

pyr_status pyr_split_choose(pyr_split *split, const pyr_problem *problem, const pyr_orbit *orbit,
                            pyr_error *error) {
    pyr_split twists;
    *split = (pyr_split){0};
    PYR_TRY(try_stickers(split, &problem->action, orbit, error));
    PYR_TRY(measure_whole(&twists, PYR_BY_TWISTS, 0, problem, orbit, error));
    keep_better(split, &twists);
    return try_cosets(split, problem, orbit, error);
}
