/* The list of the moves that the rules allow.
 *
 *     R,U  or  R U       two base moves
 *     R2,U               a power becomes a base move of its own, as in twsearch
 *     U L,F R B          so does a sequence, in a list that has commas
 *     (R L') D           or in brackets
 *
 * A sequence is named by its turns in one fixed spelling, in brackets. So that name reads back as
 * the move, both in such a list and in a solution. */
#ifndef PYR_PUZZLE_GENERATORS_H
#define PYR_PUZZLE_GENERATORS_H

#include "puzzle/puzzle.h"

static inline bool pyr_is_usual_move(const pyr_base_move *move) {
    return move->role != PYR_SPARE && !move->from_rules;
}

/* Adds the list's powers and sequences to the puzzle, and marks each base move that is allowed.
 * A NULL list allows the usual ones. */
pyr_status pyr_choose_moves(bool **allowed, pyr_pool *pool, pyr_puzzle *puzzle, const char *list,
                            pyr_error *error);

#endif
