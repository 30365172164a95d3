#include "search/table/split.h"

#include <math.h>

#include "search/kernel/kernel.h"

bool pyr_split_equal(const pyr_split *a, const pyr_split *b) {
    return a->kind == b->kind && a->merged == b->merged &&
           memcmp(a->in_rows, b->in_rows, sizeof a->in_rows) == 0;
}

double pyr_split_row_cells(const pyr_split *split) {
    const double lanes = PYR_LANES;
    return split->panels * ceil(split->panel_columns / lanes) * lanes;
}

void pyr_project_colours(pyr_colour *colouring, const pyr_puzzle *puzzle, bool keep_sides) {
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const pyr_colour side = puzzle->facets[colouring[sticker]].side;
        colouring[sticker] = keep_sides ? side : (pyr_colour)(colouring[sticker] - side);
    }
}

void pyr_merge_colours(pyr_colour *coarse, const pyr_colour *colouring, const pyr_action *action,
                       size_t merged) {
    const pyr_colour first = (pyr_colour)(action->colours - merged);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        coarse[sticker] = PYR_MIN(colouring[sticker], first);
}

/* A half's colouring fixes the renaming only if at most one colour is absent from it. */
static bool fixes_renaming(const pyr_action *part) {
    unsigned present = 0;
    for (size_t i = 0; i < part->degree; i++)
        present |= 1U << part->colouring[i];
    return (size_t)__builtin_popcount(present) + 1 >= part->colours;
}

pyr_status pyr_half_measure(pyr_half_size *size, const pyr_action *action, const bool *marked,
                            const pyr_hooks *hooks, pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    pyr_action part;
    PYR_SCOPED(pyr_counts) counts = {0};
    *size = (pyr_half_size){0};
    pyr_counts_init(&counts);
    PYR_TRY(pyr_action_restrict(&part, &pool, action, marked, error));
    const pyr_status status = pyr_action_count(&counts, &part, hooks, error);
    if (status == PYR_OK)
        *size = (pyr_half_size){.usable = !part.renaming || fixes_renaming(&part),
                                .colourings = mpz_get_d(counts.reachable),
                                .classes = mpz_get_d(counts.classes)};
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

void pyr_split_set_halves(pyr_split *split, pyr_half_size rows, pyr_half_size columns,
                          const pyr_orbit *orbit) {
    if (!rows.usable || !columns.usable) {
        split->kind = PYR_NO_SPLIT;
        return;
    }
    split->rows = rows.classes;
    split->panels = rows.colourings / rows.classes;
    split->panel_columns = columns.colourings / mpz_get_d(orbit->counts.goals);
}

static pyr_status measure_stickers(pyr_split *split, const pyr_action *action,
                                   const pyr_orbit *orbit, pyr_error *error) {
    const pyr_hooks *hooks = orbit->chain.effort.hooks;
    bool in_columns[PYR_MAX_POINTS];
    pyr_half_size rows;
    pyr_half_size columns;
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        in_columns[sticker] = !split->in_rows[sticker];
    PYR_TRY(pyr_half_measure(&rows, action, split->in_rows, hooks, error));
    PYR_TRY(pyr_half_measure(&columns, action, in_columns, hooks, error));
    pyr_split_set_halves(split, rows, columns, orbit);
    return PYR_OK;
}

static pyr_status measure_projection(pyr_half_size *size, const pyr_split *split,
                                     const pyr_problem *problem, bool keep_sides,
                                     const pyr_hooks *hooks, pyr_error *error) {
    pyr_colour projected[PYR_MAX_POINTS] = {0};
    pyr_action action = problem->action;
    pyr_copy(projected, action.colouring, action.degree);
    pyr_project_colours(projected, &problem->puzzle, keep_sides);
    action.colouring = projected;
    return pyr_half_measure(size, &action, split->in_rows, hooks, error);
}

static pyr_status measure_twists(pyr_split *split, const pyr_problem *problem,
                                 const pyr_orbit *orbit, pyr_error *error) {
    const pyr_hooks *hooks = orbit->chain.effort.hooks;
    pyr_half_size places;
    pyr_half_size twists;
    PYR_TRY(measure_projection(&places, split, problem, false, hooks, error));
    PYR_TRY(measure_projection(&twists, split, problem, true, hooks, error));
    if (twists.colourings <= 1)
        twists.usable = false;
    pyr_split_set_halves(split, places, twists, orbit);
    return PYR_OK;
}

static pyr_status measure_cosets(pyr_split *split, const pyr_action *action, const pyr_orbit *orbit,
                                 pyr_error *error) {
    pyr_colour coarse[PYR_MAX_POINTS];
    PYR_INTEGER(rows);
    mpz_set_ui(rows, 1);
    pyr_merge_colours(coarse, action->colouring, action, split->merged);
    const pyr_status status = pyr_count_images(rows, &orbit->chain, coarse, action->colours, error);
    split->rows = mpz_get_d(rows);
    split->panels = 1;
    split->panel_columns = round(mpz_get_d(orbit->counts.reachable) / split->rows);
    if (status != PYR_OK)
        split->kind = PYR_NO_SPLIT;
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

pyr_status pyr_split_measure(pyr_split *split, const pyr_problem *problem, const pyr_orbit *orbit,
                             pyr_error *error) {
    const pyr_action *action = &problem->action;
    if (split->kind == PYR_BY_STICKERS &&
        (!action->renaming || action->colours <= PYR_MAX_MATRIX_RENAMED))
        return measure_stickers(split, action, orbit, error);
    if (split->kind == PYR_BY_TWISTS && !action->renaming && problem->puzzle.facets != NULL)
        return measure_twists(split, problem, orbit, error);
    if (split->kind == PYR_BY_COSETS && !action->renaming)
        return measure_cosets(split, action, orbit, error);
    split->kind = PYR_NO_SPLIT;
    return PYR_OK;
}
