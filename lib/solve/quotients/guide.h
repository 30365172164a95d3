/* The lookups that guide a search from one position. The greatest of their bounds is a bound too.
 */
#ifndef PYR_SOLVE_QUOTIENTS_GUIDE_H
#define PYR_SOLVE_QUOTIENTS_GUIDE_H

#include "search/engine/engine.h"
#include "solve/quotients/projection.h"
#include "solve/quotients/pruning_table.h"

enum {
    PYR_MAX_GUIDE_LOOKUPS = 16
};

typedef struct pyr_lookup {
    const pyr_pruning_table *table;
    const pyr_step *moves; /* as in its projection */
} pyr_lookup;

/* A zeroed guide prunes nothing. */
typedef struct pyr_guide {
    size_t count;
    pyr_lookup lookups[PYR_MAX_GUIDE_LOOKUPS];
    pyr_image images[PYR_MAX_GUIDE_LOOKUPS]; /* of the position */
    size_t bound;                            /* on its depth */
    /* The first lookups, or 0. Every last move of a solution leaves one of their images solved, so
     * if they all have the same bound, the state is a move deeper still (Michiel de Bondt). */
    size_t tied;
} pyr_guide;

/* How well some tables are expected to prune. Nothing that must be exact depends on it. */
typedef struct pyr_pruning {
    size_t lookups;
    double passing[PYR_OUTLOOK_LAYERS]; /* the share of states whose bound is at most the index */
} pyr_pruning;

static inline double pyr_share_passing(const pyr_pruning *pruning, size_t moves_left) {
    return pruning->lookups > 0 && moves_left < PYR_OUTLOOK_LAYERS ? pruning->passing[moves_left]
                                                                   : 1;
}

#endif
