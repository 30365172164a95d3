/* Puzzles that are given as pieces with orientations, and how they become stickers.
 *
 * A slot with k sides has k stickers in a row. If it holds a piece with twist t, its side j shows
 * the colour (label, (j + t) mod period). The period is k unless the piece's orientation is partly
 * or wholly ignored. */
#ifndef PYR_PUZZLE_PIECES_H
#define PYR_PUZZLE_PIECES_H

#include "puzzle/puzzle.h"

/* Slots are listed set by set. */
typedef struct pyr_slot {
    uint16_t piece; /* a label, from 1; in a move, the slot of its set that it pulls from, from 0 */
    uint16_t twist; /* in a move, what is added as the piece arrives */
    uint16_t period;
} pyr_slot;

/* The slot whose side 0 shows this facet. */
static inline pyr_slot pyr_slot_of(const pyr_facet *facet) {
    return (pyr_slot){.piece = facet->label, .twist = facet->side, .period = facet->period};
}

/* Makes the puzzle's sets and colours; `sets` need no stickers. A NULL goal is the identity. */
pyr_status pyr_pieces_init(pyr_puzzle *puzzle, const char *name, const pyr_set *sets, size_t count,
                           const pyr_slot *goal, pyr_error *error);

/* Makes the colours and the solved colouring anew. */
pyr_status pyr_pieces_set_goal(pyr_puzzle *puzzle, const pyr_slot *goal, pyr_error *error);

/* 0 if the goal has no such label. */
size_t pyr_period_of(const pyr_puzzle *puzzle, size_t set, uint16_t label);

/* Each piece in its own slot, with the first label or index given. */
void pyr_slots_identity(pyr_slot *slots, const pyr_set *sets, size_t count, uint16_t first);

/* The moves must keep the pieces whole, as those of such a puzzle do. */
pyr_status pyr_slots_to_move(pyr_point *perm, const pyr_puzzle *puzzle, const pyr_slot *slots,
                             pyr_error *error);
void pyr_slots_of_move(pyr_slot *slots, const pyr_puzzle *puzzle, const pyr_point *perm);

/* The slots must hold the goal's pieces. A period of 0 stands for the goal's. */
pyr_status pyr_slots_to_colouring(pyr_colour *colouring, const pyr_puzzle *puzzle,
                                  const pyr_slot *slots, pyr_error *error);
void pyr_slots_of_colouring(pyr_slot *slots, const pyr_puzzle *puzzle, const pyr_colour *colouring);

#endif
