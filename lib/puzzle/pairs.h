/* Move pruning (Taylor and Korf, 1993): which move may follow which in a shortest path. It is
 * found from the permutations alone, by comparing the products of all pairs. */
#ifndef PYR_PUZZLE_PAIRS_H
#define PYR_PUZZLE_PAIRS_H

#include "puzzle/problem.h"

/* A path is worth no more than its worst pair of neighbouring moves. */
typedef enum pyr_worth {
    PYR_WASTED,   /* fewer moves do the same, so no shortest path has it */
    PYR_REPEATED, /* an earlier pair does the same, so the first shortest path does not have it */
    PYR_NEEDED
} pyr_worth;

typedef struct pyr_pairs {
    size_t moves; /* also stands for "no move" before the first of a path */
    size_t goals; /* the classes at depth 0 */
    uint8_t *worth;
    pyr_pool pool;
} pyr_pairs;

/* Clear the pairs even if this fails. */
pyr_status pyr_pairs_init(pyr_pairs *pairs, const pyr_problem *problem, const pyr_hooks *hooks,
                          pyr_error *error);
void pyr_pairs_clear(pyr_pairs *pairs);

static inline pyr_worth pyr_pair_worth(const pyr_pairs *pairs, size_t first, size_t second) {
    return (pyr_worth)pairs->worth[first * pairs->moves + second];
}

/* Counts paths one length after another. With `least` PYR_NEEDED, the count of a length, times
 * the goals, is an upper bound on the layer of that depth. */
typedef struct pyr_path_counter {
    const pyr_pairs *pairs;
    pyr_worth least;
    double ending_in[PYR_MAX_MOVES + 1];
} pyr_path_counter;

void pyr_path_counter_init(pyr_path_counter *counter, const pyr_pairs *pairs, pyr_worth least);

/* Returns the number of paths of length 1, then of length 2, and so on. */
double pyr_path_counter_next(pyr_path_counter *counter);

double pyr_pairs_paths(const pyr_pairs *pairs, pyr_worth least, size_t length);

/* The greatest length, up to 1,000, at which a search needs at most so many paths. */
size_t pyr_pairs_depth_within(const pyr_pairs *pairs, double paths);

#endif
