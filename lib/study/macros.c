#include "study/macros.h"

#include <stdlib.h>
#include <strings.h>
#include <xxhash.h>

#include "algebra/notation.h"
#include "api/handle.h"
#include "puzzle/colouring.h"
#include "puzzle/effect.h"
#include "puzzle/sequence.h"
#include "study/macro_book.h"

static const double PATHS_FOR_SHORTEST = 1e12;

enum {
    USUAL_PIECES = 4
};

pyr_macro_writer pyr_macro_writer_of(pyr_handle *handle, size_t max_depth) {
    return (pyr_macro_writer){.handle = handle,
                              .problem = handle->problem,
                              .max_depth = max_depth,
                              .turns = pyr_list_of(sizeof(pyr_turn))};
}

void pyr_macro_writer_clear(pyr_macro_writer *writer) {
    pyr_close(writer->labelled);
    pyr_list_clear(&writer->turns);
    pyr_pool_clear(&writer->pool);
}

pyr_status pyr_describe_macro(pyr_macro *macro, pyr_macro_writer *writer, const char *brackets,
                              pyr_error *error) {
    const pyr_puzzle *puzzle = &writer->problem->puzzle;
    const pyr_hooks *hooks = &writer->handle->resources.hooks;
    pyr_pool *pool = &writer->pool;
    pyr_point *perm = writer->perm;
    PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
    PYR_TRY(pyr_pool_copy(&macro->brackets, pool, brackets, error));
    PYR_TRY(pyr_sequence_expand(&writer->turns, &macro->length, brackets, puzzle,
                                writer->problem->metric, hooks, error));
    pyr_perm_identity(perm, puzzle->stickers);
    PYR_TRY(pyr_sequence_apply(perm, puzzle, &writer->turns, hooks, error));

    pyr_text text = {0};
    pyr_sequence_write(&text, puzzle, &writer->turns, writer->problem->metric);
    PYR_TRY(pyr_text_keep(&macro->sequence, pool, &text, error));
    pyr_effect_write(&text, puzzle, perm);
    PYR_TRY(pyr_text_keep(&macro->effect, pool, &text, error));
    PYR_TRY(pyr_keep_cycles(&macro->cycles, pool, perm, puzzle->stickers, error));
    macro->pieces = pyr_pieces_moved(puzzle, perm, SIZE_MAX);
    macro->is_odd = pyr_perm_is_odd(perm, puzzle->stickers);

    pyr_colour state[PYR_MAX_POINTS];
    pyr_pull(state, puzzle->solved, perm, puzzle->stickers);
    PYR_TRY(pyr_keep_colouring(&macro->state, pool, puzzle, state, error));

    PYR_INTEGER(order);
    pyr_perm_order(order, perm, puzzle->stickers);
    return pyr_keep_integer(&macro->order, pool, order, error);
}

pyr_status pyr_seek_shortest(pyr_shortest *shortest, pyr_macro_writer *writer, pyr_handle *handle,
                             const pyr_colour *position, pyr_error *error) {
    pyr_query query = {.max_depth = writer->max_depth};
    pyr_solution solution;
    if (query.max_depth == PYR_ANY_DEPTH)
        PYR_TRY(pyr_handle_quick_depth(&query.max_depth, handle, PATHS_FOR_SHORTEST, error));
    const pyr_status status =
        pyr_handle_solve_colouring(&solution, handle, position, &query, error);
    *shortest = (pyr_shortest){.length = solution.length};
    if (status == PYR_TOO_DEEP || status == PYR_LIMIT)
        return PYR_OK;
    PYR_TRY(status);
    return pyr_pool_copy(&shortest->moves, &writer->pool, solution.moves, error);
}

pyr_status pyr_shorten_macro(pyr_shortest *shortest, pyr_macro_writer *writer, pyr_error *error) {
    pyr_point undone[PYR_MAX_POINTS];
    if (writer->labelled == NULL) {
        pyr_problem *problem = NULL;
        PYR_TRY(pyr_problem_label(&problem, writer->problem, error));
        PYR_TRY(pyr_handle_adopt(&writer->labelled, problem, &writer->handle->resources, error));
    }
    pyr_perm_invert(undone, writer->perm, writer->problem->stickers);
    return pyr_seek_shortest(shortest, writer, writer->labelled, undone, error);
}

