/* Sequences of moves as people write them.
 *
 *     a A a2 a'    a move, its inverse (for letters), a power, an inverse
 *     (ab)3 (ab)'  a repeat, an inverse
 *     [a, b]       a b a' b'
 *     [a: b]       a b a'
 *
 * A sequence is a list of pyr_turn, each a power of a base move. A one-way move is never
 * inverted: where its inverse is asked for, it is repeated until it comes round. */
#ifndef PYR_PUZZLE_SEQUENCE_H
#define PYR_PUZZLE_SEQUENCE_H

#include "puzzle/puzzle.h"

enum {
    PYR_MAX_NESTING = 32,
    PYR_MAX_TURNS = 1000000
};

typedef struct pyr_turn {
    uint16_t base;
    int32_t power; /* 1 or -1, until the sequence is cancelled */
} pyr_turn;

/* Appends to `turns`. A fault is reported with its column. */
pyr_status pyr_sequence_parse(pyr_list *turns, const char *given, const pyr_puzzle *puzzle,
                              pyr_error *error);

/* Replaces `turns` by the sequence with its cancellations made, and gives its length in a metric.
 * Moves cancel across others that they commute with. */
pyr_status pyr_sequence_expand(pyr_list *turns, size_t *length, const char *given,
                               const pyr_puzzle *puzzle, pyr_metric metric, pyr_error *error);

void pyr_sequence_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_list *turns,
                        pyr_metric metric);

/* Applies the sequence to a colouring or a permutation. */
void pyr_sequence_apply(uint16_t *values, const pyr_puzzle *puzzle, const pyr_list *turns);

#endif
