#include "puzzle/rotated_goal.h"

/* Centres turn with the puzzle, and the colours are named after them. A stage that leaves some
 * pieces out, or does not tell them apart, is taken to ignore the centres too. */
static bool is_judged_by_centres(const pyr_action *action, const pyr_puzzle *puzzle) {
    return puzzle->has_fixed_centres && puzzle->omit_rule == NULL &&
           pyr_is_permutation(action->colouring, action->degree);
}

pyr_status pyr_rotate_goal(pyr_action *action, pyr_pool *pool, const pyr_puzzle *puzzle,
                           pyr_error *error) {
    const pyr_list *rotations = &puzzle->rotations;
    const size_t degree = action->degree;
    if (rotations->count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "%s has no rotations; in a file they are the moves named x, y, z or like "
                        "Fv, and may make at most %d",
                        puzzle->name, PYR_MAX_ROTATIONS);
    pyr_colour *goals = NULL;
    pyr_colour *renamings = NULL;
    PYR_TAKE(goals, pool, rotations->count * degree, error);
    PYR_TAKE(renamings, pool, rotations->count * action->colours, error);
    size_t count = 0;
    const bool by_centres = is_judged_by_centres(action, puzzle);
    bool all_rename = !by_centres;
    for (size_t i = 0; i < rotations->count; i++) {
        pyr_colour *goal = goals + count * degree;
        const pyr_colour *same = goals;
        if (by_centres)
            pyr_perm_conjugate(goal, action->colouring, pyr_list_at(rotations, i), degree);
        else
            pyr_pull(goal, action->colouring, pyr_list_at(rotations, i), degree);
        while (!pyr_equal(same, goal, degree))
            same += degree;
        if (same != goal)
            continue;
        all_rename = all_rename &&
                     pyr_action_find_renaming(renamings + count * action->colours, action, goal);
        count++;
    }
    if (count > 1)
        action->rotated = (pyr_rotated_goals){
            .count = count, .goals = goals, .renamings = all_rename ? renamings : NULL};
    return PYR_OK;
}
