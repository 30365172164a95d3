/* The goal `rotations`: the puzzle is solved however it is held. */
#ifndef PYR_PUZZLE_ROTATED_GOAL_H
#define PYR_PUZZLE_ROTATED_GOAL_H

#include "algebra/action.h"
#include "puzzle/puzzle.h"

/* Gives an action the distinct rotations of its colouring as goals, and their renamings if each of
 * them is one. If they are all alike, it stays as it is. */
pyr_status pyr_rotate_goal(pyr_action *action, pyr_pool *pool, const pyr_puzzle *puzzle,
                           pyr_error *error);

#endif
