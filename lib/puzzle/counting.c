#include "puzzle/counting.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/number.h"

enum {
    MOST_WORDS = PYR_MAX_MOVES / 64,
    /* For the links between sets, times the bits of the count. Past that, a new set has only what
     * its last move bars. */
    ROOM = 10000000,
    EFFORT =
        30000000 /* for the depth times the pairs. Past that, the bound is taken as it stands */
};

typedef struct link {
    uint32_t from;
    uint32_t to;
} link;

/* The sets of barred moves, and the moves that lead from one to another. */
typedef struct automaton {
    size_t moves;
    size_t words; /* in a set */
    size_t most_links;
    uint64_t *barred;    /* by move, and last for none: the set that its pairs bar */
    uint64_t *commuting; /* by move */
    pyr_list sets;
    pyr_map numbers; /* a set -> 1 + its place in the list */
    pyr_list links;
    pyr_pool pool;
} automaton;

static void automaton_clear(automaton *self) {
    pyr_list_clear(&self->sets);
    pyr_map_clear(&self->numbers);
    pyr_list_clear(&self->links);
    pyr_pool_clear(&self->pool);
}

static bool commute(const pyr_point *a, const pyr_point *b, size_t degree) {
    size_t point = 0;
    while (point < degree && a[b[point]] == b[a[point]])
        point++;
    return point == degree;
}

static pyr_status compare_moves(automaton *self, const pyr_problem *problem, const pyr_pairs *pairs,
                                pyr_error *error) {
    PYR_TAKE(self->barred, &self->pool, (self->moves + 1) * self->words, error);
    PYR_TAKE(self->commuting, &self->pool, self->moves * self->words, error);
    for (size_t first = 0; first <= self->moves; first++) {
        for (size_t second = 0; second < self->moves; second++) {
            const size_t word = first * self->words + second / 64;
            if (pyr_pair_worth(pairs, first, second) != PYR_NEEDED)
                self->barred[word] |= (uint64_t)1 << second % 64;
            if (first < self->moves && commute(problem->moves[first].toward,
                                               problem->moves[second].toward, problem->stickers))
                self->commuting[word] |= (uint64_t)1 << second % 64;
        }
    }
    return PYR_OK;
}

static pyr_status number_set(uint32_t *number, automaton *self, const uint64_t *set,
                             pyr_error *error) {
    if (pyr_map_get(&self->numbers, set) == 0) {
        PYR_TRY(pyr_list_append(&self->sets, set, 1, error));
        PYR_TRY(pyr_map_put(&self->numbers, set, self->sets.count, error));
    }
    *number = (uint32_t)pyr_map_get(&self->numbers, set) - 1;
    return PYR_OK;
}

/* To bar fewer moves only counts more sequences, so the bound still holds. */
static pyr_status add_link(automaton *self, uint32_t from, size_t move, pyr_error *error) {
    const uint64_t *before = pyr_list_at(&self->sets, from);
    const uint64_t *barred = self->barred + move * self->words;
    uint64_t after[MOST_WORDS];
    link made = {.from = from};
    if ((before[move / 64] >> move % 64 & 1) != 0)
        return PYR_OK;
    for (size_t word = 0; word < self->words; word++)
        after[word] = barred[word] | (before[word] & self->commuting[move * self->words + word]);
    const bool has_room = self->sets.count * self->moves < self->most_links ||
                          pyr_map_get(&self->numbers, after) != 0;
    PYR_TRY(number_set(&made.to, self, has_room ? after : barred, error));
    return pyr_list_append(&self->links, &made, 1, error);
}

static pyr_status count_sequences(size_t *depth, automaton *self, size_t goals, const mpz_t classes,
                                  pyr_error *error) {
    const size_t sets = self->sets.count;
    const link *links = self->links.items;
    mpz_t *counts = NULL; /* by set, for one length and the next */
    PYR_INTEGER(total);
    PYR_TAKE(counts, &self->pool, 2 * sets, error);
    for (size_t i = 0; i < 2 * sets; i++)
        mpz_init(counts[i]);
    mpz_set_ui(counts[0], goals);
    mpz_set_ui(total, goals);
    for (*depth = 0; mpz_cmp(total, classes) < 0 && *depth * self->moves * self->moves < EFFORT;
         ++*depth) {
        mpz_t *shorter = counts + *depth % 2 * sets;
        mpz_t *longer = counts + (*depth + 1) % 2 * sets;
        for (size_t i = 0; i < self->links.count; i++)
            mpz_add(longer[links[i].to], longer[links[i].to], shorter[links[i].from]);
        for (size_t set = 0; set < sets; set++) {
            mpz_add(total, total, longer[set]);
            mpz_set_ui(shorter[set], 0);
        }
    }
    for (size_t i = 0; i < 2 * sets; i++)
        mpz_clear(counts[i]);
    return PYR_OK;
}

static pyr_status count_in_order(size_t *depth, const pyr_problem *problem, const pyr_pairs *pairs,
                                 size_t most_links, const mpz_t classes, pyr_error *error) {
    const size_t words = PYR_MAX(pyr_divide_up(pairs->moves, 64), 1);
    PYR_SCOPED(automaton) self = {.moves = pairs->moves,
                                  .words = words,
                                  .most_links = most_links,
                                  .sets = pyr_list_of(words * sizeof(uint64_t)),
                                  .numbers = pyr_map_of(words),
                                  .links = pyr_list_of(sizeof(link))};
    uint32_t start = 0;
    PYR_TRY(compare_moves(&self, problem, pairs, error));
    PYR_TRY(number_set(&start, &self, self.barred + self.moves * words, error));
    for (uint32_t set = start; set < self.sets.count; set++)
        for (size_t move = 0; move < self.moves; move++)
            PYR_TRY(add_link(&self, set, move, error));
    return count_sequences(depth, &self, pairs->goals, classes, error);
}

static int compare_bases(const void *one, const void *other) {
    const pyr_move *a = one;
    const pyr_move *b = other;
    if (a->base != b->base)
        return a->base < b->base ? -1 : 1;
    return (a->power > b->power) - (a->power < b->power);
}

/* Any order of the moves gives a bound. With the powers of each together there are few sets, and in
 * the problem's own order the pairs alone may do better. */
pyr_status pyr_counting_bound(size_t *depth, const pyr_problem *problem, const pyr_pairs *pairs,
                              const mpz_t classes, pyr_error *error) {
    PYR_SCOPED(pyr_list) moves = pyr_list_of(sizeof(pyr_move));
    PYR_SCOPED(pyr_pairs) sorted_pairs = {0};
    pyr_problem sorted = *problem;
    size_t by_bases = 0;
    PYR_TRY(count_in_order(depth, problem, pairs, 0, classes, error));
    PYR_TRY(pyr_list_append(&moves, problem->moves, problem->move_count, error));
    if (moves.count > 0)
        qsort(moves.items, moves.count, moves.size, compare_bases);
    sorted.moves = moves.items;
    PYR_TRY(pyr_pairs_init(&sorted_pairs, &sorted, NULL, error));
    PYR_TRY(count_in_order(&by_bases, &sorted, &sorted_pairs, ROOM / mpz_sizeinbase(classes, 2),
                           classes, error));
    *depth = PYR_MAX(*depth, by_bases);
    return PYR_OK;
}
