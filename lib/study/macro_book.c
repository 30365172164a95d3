/* The commutator method (Singmaster, 1981), as a best-first search.
 *
 * Two sequences that overlap in few pieces have a commutator that moves few, and a power kills
 * every cycle whose length divides it. Those give the first macros. The rest come from them,
 * shortest first: a conjugate carries an effect elsewhere, and one more move or macro can cancel
 * most of it. */
#include "study/macro_book.h"

#include <xxhash.h>

#include "base/number.h"
#include "puzzle/effect.h"
#include "puzzle/paths.h"
#include "puzzle/sequence.h"

enum {
    /* Divided by the stickers, these bound the paths, the commutators and the macros. */
    PATH_EFFORT = 500000,
    COMMUTATOR_EFFORT = 30000000,
    MACRO_EFFORT = 4000000,
    PAIRED_MACROS = 150,
    LONGEST_PATH = 64,
    LONGEST_MACRO = PYR_MAX_TURNS / 10,
    CANCELLING = 2 /* a candidate this much too long is still worth cancelling */
};

typedef struct search {
    pyr_macro_book *book;
    const pyr_hooks *hooks;
    size_t degree;
    pyr_paths moves;
    pyr_paths paths; /* with different permutations, shortest first, from the empty one */
    pyr_map seen;
    pyr_text setup;
    pyr_text core;
} search;

static void search_clear(search *self) {
    pyr_paths_clear(&self->moves);
    pyr_paths_clear(&self->paths);
    pyr_map_clear(&self->seen);
    pyr_text_clear(&self->setup);
    pyr_text_clear(&self->core);
}

static uint64_t hash_of(const pyr_point *perm, size_t degree) {
    return XXH3_64bits(perm, degree * sizeof *perm);
}

/* NULL if the book has none. */
static const pyr_book_entry *macro_for(const pyr_macro_book *book, const pyr_point *perm) {
    const uint64_t hash = hash_of(perm, book->problem->stickers);
    const uint64_t place = pyr_map_get(&book->places, &hash);
    const pyr_book_entry *macro = place == 0 ? NULL : pyr_macro_book_at(book, place - 1);
    return macro != NULL && pyr_equal(macro->perm, perm, book->problem->stickers) ? macro : NULL;
}

static void write_conjugate(pyr_text *text, const char *setup, const char *core) {
    pyr_text_printf(text, *setup != '\0' ? "[%s: %s]" : "%s%s", setup, core);
}

static const char *text_at(const pyr_macro_book *book, size_t place) {
    return pyr_text_string(&book->texts) + place;
}

void pyr_book_entry_write(pyr_text *text, const pyr_macro_book *book, const pyr_book_entry *macro) {
    write_conjugate(text, text_at(book, macro->setup), text_at(book, macro->core));
}

/* Whether to write a candidate out. If so, its texts start empty. */
static bool is_promising(search *self, const pyr_point *perm, size_t length) {
    const pyr_macro_book *book = self->book;
    const size_t moved = pyr_pieces_moved(&book->problem->puzzle, perm, book->most_pieces);
    if (moved == 0 || moved > book->most_pieces || length > LONGEST_MACRO)
        return false;
    const pyr_book_entry *known = macro_for(book, perm);
    pyr_text_reset(&self->setup);
    pyr_text_reset(&self->core);
    return known != NULL ? length < known->length + CANCELLING
                         : book->entries.count < MACRO_EFFORT / self->degree;
}

static size_t keep_text(pyr_macro_book *book, const pyr_text *text) {
    const size_t place = book->texts.bytes.count;
    pyr_text_add(&book->texts, pyr_text_string(text), text->bytes.count + 1);
    return place;
}

/* A candidate's length is that of its own text, read as a user's would be. One that passes the
 * notation's limits is dropped. */
static pyr_status offer(search *self, const pyr_point *perm, pyr_error *error) {
    pyr_macro_book *book = self->book;
    PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
    pyr_text_reset(&book->scratch);
    write_conjugate(&book->scratch, pyr_text_string(&self->setup), pyr_text_string(&self->core));
    PYR_TRY(pyr_text_check(&self->setup, error));
    PYR_TRY(pyr_text_check(&self->core, error));
    PYR_TRY(pyr_text_check(&book->scratch, error));
    size_t length = 0;
    const pyr_status status =
        pyr_sequence_expand(&book->turns, &length, pyr_text_string(&book->scratch),
                            &book->problem->puzzle, book->problem->metric, NULL, error);
    pyr_book_entry *macro = (pyr_book_entry *)macro_for(book, perm);
    if (status != PYR_OK || (macro != NULL && macro->length <= length))
        return status == PYR_BAD_INPUT ? PYR_OK : status;
    if (macro == NULL) {
        const uint64_t hash = hash_of(perm, self->degree);
        PYR_TRY(pyr_list_reserve(&book->entries, 1, error));
        PYR_TRY(pyr_map_put(&book->places, &hash, book->entries.count + 1, error));
        macro = pyr_list_at(&book->entries, book->entries.count++);
    }
    macro->length = length;
    macro->setup = keep_text(book, &self->setup);
    macro->core = keep_text(book, &self->core);
    macro->spread = false;
    pyr_copy(macro->perm, perm, self->degree);
    return pyr_text_check(&book->texts, error);
}

