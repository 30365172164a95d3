/* Lists of paths, each with the permutation that it makes. */
#ifndef PYR_SEARCH_WORDS_H
#define PYR_SEARCH_WORDS_H

#include "puzzle/problem.h"

typedef struct pyr_word {
    size_t first; /* among the list's steps */
    size_t length;
    pyr_point perm[];
} pyr_word;

typedef struct pyr_words {
    size_t degree;
    pyr_list entries;
    pyr_list steps;
} pyr_words;

pyr_words pyr_words_of(size_t degree);

static inline const pyr_word *pyr_words_at(const pyr_words *words, size_t index) {
    return pyr_list_at(&words->entries, index);
}

static inline const pyr_step *pyr_word_steps(const pyr_words *words, const pyr_word *word) {
    return pyr_list_at(&words->steps, word->first);
}

/* Adds a word with no steps, whose permutation is `start`, or the identity if that is NULL. */
pyr_status pyr_words_begin(pyr_words *words, const pyr_point *start, pyr_error *error);

/* Lengthens the last word by a word of another list. */
pyr_status pyr_words_extend(pyr_words *words, const pyr_words *other, size_t index,
                            pyr_error *error);

pyr_status pyr_words_copy(pyr_words *words, const pyr_words *other, size_t index, pyr_error *error);

/* Adds each of the problem's moves. */
pyr_status pyr_words_add_moves(pyr_words *words, const pyr_problem *problem, pyr_error *error);

/* Shortest first, and otherwise in the order that they were added. */
void pyr_words_sort(pyr_words *words);

/* Empties the list and keeps its room. */
void pyr_words_reset(pyr_words *words);

/* Leaves the list empty and usable. */
void pyr_words_clear(pyr_words *words);

/* Replaces neighbouring moves by one or none, wherever that does the same. Returns the length. */
size_t pyr_path_cancel(pyr_step *path, size_t length, const pyr_problem *problem);

#endif
