/* The narrowest stages: one sticker each. This is a stabiliser chain whose cosets have short words
 * (Minkwitz, 1998). Its solutions are longer than those of staged.h, but it is soon made for any
 * group, and the longest words of its levels add up to a bound. */
#ifndef PYR_SOLVE_STAGED_WORDS_H
#define PYR_SOLVE_STAGED_WORDS_H

#include "base/resources.h"
#include "puzzle/problem.h"

/* A zeroed one may be cleared. */
typedef struct pyr_word_chain {
    const pyr_problem *problem;
    pyr_orbit *orbit;
    struct pyr_word_level *levels; /* those of the orbit's chain that move their base points */
    size_t level_count;
    struct pyr_word *words; /* level by level, as that chain has its cosets; then the moves */
    size_t word_count;
    size_t missing;
    size_t kept;         /* in this round */
    uint64_t most_steps; /* of all the words */
    size_t longest;      /* that a word may be, for now */
    pyr_list factors;
    pyr_pool pool;
} pyr_word_chain;

/* Clear the chain even if this fails. */
pyr_status pyr_word_chain_init(pyr_word_chain *chain, const pyr_problem *problem, pyr_orbit *orbit,
                               const pyr_resources *resources, pyr_error *error);
void pyr_word_chain_clear(pyr_word_chain *chain);

/* No solution is longer. */
size_t pyr_word_chain_guarantee(const pyr_word_chain *chain);

/* `steps` is a list of steps. The position must be solvable. */
pyr_status pyr_word_chain_solve(pyr_list *steps, pyr_word_chain *chain, const pyr_colour *position,
                                pyr_error *error);

#endif
