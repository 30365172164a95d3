#include "solve/quotients/projection.h"

#include <xxhash.h>

enum {
    MOST_RENAMED_COLOURS = 8, /* with more, `goal any` has too many goals to go through */
    MOST_PROJECTIONS = 256
};

/* The stickers and colours of a projection, while it is being made. */
typedef struct draft {
    pyr_point stickers[PYR_MAX_POINTS];
    pyr_colour colours[PYR_MAX_POINTS];
} draft;

void pyr_project(pyr_colour *image, const pyr_projection *projection, const pyr_problem *quotient,
                 const pyr_colour *state) {
    for (size_t i = 0; i < quotient->stickers; i++)
        image[i] = projection->colours[state[projection->stickers[i]]];
}

/* ---- From target to target ---- */

static size_t sticker_as_defined(const pyr_problem *problem, size_t sticker) {
    return problem->puzzle.kept != NULL ? problem->puzzle.kept[sticker] : sticker;
}

/* A colour that is only on omitted stickers goes with the first of the others. */
static bool match_targets(draft *found, const pyr_problem *coarse, const pyr_problem *fine) {
    bool is_matched[PYR_MAX_POINTS];
    size_t sticker = 0;
    PYR_ZERO(is_matched, fine->action.colours);
    PYR_ZERO(found->colours, fine->action.colours);
    for (size_t i = 0; i < coarse->stickers; i++) {
        while (sticker < fine->stickers &&
               sticker_as_defined(fine, sticker) != sticker_as_defined(coarse, i))
            sticker++;
        if (sticker == fine->stickers)
            return false;
        const pyr_colour colour = fine->action.colouring[sticker];
        if (is_matched[colour] && found->colours[colour] != coarse->action.colouring[i])
            return false;
        is_matched[colour] = true;
        found->colours[colour] = coarse->action.colouring[i];
        found->stickers[i] = (pyr_point)sticker;
    }
    return true;
}

bool pyr_is_coarser(const pyr_problem *coarse, const pyr_problem *fine) {
    draft unused;
    return match_targets(&unused, coarse, fine);
}

/* ---- The proof ---- */

/* False if a move brings in a sticker that the quotient lacks, or has no match there. */
static bool match_moves(pyr_step *moves, const pyr_point *stickers, const pyr_problem *whole,
                        const pyr_problem *quotient) {
    pyr_point place_of[PYR_MAX_POINTS];
    memset(place_of, 0xff, whole->stickers * sizeof *place_of);
    for (size_t i = 0; i < quotient->stickers; i++)
        place_of[stickers[i]] = (pyr_point)i;
    for (size_t move = 0; move < whole->move_count; move++) {
        pyr_point image[PYR_MAX_POINTS];
        for (size_t i = 0; i < quotient->stickers; i++)
            image[i] = place_of[whole->moves[move].toward[stickers[i]]];
        moves[move] = PYR_NO_MOVE;
        if (!pyr_perm_is_identity(image, quotient->stickers))
            moves[move] = (pyr_step)pyr_problem_find_move(quotient, image);
        if (moves[move] == quotient->move_count)
            return false;
    }
    return true;
}

/* Lists what `colours` becomes after each renaming that keeps all depths. Itself is first. */
static pyr_status list_renamed(pyr_list *renamed, const pyr_colour *colours,
                               const pyr_action *action, pyr_error *error) {
    pyr_colour next[PYR_MAX_POINTS];
    pyr_copy(next, colours, action->colours);
    do {
        PYR_TRY(pyr_list_append(renamed, next, 1, error));
        if (action->renaming && !pyr_next_arrangement(next, action->colours))
            pyr_reverse(next, action->colours); /* from the last arrangement to the first */
    } while (!pyr_equal(next, colours, action->colours));
    for (size_t i = 1; action->rotated.renamings != NULL && i < action->rotated.count; i++) {
        pyr_pull(next, colours, action->rotated.renamings + i * action->colours, action->colours);
        PYR_TRY(pyr_list_append(renamed, next, 1, error));
    }
    return PYR_OK;
}

/* The image of each goal must be a goal of the quotient, or else lie outside all that the quotient
 * can solve. In the second case no state whose image can be solved ever reaches that goal. */