pyr_status pyr_handle_macro(pyr_macro **macro, pyr_handle *handle, const char *sequence,
                            size_t max_depth, pyr_error *error) {
    PYR_SCOPED(pyr_macro_writer) writer = pyr_macro_writer_of(handle, max_depth);
    pyr_macro made = {0};
    bool is_turned = false;
    error = PYR_OR_IGNORED(error);
    *macro = NULL;
    PYR_TRY(pyr_describe_macro(&made, &writer, sequence, error));
    PYR_TRY(pyr_sequence_ends_turned(&is_turned, sequence, &handle->problem->puzzle, error));
    if (is_turned)
        pyr_hooks_notice(&handle->resources.hooks,
                         "the sequence leaves the cube held in another way; what follows is of its "
                         "face turns, as seen from the centres");
    PYR_TRY(pyr_shorten_macro(&made.shortest, &writer, error));
    return pyr_hand_over(macro, &made, sizeof made, &writer.pool, error);
}

/* ---- Choosing from the book ---- */

typedef struct finder {
    pyr_macro_writer *writer;
    const pyr_macro_filter *filter;
    bool kept[PYR_MAX_POINTS];
    pyr_point target[PYR_MAX_POINTS];
    pyr_macro_book book;
    pyr_list order; /* of pointers to its entries */
    pyr_list symmetries;
    pyr_map classes; /* of effects, under those */
    pyr_list found;  /* of pyr_macro */
    pyr_text text;
} finder;

static void finder_clear(finder *self) {
    pyr_macro_book_clear(&self->book);
    pyr_list_clear(&self->order);
    pyr_list_clear(&self->symmetries);
    pyr_map_clear(&self->classes);
    pyr_list_clear(&self->found);
    pyr_text_clear(&self->text);
}

/* The name of a set, in either number. */
static bool keep_set(finder *self, const char *name, size_t length) {
    const pyr_puzzle *puzzle = &self->writer->problem->puzzle;
    for (size_t index = 0; index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        const size_t own = strlen(set->name);
        const bool fits = length == own || (length == own + 1 && name[own] == 's');
        if (!fits || strncasecmp(name, set->name, own) != 0)
            continue;
        for (size_t i = 0; i < set->pieces * set->sides; i++)
            self->kept[set->stickers[i]] = true;
        return true;
    }
    return false;
}

static pyr_status read_kept(finder *self, pyr_error *error) {
    const size_t stickers = self->writer->problem->stickers;
    for (const char *at = self->filter->keep; at != NULL && *(at += strspn(at, ", ")) != '\0';) {
        const size_t length = strcspn(at, ", ");
        const char *end = at;
        const uint64_t sticker = pyr_scan_digits(&end);
        if (end == at + length && sticker >= 1 && sticker <= stickers)
            self->kept[sticker - 1] = true;
        else if (!keep_set(self, at, length))
            return PYR_FAIL(
                error, PYR_BAD_INPUT,
                "--keep: '%.*s' is neither a position from 1 to %zu nor a kind of piece",
                (int)PYR_MIN(length, 40), at, stickers);
        at += length;
    }
    return PYR_OK;
}

/* Where no two stickers look alike, a position says what the permutation is. */
static pyr_status read_target(finder *self, pyr_error *error) {
    const pyr_problem *problem = self->writer->problem;
    const pyr_puzzle *puzzle = &problem->puzzle;
    pyr_colour state[PYR_MAX_POINTS];
    pyr_point home[PYR_MAX_POINTS];

    if (puzzle->colours == puzzle->stickers &&
        pyr_colouring_parse(state, self->filter->target, puzzle, error) == PYR_OK) {
        pyr_perm_invert(home, puzzle->solved, puzzle->stickers);
        pyr_pull(self->target, home, state, puzzle->stickers);
    } else {
        const pyr_status status =
            pyr_perm_parse(self->target, self->filter->target, puzzle->stickers, error);
        PYR_TRY(pyr_blame(status, error, "--target"));
    }
    pyr_analysis *analysis = &self->writer->handle->analysis;
    PYR_TRY(pyr_analyse_group(analysis, error));
    if (analysis->counted && !pyr_chain_contains(&analysis->orbit.chain, self->target))
        return PYR_FAIL(error, PYR_UNSOLVABLE, "no sequence of moves has that effect");
    return PYR_OK;
}

/* Blanks count as hyphens, and a plural as its singular. */
static bool names_effect(const char *given, const char *effect) {
    for (; *effect != '\0' && (*given == *effect || (*given == ' ' && *effect == '-')); effect++)
        given++;
    return *effect == '\0' && (strcmp(given, "") == 0 || strcmp(given, "s") == 0);
}

