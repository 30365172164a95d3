/* Sequences of moves as people write them.
 *
 *     a A a2 a'    a move, its inverse (for letters), a power, an inverse
 *     (ab)3 (ab)'  a repeat, an inverse
 *     [a, b]       a b a' b'
 *     [a: b]       a b a'
 *
 * A sequence is a list of pyr_turn, each a power of a base move. A one-way move is never
 * inverted: where its inverse is asked for, it is repeated until it comes round.
 *
 * The longest name that matches is taken, before any other reading. So if f1, f12 and [a,b] are
 * moves, then f12 is not a power and [a,b] is not a commutator. */
#ifndef PYR_PUZZLE_SEQUENCE_H
#define PYR_PUZZLE_SEQUENCE_H

#include "base/input.h"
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

/* Tells whether it leaves a cube held in another way than it was. */
pyr_status pyr_sequence_ends_turned(bool *turned, const char *given, const pyr_puzzle *puzzle,
                                    pyr_error *error);

/* Replaces `turns` by the sequence with its cancellations made, and gives its length in a metric.
 * Moves cancel across others that they commute with. */
pyr_status pyr_sequence_expand(pyr_list *turns, size_t *length, const char *given,
                               const pyr_puzzle *puzzle, pyr_metric metric, const pyr_hooks *hooks,
                               pyr_error *error);

void pyr_sequence_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_list *turns,
                        pyr_metric metric);

/* Applies the sequence to a colouring or a permutation. Here and below, the hooks may be NULL. */
pyr_status pyr_sequence_apply(uint16_t *values, const pyr_puzzle *puzzle, const pyr_list *turns,
                              const pyr_hooks *hooks, pyr_error *error);

/* Parses a sequence and applies it. A cube is then given as it is held at the end. */
pyr_status pyr_sequence_play(pyr_colour *colouring, const char *given, const pyr_puzzle *puzzle,
                             const pyr_hooks *hooks, pyr_error *error);

/* The same for decoded text, which may have several lines. A fault's column is counted in its own
 * line, and *fault is set to its place. */
pyr_status pyr_sequence_play_at(pyr_colour *colouring, const char **fault, pyr_cursor cursor,
                                const pyr_puzzle *puzzle, const pyr_hooks *hooks, pyr_error *error);

/* Writes a power of a base move so that it reads back. That is its plain name (puzzle.h), unless
 * this begins with the name of another move: then f1 twice is (f1)2. */
void pyr_power_write(pyr_text *text, const pyr_puzzle *puzzle, size_t base, int64_t power);

/* As strcspn, but what is in brackets does not count. */
size_t pyr_span_outside_brackets(const char *text, const char *stops);

#endif