static pyr_status has_every_goal(bool *has, const pyr_point *stickers, const pyr_list *renamed,
                                 const pyr_action *whole, pyr_analysis *quotient,
                                 pyr_error *error) {
    *has = false;
    for (size_t goal = 0; goal < pyr_goal_classes(whole); goal++) {
        for (size_t i = 0; i < renamed->count; i++) {
            const pyr_projection trial = {.stickers = stickers, .colours = pyr_list_at(renamed, i)};
            pyr_colour image[PYR_MAX_POINTS];
            bool is_missed = false;
            pyr_project(image, &trial, quotient->problem, pyr_action_goal(whole, goal));
            if (!pyr_problem_is_solved_by(quotient->problem, image, NULL, 0))
                PYR_TRY(pyr_orbit_holds(&is_missed, &quotient->orbit, image, error));
            if (is_missed)
                return PYR_OK;
        }
    }
    *has = true;
    return PYR_OK;
}

/* ---- Further projections ---- */

/* A hash of the whole target as a projection sees it, with no regard to the colours' names. */
static uint64_t signature_of(const pyr_projection *projection, const pyr_problem *whole,
                             const pyr_problem *quotient) {
    pyr_colour seen[PYR_MAX_POINTS];
    pyr_colour image[PYR_MAX_POINTS];
    PYR_ZERO(seen, whole->stickers);
    pyr_project(image, projection, quotient, whole->action.colouring);
    for (size_t i = 0; i < quotient->stickers; i++)
        seen[projection->stickers[i]] = (pyr_colour)(1 + image[i]);
    pyr_normalise(seen, NULL, seen, whole->stickers,
                  PYR_MIN(quotient->action.colours + 1, PYR_MAX_POINTS));
    return XXH3_64bits(seen, whole->stickers * sizeof *seen);
}

/* Adds the projections that begin with a symmetry. */
static pyr_status add_after(pyr_list *projections, pyr_pool *pool, const pyr_relabelling *symmetry,
                            const draft *first, const pyr_list *renamed,
                            const pyr_problem *quotient, pyr_error *error) {
    const pyr_problem *whole = symmetry->from;
    pyr_point *stickers = NULL;
    pyr_step *moves = NULL;
    PYR_TAKE(stickers, pool, quotient->stickers, error);
    PYR_TAKE(moves, pool, whole->move_count, error);
    pyr_pull(stickers, symmetry->stickers, first->stickers, quotient->stickers);
    if (!match_moves(moves, stickers, whole, quotient))
        return PYR_OK;
    for (size_t i = 0; i < renamed->count && projections->count < MOST_PROJECTIONS; i++) {
        pyr_colour *colours = NULL;
        PYR_TAKE(colours, pool, whole->action.colours, error);
        pyr_pull(colours, pyr_list_at(renamed, i), symmetry->colours, whole->action.colours);
        pyr_projection made = {.stickers = stickers, .colours = colours, .moves = moves};
        made.signature = signature_of(&made, whole, quotient);
        PYR_TRY(pyr_list_append(projections, &made, 1, error));
    }
    return PYR_OK;
}

pyr_status pyr_list_projections(pyr_list *projections, pyr_pool *pool, pyr_analysis *whole,
                                pyr_analysis *quotient, pyr_error *error) {
    const pyr_action *action = &whole->problem->action;
    PYR_SCOPED(pyr_list) renamed = pyr_list_of(action->colours * sizeof(pyr_colour));
    draft first = {0};
    bool is_proven = false;
    *projections = pyr_list_of(sizeof(pyr_projection));
    if ((action->renaming && action->colours > MOST_RENAMED_COLOURS) ||
        !match_targets(&first, quotient->problem, whole->problem))
        return PYR_OK;
    PYR_TRY(pyr_analysis_require_group(quotient, error));
    PYR_TRY(list_renamed(&renamed, first.colours, action, error));
    PYR_TRY(has_every_goal(&is_proven, first.stickers, &renamed, action, quotient, error));
    if (!is_proven)
        return PYR_OK;
    PYR_TRY(pyr_analyse_symmetries(whole, error));
    for (size_t i = 0; i < whole->symmetries->count && projections->count < MOST_PROJECTIONS; i++)
        PYR_TRY(add_after(projections, pool, &whole->symmetries->members[i], &first, &renamed,
                          quotient->problem, error));
    return PYR_OK;
}