static void write_path(pyr_text *text, const search *self, const pyr_paths *paths,
                       const pyr_path *path) {
    pyr_problem_write_path(text, self->book->problem, pyr_path_steps(paths, path), path->length);
}

/* The moves that it takes to undo a path. */
static size_t undoing(const search *self, const pyr_paths *paths, const pyr_path *path) {
    const pyr_problem *problem = self->book->problem;
    size_t length = 0;
    for (size_t i = 0; i < path->length; i++) {
        const pyr_move *move = &problem->moves[pyr_path_steps(paths, path)[i]];
        const uint64_t order = pyr_puzzle_move(&problem->puzzle, move->base)->order;
        length += move->reversible ? 1 : PYR_MIN(order, PYR_MAX_TURNS) - 1;
    }
    return length;
}

static pyr_status add_if_new(search *self, pyr_paths *longer, size_t index, size_t move,
                             pyr_error *error) {
    pyr_point perm[PYR_MAX_POINTS];
    pyr_pull(perm, pyr_paths_at(&self->paths, index)->perm, pyr_paths_at(&self->moves, move)->perm,
             self->degree);
    const uint64_t hash = hash_of(perm, self->degree);
    if (pyr_map_get(&self->seen, &hash) != 0)
        return PYR_OK;
    PYR_TRY(pyr_map_put(&self->seen, &hash, 1, error));
    pyr_paths_reset(longer);
    PYR_TRY(pyr_paths_copy(longer, &self->paths, index, error));
    PYR_TRY(pyr_paths_extend(longer, &self->moves, move, error));
    return pyr_paths_copy(&self->paths, longer, 0, error);
}

static pyr_status list_paths(search *self, pyr_error *error) {
    const size_t moves = self->moves.entries.count;
    PYR_SCOPED(pyr_paths) longer = pyr_paths_of(self->degree);
    PYR_TRY(pyr_paths_begin(&self->paths, NULL, error));
    for (size_t next = 0; next / moves < self->paths.entries.count &&
                          self->paths.entries.count < PATH_EFFORT / self->degree + moves &&
                          pyr_paths_at(&self->paths, next / moves)->length < LONGEST_PATH;
         next++)
        PYR_TRY(add_if_new(self, &longer, next / moves, next % moves, error));
    return PYR_OK;
}

/* Only the divisors of the order give different sets of cycles. */
static pyr_status try_powers(search *self, const pyr_path *path, pyr_error *error) {
    const uint64_t order = pyr_perm_small_order(path->perm, self->degree);
    for (uint64_t left = PYR_MIN(order, self->degree); left > 1; left--) {
        pyr_point power[PYR_MAX_POINTS];
        const uint64_t exponent = order / left;
        if (order % left != 0 || exponent > LONGEST_MACRO || (exponent == 1 && path->length > 1))
            continue;
        pyr_perm_power(power, path->perm, (int64_t)exponent, self->degree);
        if (!is_promising(self, power, exponent * path->length))
            continue;
        pyr_text_put(&self->core, exponent > 1 ? "(" : "");
        write_path(&self->core, self, &self->paths, path);
        if (exponent > 1)
            pyr_text_printf(&self->core, ")%zu", (size_t)exponent);
        PYR_TRY(offer(self, power, error));
    }
    return PYR_OK;
}

static pyr_status try_commutator(search *self, const pyr_path *a, const pyr_path *b,
                                 pyr_error *error) {
    pyr_point perm[PYR_MAX_POINTS];
    for (size_t i = 0; i < self->degree; i++)
        perm[b->perm[a->perm[i]]] = a->perm[b->perm[i]];
    if (!is_promising(self, perm,
                      a->length + b->length + undoing(self, &self->paths, a) +
                          undoing(self, &self->paths, b)))
        return PYR_OK;
    pyr_text_put(&self->core, "[");
    write_path(&self->core, self, &self->paths, a);
    pyr_text_put(&self->core, ", ");
    write_path(&self->core, self, &self->paths, b);
    pyr_text_put(&self->core, "]");
    return offer(self, perm, error);
}

/* The later a path is in the list, the fewer partners it gets. */
static pyr_status try_paths(search *self, pyr_error *error) {
    const size_t count = self->paths.entries.count;
    const size_t share = COMMUTATOR_EFFORT / PYR_MAX(self->degree * pyr_bits_for(count + 1), 1);
    for (size_t a = 1; a < count; a++) {
        const pyr_path *path = pyr_paths_at(&self->paths, a);
        PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
        for (size_t b = 1; b < count && b <= share / a; b++)
            PYR_TRY(try_commutator(self, path, pyr_paths_at(&self->paths, b), error));
    }
    for (size_t a = 1; a < count; a++)
        PYR_TRY(try_powers(self, pyr_paths_at(&self->paths, a), error));
    return PYR_OK;
}

