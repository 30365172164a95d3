#include "search/split.h"

#include <math.h>

#include "search/kernel/kernel.h"

enum {
    MAX_GROUPS = 5,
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
        *size = (half){!part.renaming || fixes_renaming(&part), mpz_get_d(counts.reachable),
                       mpz_get_d(counts.classes)};
    pyr_counts_clear(&counts);
    pyr_pool_clear(&pool);
    return status == PYR_LIMIT ? PYR_OK : status;
}

static double whole_slices(double count) {
    return ceil(count / PYR_LANES) * PYR_LANES;
}

double pyr_split_row_cells(const pyr_split *split) {
    return split->segments * whole_slices(split->segment_columns);
}

/* A cell costs more as a block of rows outgrows the cache. */
static double effort_of(const pyr_split *split) {
    const double columns = pyr_split_row_cells(split);
    const double cells = whole_slices(split->rows) * columns;
    return cells * PYR_MIN(1 + columns / CACHED_COLUMNS, 4) +
           CELLS_PER_LISTED_COLOURING * (split->rows + split->segment_columns);
}

pyr_status pyr_split_find(pyr_split *split, const pyr_problem *problem, double goals,
                          pyr_error *error) {
    const pyr_action *action = &problem->action;
    *split = (pyr_split){0};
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
        trial.segments = rows->colourings / rows->classes;
        trial.segment_columns = columns->colourings / goals;
        if (trial.rows < MAX_SIDE && pyr_split_row_cells(&trial) < MAX_SIDE / PYR_LANES &&
            (!split->exists || effort_of(&trial) < effort_of(split)))
            *split = trial;
    }
    return PYR_OK;
}
