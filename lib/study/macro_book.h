/* Searching for sequences that move few pieces, as commutators, powers and their conjugates. */
#ifndef PYR_STUDY_MACRO_BOOK_H
#define PYR_STUDY_MACRO_BOOK_H

#include "puzzle/problem.h"

/* It is written [setup: core], or as the core alone if the set-up is empty. */
typedef struct pyr_book_entry {
    size_t length; /* in moves, once cancelled */
    size_t setup;  /* where each begins among the book's texts */
    size_t core;
    bool spread; /* its conjugates have been tried */
    pyr_point perm[];
} pyr_book_entry;

/* The shortest macro found for each effect. */
typedef struct pyr_macro_book {
    const pyr_problem *problem;
    size_t most_pieces;
    pyr_list entries;
    pyr_map places; /* a hash of a permutation -> 1 + its entry */
    pyr_text texts;
    pyr_text scratch;
    pyr_list turns;
} pyr_macro_book;

/* The effort is fixed, so an effect may be missed, and a shorter macro for one may exist. Clear the
 * book even if this fails. */
pyr_status pyr_macro_book_fill(pyr_macro_book *book, const pyr_problem *problem, size_t most_pieces,
                               const pyr_hooks *hooks, pyr_error *error);
void pyr_macro_book_clear(pyr_macro_book *book);

static inline const pyr_book_entry *pyr_macro_book_at(const pyr_macro_book *book, size_t index) {
    return pyr_list_at(&book->entries, index);
}

void pyr_book_entry_write(pyr_text *text, const pyr_macro_book *book, const pyr_book_entry *macro);

#endif