/* Offering may move the entries, so macros go by their numbers. */
static pyr_status try_move(search *self, size_t index, const pyr_path *move, pyr_error *error) {
    const pyr_macro_book *book = self->book;
    const pyr_book_entry *macro = pyr_macro_book_at(book, index);
    pyr_point perm[PYR_MAX_POINTS];
    pyr_perm_conjugate(perm, macro->perm, move->perm, self->degree);
    if (is_promising(self, perm, macro->length + 1 + undoing(self, &self->moves, move))) {
        const char *inner = text_at(book, macro->setup);
        write_path(&self->setup, self, &self->moves, move);
        pyr_text_printf(&self->setup, "%s%s",
                        *inner == '\0' || book->problem->puzzle.letters ? "" : " ", inner);
        pyr_text_put(&self->core, text_at(book, macro->core));
        PYR_TRY(offer(self, perm, error));
    }
    macro = pyr_macro_book_at(book, index);
    pyr_pull(perm, macro->perm, move->perm, self->degree);
    if (!is_promising(self, perm, macro->length + 1))
        return PYR_OK;
    pyr_book_entry_write(&self->core, book, macro);
    pyr_text_put(&self->core, " ");
    write_path(&self->core, self, &self->moves, move);
    return offer(self, perm, error);
}

static pyr_status try_product(search *self, size_t first, size_t second, pyr_error *error) {
    const pyr_book_entry *a = pyr_macro_book_at(self->book, first);
    const pyr_book_entry *b = pyr_macro_book_at(self->book, second);
    pyr_point perm[PYR_MAX_POINTS];
    pyr_pull(perm, a->perm, b->perm, self->degree);
    if (!is_promising(self, perm, a->length + b->length))
        return PYR_OK;
    pyr_book_entry_write(&self->core, self->book, a);
    pyr_text_put(&self->core, " ");
    pyr_book_entry_write(&self->core, self->book, b);
    return offer(self, perm, error);
}

static pyr_status spread(search *self, pyr_error *error) {
    const pyr_list *entries = &self->book->entries;
    size_t first[PAIRED_MACROS];
    size_t done = 0;
    for (size_t length = 0, next = 0; length != SIZE_MAX; length = next) {
        next = SIZE_MAX;
        for (size_t index = 0; index < entries->count; index++) {
            pyr_book_entry *macro = pyr_list_at(entries, index);
            if (macro->spread || macro->length > length)
                continue;
            macro->spread = true;
            PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
            for (size_t move = 0; move < self->moves.entries.count; move++)
                PYR_TRY(try_move(self, index, pyr_paths_at(&self->moves, move), error));
            for (size_t other = 0; other < done && done < PAIRED_MACROS; other++)
                PYR_TRY(try_product(self, index, first[other], error));
            if (done < PAIRED_MACROS)
                first[done++] = index;
        }
        /* Long macros differ in length by a lot, and taking them one length at a time would crawl.
         */
        for (size_t index = 0; index < entries->count; index++)
            if (!pyr_macro_book_at(self->book, index)->spread)
                next = PYR_MIN(next, pyr_macro_book_at(self->book, index)->length * 17 / 16);
    }
    return PYR_OK;
}

pyr_status pyr_macro_book_fill(pyr_macro_book *book, const pyr_problem *problem, size_t most_pieces,
                               const pyr_hooks *hooks, pyr_error *error) {
    const size_t degree = problem->stickers;
    const size_t bytes = sizeof(pyr_book_entry) + pyr_divide_up(degree, 4) * 4 * sizeof(pyr_point);
    *book = (pyr_macro_book){.problem = problem,
                             .most_pieces = most_pieces,
                             .entries = pyr_list_of(bytes),
                             .places = pyr_map_of(1),
                             .turns = pyr_list_of(sizeof(pyr_turn))};
    PYR_SCOPED(search) self = {.book = book,
                               .hooks = hooks,
                               .degree = degree,
                               .moves = pyr_paths_of(degree),
                               .paths = pyr_paths_of(degree),
                               .seen = pyr_map_of(1)};
    PYR_TRY(pyr_paths_add_moves(&self.moves, problem, error));
    PYR_TRY(list_paths(&self, error));
    PYR_TRY(try_paths(&self, error));
    return spread(&self, error);
}

void pyr_macro_book_clear(pyr_macro_book *book) {
    pyr_list_clear(&book->entries);
    pyr_map_clear(&book->places);
    pyr_text_clear(&book->texts);
    pyr_text_clear(&book->scratch);
    pyr_list_clear(&book->turns);
}
