#include "search/words.h"

#include <stdlib.h>

#include "base/number.h"
#include "puzzle/sequence.h"

pyr_words pyr_words_of(size_t degree) {
    const size_t bytes = sizeof(pyr_word) + degree * sizeof(pyr_point);
    return (pyr_words){degree, pyr_list_of(pyr_divide_up(bytes, sizeof(size_t)) * sizeof(size_t)),
                       pyr_list_of(sizeof(pyr_step))};
}

static pyr_word *last_of(const pyr_words *words) {
    return pyr_list_at(&words->entries, words->entries.count - 1);
}

pyr_status pyr_words_begin(pyr_words *words, const pyr_point *start, pyr_error *error) {
    PYR_TRY(pyr_list_reserve(&words->entries, 1, error));
    PYR_TRY(pyr_list_reserve(&words->steps, 1, error));
    pyr_word *word = pyr_list_at(&words->entries, words->entries.count++);
    word->first = words->steps.count;
    word->length = 0;
    if (start != NULL)
        pyr_copy(word->perm, start, words->degree);
    else
        pyr_perm_identity(word->perm, words->degree);
    return PYR_OK;
}

pyr_status pyr_words_extend(pyr_words *words, const pyr_words *other, size_t index,
                            pyr_error *error) {
    const pyr_word *more = pyr_words_at(other, index);
    pyr_word *word = last_of(words);
    if (word->length + more->length > PYR_MAX_TURNS)
        return PYR_FAIL(error, PYR_LIMIT, "a sequence would have more than %d moves",
                        PYR_MAX_TURNS);
    PYR_TRY(pyr_list_append(&words->steps, pyr_word_steps(other, more), more->length, error));
    word->length += more->length;
    pyr_apply(word->perm, more->perm, words->degree);
    return PYR_OK;
}

pyr_status pyr_words_copy(pyr_words *words, const pyr_words *other, size_t index,
                          pyr_error *error) {
    PYR_TRY(pyr_words_begin(words, NULL, error));
    return pyr_words_extend(words, other, index, error);
}

pyr_status pyr_words_add_moves(pyr_words *words, const pyr_problem *problem, pyr_error *error) {
    for (size_t move = 0; move < problem->move_count; move++) {
        PYR_TRY(pyr_words_begin(words, problem->moves[move].toward, error));
        PYR_TRY(pyr_list_append(&words->steps, &(pyr_step){(pyr_step)move}, 1, error));
        last_of(words)->length = 1;
    }
    return PYR_OK;
}

static int by_length(const void *a, const void *b) {
    const pyr_word *one = a;
    const pyr_word *other = b;
    if (one->length != other->length)
        return one->length < other->length ? -1 : 1;
    return (one->first > other->first) - (one->first < other->first);
}

void pyr_words_sort(pyr_words *words) {
    if (words->entries.count > 1)
        qsort(words->entries.items, words->entries.count, words->entries.size, by_length);
}

void pyr_words_reset(pyr_words *words) {
    words->steps.count = 0;
    words->entries.count = 0;
}

void pyr_words_clear(pyr_words *words) {
    pyr_list_clear(&words->entries);
    pyr_list_clear(&words->steps);
}

size_t pyr_path_cancel(pyr_step *path, size_t length, const pyr_problem *problem) {
    size_t kept = 0;
    for (size_t next = 0; next < length; next++) {
        path[kept++] = path[next];
        for (size_t single = 0; kept >= 2 && single < problem->move_count;) {
            pyr_point product[PYR_MAX_POINTS];
            pyr_pull(product, problem->moves[path[kept - 2]].toward,
                     problem->moves[path[kept - 1]].toward, problem->stickers);
            if (pyr_perm_is_identity(product, problem->stickers)) {
                kept -= 2;
                break;
            }
            for (single = 0; single < problem->move_count &&
                             !pyr_equal(product, problem->moves[single].toward, problem->stickers);)
                single++;
            if (single < problem->move_count)
                path[--kept - 1] = (pyr_step)single;
        }
    }
    return kept;
}
