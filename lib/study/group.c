/* A puzzle's group: its counts, its members, its structure and its symmetries. */
#include "algebra/notation.h"
#include "algebra/structure.h"
#include "api/handle.h"
#include "puzzle/symmetry/match.h"

pyr_status pyr_handle_count(pyr_counts *counts, pyr_handle *handle, pyr_error *error) {
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, PYR_OR_IGNORED(error)));
    pyr_counts_copy(counts, &handle->analysis.orbit.counts);
    return PYR_OK;
}

pyr_status pyr_handle_contains(bool *member, pyr_handle *handle, const char *permutation,
                               pyr_error *error) {
    pyr_point element[PYR_MAX_POINTS];
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_perm_parse(element, permutation, handle->problem->stickers, error));
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    *member = pyr_chain_contains(&handle->analysis.orbit.chain, element);
    return PYR_OK;
}

/* ---- The structure ---- */

static pyr_status keep_cycles_of(pyr_strings *strings, pyr_pool *pool, const pyr_list *perms,
                                 size_t degree, pyr_error *error) {
    const char **items = NULL;
    PYR_TAKE(items, pool, perms->count, error);
    for (size_t i = 0; i < perms->count; i++)
        PYR_TRY(pyr_keep_cycles(&items[i], pool, pyr_list_at(perms, i), degree, error));
    *strings = (pyr_strings){.items = items, .count = perms->count};
    return PYR_OK;
}

/* Only the pyramid's stickers are described as tips, centres and edges. */
static pyr_status name_pieces(pyr_blocks *blocks, pyr_pool *pool, const pyr_puzzle *puzzle,
                              pyr_error *error) {
    for (size_t block = 0; block < blocks->count && pyr_as_defined(puzzle)->triangular; block++) {
        bool marked[PYR_TRIANGLES] = {false};
        const char *pieces = NULL;
        pyr_text text = {0};
        for (size_t i = 0; i < blocks->size; i++)
            marked[blocks->stickers[block * blocks->size + i]] = true;
        pyr_puzzle_write_pieces(&text, puzzle, marked);
        PYR_TRY(pyr_text_keep(&pieces, pool, &text, error));
        if (block > 0 && strcmp(pieces, blocks->made_of) != 0) {
            blocks->made_of = NULL;
            break;
        }
        blocks->made_of = pieces;
    }
    return PYR_OK;
}

static pyr_status describe_blocks(pyr_blocks *blocks, pyr_pool *pool, const pyr_puzzle *puzzle,
                                  const pyr_constituent *orbit, const pyr_system *system,
                                  pyr_error *error) {
    pyr_point *stickers = NULL;
    PYR_TAKE(stickers, pool, orbit->size, error);
    *blocks = (pyr_blocks){.count = orbit->size / system->block_size,
                           .size = system->block_size,
                           .stickers = stickers,
                           .contains = pyr_giant_name(system->contains)};
    for (size_t root = 0; root < puzzle->stickers; root++) {
        if (!orbit->members[root] || system->roots[root] != root)
            continue;
        for (size_t sticker = root; sticker < puzzle->stickers; sticker++)
            if (system->roots[sticker] == root)
                *stickers++ = (pyr_point)sticker;
    }
    return name_pieces(blocks, pool, puzzle, error);
}

static pyr_status describe_orbit(pyr_group_orbit *shown, pyr_pool *pool, const pyr_puzzle *puzzle,
                                 const pyr_constituent *orbit, pyr_error *error) {
    pyr_blocks *systems = NULL;
    PYR_TAKE(systems, pool, orbit->system_count, error);
    for (size_t i = 0; i < orbit->system_count; i++)
        PYR_TRY(describe_blocks(&systems[i], pool, puzzle, orbit, &orbit->systems[i], error));
    *shown = (pyr_group_orbit){.whole = systems[orbit->system_count - 1],
                               .is = pyr_giant_name(orbit->is),
                               .systems = systems,
                               .system_count = orbit->system_count - 1,
                               .has_more_systems = orbit->partial};
    return pyr_keep_integer(&shown->order, pool, orbit->order, error);
}

