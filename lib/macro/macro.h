/* Searching for sequences that move few pieces, as commutators, powers and their conjugates. */
#ifndef PYR_MACRO_MACRO_H
#define PYR_MACRO_MACRO_H

#include "base/map.h"
#include "solve/paths.h"

/* It is written [setup: core], or as the core alone if the set-up is empty. */
typedef struct pyr_macro {
    size_t length; /* in moves, once cancelled */
    size_t setup;  /* where each begins among the book's texts */
    size_t core;
    bool spread; /* its conjugates have been tried */
    pyr_point perm[];
} pyr_macro;

/* The shortest macro found for each effect. */
typedef struct pyr_macros {
    const pyr_problem *problem;
    size_t most_pieces;
    pyr_list entries;
    pyr_map places; /* a hash of a permutation -> 1 + its entry */
    pyr_text texts;
    pyr_text scratch;
    pyr_list turns;
} pyr_macros;

/* The effort is fixed, so an effect may be missed, and a shorter macro for one may exist. Clear the
 * book even if this fails. */
pyr_status pyr_macros_find(pyr_macros *book, const pyr_problem *problem, size_t most_pieces,
                           const pyr_hooks *hooks, pyr_error *error);
void pyr_macros_clear(pyr_macros *book);

static inline const pyr_macro *pyr_macros_at(const pyr_macros *book, size_t index) {
    return pyr_list_at(&book->entries, index);
}

void pyr_macro_write(pyr_text *text, const pyr_macros *book, const pyr_macro *macro);

#endif