static bool passes(finder *self, const pyr_book_entry *entry) {
    const pyr_puzzle *puzzle = &self->writer->problem->puzzle;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        if ((self->kept[sticker] && entry->perm[sticker] != sticker) ||
            (self->filter->target != NULL && entry->perm[sticker] != self->target[sticker]))
            return false;
    if (self->filter->effect == NULL)
        return true;
    pyr_text_reset(&self->text);
    pyr_effect_write(&self->text, puzzle, entry->perm);
    return names_effect(self->filter->effect, pyr_text_string(&self->text));
}

static int by_length(const void *a, const void *b) {
    const pyr_book_entry *one = *(const pyr_book_entry *const *)a;
    const pyr_book_entry *other = *(const pyr_book_entry *const *)b;
    if (one->length != other->length)
        return one->length < other->length ? -1 : 1;
    return (one > other) - (one < other);
}

/* Replays the entry and adds it, unless a symmetry carries an earlier one to it. */
static pyr_status add_if_new(finder *self, const pyr_book_entry *entry, pyr_error *error) {
    const size_t stickers = self->writer->problem->stickers;
    pyr_point least[PYR_MAX_POINTS];
    pyr_macro macro = {0};
    pyr_effect_canonical(least, entry->perm, &self->symmetries, stickers);
    const uint64_t hash = XXH3_64bits(least, stickers * sizeof *least);
    if (pyr_map_get(&self->classes, &hash) != 0)
        return PYR_OK;
    PYR_TRY(pyr_map_put(&self->classes, &hash, 1, error));

    pyr_text_reset(&self->text);
    pyr_book_entry_write(&self->text, &self->book, entry);
    PYR_TRY(pyr_text_check(&self->text, error));
    PYR_TRY(pyr_describe_macro(&macro, self->writer, pyr_text_string(&self->text), error));
    if (!pyr_equal(self->writer->perm, entry->perm, stickers))
        return PYR_FAIL(error, PYR_INTERNAL, "%s fails when replayed", macro.brackets);
    return pyr_list_append(&self->found, &macro, 1, error);
}

static pyr_status find_macros(pyr_macros *macros, finder *self, pyr_error *error) {
    const pyr_macro_filter *filter = self->filter;
    const pyr_problem *problem = self->writer->problem;
    size_t pieces = filter->pieces != 0 ? filter->pieces : USUAL_PIECES;
    PYR_TRY(read_kept(self, error));
    if (filter->target != NULL) {
        PYR_TRY(read_target(self, error));
        pieces = PYR_MAX(pieces, pyr_pieces_moved(&problem->puzzle, self->target, SIZE_MAX));
    }
    PYR_TRY(pyr_macro_book_fill(&self->book, problem, pieces,
                                &self->writer->handle->resources.hooks, error));
    for (size_t i = 0; i < self->book.entries.count; i++) {
        const pyr_book_entry *entry = pyr_macro_book_at(&self->book, i);
        if (passes(self, entry))
            PYR_TRY(pyr_list_append(&self->order, &entry, 1, error));
    }
    PYR_TRY(pyr_text_check(&self->text, error));
    if (self->order.count == 0)
        return PYR_FAIL(error, PYR_GAVE_UP,
                        "the search found no such macro that moves at most %zu pieces", pieces);

    qsort(self->order.items, self->order.count, self->order.size, by_length);
    PYR_TRY(pyr_problem_symmetries(&self->symmetries, problem, error));
    for (size_t i = 0;
         i < self->order.count && (filter->limit == 0 || self->found.count < filter->limit); i++)
        PYR_TRY(add_if_new(self, *(const pyr_book_entry **)pyr_list_at(&self->order, i), error));
    PYR_KEEP(macros->items, &self->writer->pool, &self->found, error);
    macros->count = self->found.count;
    return PYR_OK;
}

pyr_status pyr_handle_find_macros(pyr_macros **macros, pyr_handle *handle,
                                  const pyr_macro_filter *filter, pyr_error *error) {
    PYR_SCOPED(pyr_macro_writer) writer = pyr_macro_writer_of(handle, 0);
    PYR_SCOPED(finder) self = {.writer = &writer,
                               .filter = filter,
                               .order = pyr_list_of(sizeof(pyr_book_entry *)),
                               .classes = pyr_map_of(1),
                               .found = pyr_list_of(sizeof(pyr_macro))};
    pyr_macros made = {0};
    error = PYR_OR_IGNORED(error);
    *macros = NULL;
    PYR_TRY(find_macros(&made, &self, error));
    return pyr_hand_over(macros, &made, sizeof made, &writer.pool, error);
}
