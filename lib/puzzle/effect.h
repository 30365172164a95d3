/* What a permutation does to a puzzle's pieces. */
#ifndef PYR_PUZZLE_EFFECT_H
#define PYR_PUZZLE_EFFECT_H

#include "puzzle/puzzle.h"

/* Counts the pieces that have a sticker moved, but no further than one past `most`. */
size_t pyr_pieces_moved(const pyr_puzzle *puzzle, const pyr_point *perm, size_t most);

/* Names the effect, as in "swap", "3-cycle", "double-swap", "double-flip" or "3-cycle+twist". A
 * cycle that turns its pieces as they come round is "twisted-"; if pieces come apart, the name is
 * that of the cycles of stickers, after "sticker-". */
void pyr_effect_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_point *perm);

/* The least of a permutation's conjugates by the listed symmetries. */
void pyr_effect_canonical(pyr_point *least, const pyr_point *perm, const pyr_list *symmetries,
                          size_t degree);

#endif
