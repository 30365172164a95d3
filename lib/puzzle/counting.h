/* The counting bound on the greatest depth: fewer moves make too few sequences to reach every
 * class.
 *
 * Only a sequence that may be the first shortest one needs counting. Pairs of moves rule out some
 * (pairs.h). And a move that is ruled out stays so past every move that it commutes with, since it
 * could be made before them. So a sequence is summed up by the set of moves that may not follow it,
 * and sequences are counted by those sets. */
#ifndef PYR_PUZZLE_COUNTING_H
#define PYR_PUZZLE_COUNTING_H

#include "puzzle/pairs.h"

pyr_status pyr_counting_bound(size_t *depth, const pyr_problem *problem, const pyr_pairs *pairs,
                              const mpz_t classes, pyr_error *error);

#endif
