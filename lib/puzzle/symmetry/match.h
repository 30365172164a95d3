/* Searching for relabellings, with nothing declared.
 *
 * The method is McKay's individualisation and refinement ("Practical graph isomorphism", 1981), on
 * a graph of the problem. Single out one vertex after another until every label is unique: those
 * vertices are the base. A relabelling is fixed by where it takes them, and the labels rule out
 * most wrong choices as soon as they are made. Each search has a fixed budget of effort. */
#ifndef PYR_PUZZLE_SYMMETRY_MATCH_H
#define PYR_PUZZLE_SYMMETRY_MATCH_H

#include "puzzle/symmetry/relabelling.h"

/* Is given a valid relabelling, which lasts only during the call. */
typedef pyr_status pyr_relabelling_visitor(void *context, const pyr_relabelling *relabelling,
                                           pyr_error *error);

typedef enum pyr_generators_wanted {
    PYR_MOVING_MOVES, /* enough to give every permutation of the moves that a relabelling makes */
    PYR_KEEPING_MOVES /* those that commute with every move, as far as they touch moved stickers */
} pyr_generators_wanted;

/* Visits generators of a problem's relabellings, each outside the group of those before it.
 * PYR_GAVE_UP if the budget ends before the last. */
pyr_status pyr_match_with_itself(const pyr_problem *problem, pyr_generators_wanted wanted,
                                 pyr_relabelling_visitor *visit, void *context,
                                 const pyr_hooks *hooks, pyr_error *error);

/* Looks for a relabelling between two problems with the same direction and kind of goal. If the
 * budget ends, none is found. */
pyr_status pyr_match_problems(bool *found, pyr_relabelling *relabelling, pyr_pool *pool,
                              const pyr_problem *from, const pyr_problem *to,
                              const pyr_hooks *hooks, pyr_error *error);

/* Problems that a relabelling relates have the same fingerprint, and others seldom do. It is
 * stored, so changing it would hide earlier runs from that search. */
pyr_status pyr_problem_fingerprint(uint64_t *fingerprint, const pyr_problem *problem,
                                   const pyr_hooks *hooks, pyr_error *error);

#endif