static pyr_status describe_orbits(pyr_group *group, pyr_pool *pool, const pyr_analysis *analysis,
                                  pyr_error *error) {
    const pyr_problem *problem = analysis->problem;
    pyr_point roots[PYR_MAX_POINTS];
    pyr_group_orbit *orbits = NULL;
    pyr_point *fixed = NULL;
    PYR_TAKE(orbits, pool, problem->stickers / 2, error);
    PYR_TAKE(fixed, pool, problem->stickers, error);
    group->orbits = orbits;
    group->fixed.stickers = fixed;
    pyr_action_orbits(roots, &problem->action);
    for (size_t sticker = 0; sticker < problem->stickers; sticker++) {
        if (!pyr_action_moves(&problem->action, sticker)) {
            fixed[group->fixed.size++] = (pyr_point)sticker;
            group->fixed.count = 1;
        } else if (roots[sticker] == sticker) {
            PYR_SCOPED(pyr_constituent) orbit = {0};
            PYR_TRY(pyr_constituent_init(&orbit, &problem->action, &analysis->orbit.chain,
                                         roots[sticker], error));
            PYR_TRY(describe_orbit(&orbits[group->orbit_count++], pool, &problem->puzzle, &orbit,
                                   error));
        }
    }
    return name_pieces(&group->fixed, pool, &problem->puzzle, error);
}

/* The index of the group of the generators that make no re-paint. */
static pyr_status find_turns_index(const char **index, pyr_pool *pool, const pyr_analysis *analysis,
                                   pyr_error *error) {
    const pyr_problem *problem = analysis->problem;
    pyr_action turns = problem->action;
    pyr_point *generators = NULL;
    PYR_TAKE(generators, pool, problem->puzzle.moves.count * turns.degree, error);
    turns.generators = generators;
    turns.generator_count = 0;
    for (size_t base = 0; base < problem->puzzle.moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(&problem->puzzle, base);
        if (problem->allowed[base] && !move->repaints)
            pyr_copy(generators + turns.degree * turns.generator_count++, move->perm, turns.degree);
    }
    PYR_INTEGER(order);
    PYR_TRY(pyr_action_order(order, &turns, &analysis->hooks, error));
    mpz_divexact(order, analysis->orbit.counts.order, order);
    return pyr_keep_integer(index, pool, order, error);
}

pyr_status pyr_handle_group(pyr_group **group, pyr_handle *handle, pyr_error *error) {
    pyr_analysis *analysis = &handle->analysis;
    const pyr_problem *problem = analysis->problem;
    pyr_group made = {.solid_symmetries = problem->puzzle.symmetries.count};
    PYR_SCOPED(pyr_list) kept = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    error = PYR_OR_IGNORED(error);
    *group = NULL;
    PYR_TRY(pyr_analysis_require_group(analysis, error));
    made.is = pyr_giant_name(pyr_giant_of(analysis->orbit.counts.order, problem->stickers));
    if (pyr_problem_repaint(problem) != NULL)
        PYR_TRY(find_turns_index(&made.turns_index, &pool, analysis, error));
    PYR_TRY(pyr_problem_symmetries(&kept, problem, error));
    PYR_TRY(keep_cycles_of(&made.kept_symmetries, &pool, &kept, problem->stickers, error));
    PYR_TRY(describe_orbits(&made, &pool, analysis, error));
    return pyr_hand_over(group, &made, sizeof made, &pool, error);
}

/* ---- The symmetries ---- */

static pyr_status keep_stickers(void *list, const pyr_relabelling *relabelling, pyr_error *error) {
    return pyr_list_append(list, relabelling->stickers, 1, error);
}

pyr_status pyr_handle_symmetries(pyr_symmetry_info **symmetries, pyr_handle *handle,
                                 pyr_error *error) {
    pyr_analysis *analysis = &handle->analysis;
    const pyr_problem *problem = analysis->problem;
    PYR_SCOPED(pyr_list) perms = pyr_list_of(problem->stickers * sizeof(pyr_point));
    PYR_SCOPED(pyr_pool) pool = {0};
    error = PYR_OR_IGNORED(error);
    *symmetries = NULL;
    PYR_TRY(pyr_analyse_symmetries(analysis, error));
    pyr_symmetry_info made = {.complete = analysis->symmetries->complete};
    for (size_t i = 0; i < analysis->symmetries->count; i++)
        PYR_TRY(keep_stickers(&perms, &analysis->symmetries->members[i], error));
    PYR_TRY(keep_cycles_of(&made.members, &pool, &perms, problem->stickers, error));
    perms.count = 0;
    const pyr_status status = pyr_match_with_itself(problem, PYR_KEEPING_MOVES, keep_stickers,
                                                    &perms, &analysis->hooks, error);
    made.has_all_idle = status == PYR_OK;
    if (status != PYR_GAVE_UP)
        PYR_TRY(status);
    PYR_TRY(keep_cycles_of(&made.idle, &pool, &perms, problem->stickers, error));
    return pyr_hand_over(symmetries, &made, sizeof made, &pool, error);
}
