#include "solve/quotients/lift.h"

/* Puts a colouring of the quotient on the stickers that it stands for. The rest get a new colour.
 */
static void spread(pyr_colour *wide, const pyr_colour *image, const pyr_projection *projection,
                   const pyr_problem *quotient, size_t stickers) {
    for (size_t i = 0; i < stickers; i++)
        wide[i] = (pyr_colour)quotient->action.colours;
    for (size_t i = 0; i < quotient->stickers; i++)
        wide[projection->stickers[i]] = image[i];
}

/* If an element of the whole group turns the image into that of a goal, its inverse turns the goal
 * into a lift. */
static pyr_status lift_from(bool *found, pyr_colour *position, const pyr_problem *quotient,
                            const pyr_projection *projection, const pyr_analysis *whole,
                            const pyr_colour *goal, const pyr_colour *image, pyr_error *error) {
    const size_t stickers = whole->problem->stickers;
    const size_t colours = quotient->action.colours + (quotient->stickers < stickers);
    PYR_SCOPED(pyr_stabiliser) stabiliser = {0};
    pyr_colour seen[PYR_MAX_POINTS];
    pyr_colour wide[PYR_MAX_POINTS];
    pyr_point home[PYR_MAX_POINTS];
    pyr_point away[PYR_MAX_POINTS];
    pyr_project(seen, projection, quotient, goal);
    if (!pyr_problem_is_solved_by(quotient, seen, NULL, 0))
        return PYR_OK;
    spread(wide, seen, projection, quotient, stickers);
    PYR_TRY(pyr_stabiliser_init(&stabiliser, &whole->orbit.chain, wide, colours,
                                quotient->action.renaming && colours <= PYR_MAX_RENAMED, error));
    spread(wide, image, projection, quotient, stickers);
    PYR_TRY(pyr_stabiliser_transport(found, home, &stabiliser, wide, error));
    if (*found) {
        pyr_perm_invert(away, home, stickers);
        pyr_pull(position, goal, away, stickers);
    }
    return PYR_OK;
}

pyr_status pyr_lift(bool *found, pyr_colour *position, const pyr_quotient *quotient,
                    const pyr_analysis *whole, const pyr_colour *image, pyr_error *error) {
    const pyr_action *action = &whole->problem->action;
    *found = false;
    for (size_t i = 0; i < quotient->projections.count && !*found; i++) {
        for (size_t goal = 0; goal < pyr_goal_count(action) && !*found; goal++) {
            const pyr_status status = lift_from(found, position, quotient->problem,
                                                pyr_list_at(&quotient->projections, i), whole,
                                                pyr_action_goal(action, goal), image, error);
            if (status != PYR_GAVE_UP)
                PYR_TRY(status);
            *found = *found && status == PYR_OK;
        }
    }
    return PYR_OK;
}
