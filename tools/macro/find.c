#include <stdlib.h>
#include <strings.h>
#include <xxhash.h>

#include "base/number.h"
#include "common/output.h"
#include "macro/context.h"
#include "macro/macro.h"
#include "perm/notation.h"
#include "puzzle/colouring.h"
#include "puzzle/effect.h"
#include "store/findings.h"

enum {
    USUAL_PIECES = 4
};

typedef struct finder {
    macro_context *context;
    bool kept[PYR_MAX_POINTS];
    pyr_point target[PYR_MAX_POINTS];

    pyr_macros book;
    pyr_list order; /* of pointers to macros */
    pyr_map classes;
    pyr_list rows; /* of pyr_found_macro */
    size_t printed;
    pyr_pool pool;
} finder;

/* The name of a set, in either number. */
static bool keep_set(finder *self, const char *name, size_t length) {
    const pyr_puzzle *puzzle = &self->context->problem->puzzle;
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
    const size_t stickers = self->context->problem->stickers;
    for (const char *at = self->context->keep; at != NULL && *(at += strspn(at, ", ")) != '\0';) {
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
    const pyr_problem *problem = self->context->problem;
    const pyr_puzzle *puzzle = &problem->puzzle;
    pyr_colour state[PYR_MAX_POINTS];
    pyr_point home[PYR_MAX_POINTS];

    if (puzzle->colours == puzzle->stickers &&
        pyr_colouring_parse(state, self->context->target, puzzle, error) == PYR_OK) {
        pyr_perm_invert(home, puzzle->solved, puzzle->stickers);
        pyr_pull(self->target, home, state, puzzle->stickers);
    } else if (pyr_perm_parse(self->target, self->context->target, puzzle->stickers, error) !=
               PYR_OK) {
        pyr_error_wrap(error, "--target");
        return PYR_BAD_INPUT;
    }
    pyr_analysis *analysis = &self->context->handle->analysis;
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

static bool passes(const finder *self, const pyr_macro *macro) {
    macro_context *context = self->context;
    for (size_t sticker = 0; sticker < context->problem->stickers; sticker++)
        if ((self->kept[sticker] && macro->perm[sticker] != sticker) ||
            (context->target != NULL && macro->perm[sticker] != self->target[sticker]))
            return false;
    return context->effect == NULL ||
           names_effect(context->effect, spell_effect(context, macro->perm));
}

static int by_length(const void *a, const void *b) {
    const pyr_macro *one = *(const pyr_macro *const *)a;
    const pyr_macro *other = *(const pyr_macro *const *)b;
    if (one->length != other->length)
        return one->length < other->length ? -1 : 1;
    return (one > other) - (one < other);
}

/* Replays a macro, and writes all that is said of it. */
static pyr_status describe(pyr_found_macro *row, finder *self, const pyr_macro *macro,
                           pyr_error *error) {
    macro_context *context = self->context;
    const pyr_puzzle *puzzle = &context->problem->puzzle;
    pyr_text brackets = {0};
    *row = (pyr_found_macro){.length = macro->length,
                             .pieces = pyr_pieces_moved(puzzle, macro->perm, SIZE_MAX)};
    pyr_macro_write(&brackets, &self->book, macro);
    PYR_TRY(pyr_text_keep(&row->brackets, &self->pool, &brackets, error));
    PYR_TRY(play(context, row->brackets, error));
    if (!pyr_equal(context->last.perm, macro->perm, puzzle->stickers))
        return PYR_FAIL(error, PYR_INTERNAL, "%s fails when replayed", row->brackets);
    PYR_TRY(pyr_pool_copy(&row->cycles, &self->pool, spell_cycles(context, macro->perm), error));
    PYR_TRY(pyr_pool_copy(&row->effect, &self->pool, spell_effect(context, macro->perm), error));
    PYR_TRY(pyr_pool_copy(&row->sequence, &self->pool, spell_moves(context), error));
    return pyr_text_check(&context->note, error);
}

static pyr_status print_macro(finder *self, const pyr_macro *macro, pyr_error *error) {
    macro_context *context = self->context;
    const pyr_puzzle *puzzle = &context->problem->puzzle;
    pyr_found_macro row;
    PYR_TRY(describe(&row, self, macro, error));
    PYR_TRY(pyr_list_append(&self->rows, &row, 1, error));
    if (!context->arguments.json) {
        pyr_text_printf(&context->out, "%5zu  %-14s %-24s %s\n", row.length, row.effect, row.cycles,
                        row.brackets);
        return PYR_OK;
    }
    pyr_colour state[PYR_MAX_POINTS];
    json_t *object = json_object();
    pyr_pull(state, puzzle->solved, macro->perm, puzzle->stickers);
    pyr_json_set(&object, "macro", pyr_json_string(row.brackets));
    pyr_json_set(&object, "sequence", pyr_json_string(row.sequence));
    pyr_json_set(&object, "length", pyr_json_number(row.length));
    pyr_json_set(&object, "effect", pyr_json_string(row.effect));
    pyr_json_set(&object, "pieces", pyr_json_number(row.pieces));
    pyr_json_set(&object, "cycles", pyr_json_string(row.cycles));
    pyr_json_set(&object, "state", pyr_json_string(spell_state(context, state)));
    return cli_emit_item(&self->printed, object, error);
}

static pyr_status print_classes(finder *self, pyr_error *error) {
    macro_context *context = self->context;
    const size_t stickers = context->problem->stickers;
    qsort(self->order.items, self->order.count, self->order.size, by_length);
    if (!context->arguments.json)
        pyr_text_put(&context->out, "moves  effect         cycles                   macro\n");
    for (size_t i = 0; i < self->order.count && self->classes.count < context->limit; i++) {
        const pyr_macro *macro = *(const pyr_macro **)pyr_list_at(&self->order, i);
        pyr_point least[PYR_MAX_POINTS];
        pyr_effect_canonical(least, macro->perm, &context->symmetries, stickers);
        const uint64_t hash = XXH3_64bits(least, stickers * sizeof *least);
        if (pyr_map_get(&self->classes, &hash) != 0)
            continue;
        PYR_TRY(pyr_map_put(&self->classes, &hash, 1, error));
        PYR_TRY(print_macro(self, macro, error));
    }
    if (context->arguments.json)
        PYR_TRY(cli_end_items(self->printed, error));
    cli_note(context->arguments.quiet || self->classes.count < context->limit,
             "stopped at --limit %zu", self->classes.count);
    return cli_emit(&context->out, error);
}

static pyr_status search_and_store(finder *self, pyr_error *error) {
    macro_context *context = self->context;
    size_t pieces = context->pieces != 0 ? context->pieces : USUAL_PIECES;
    PYR_TRY(read_kept(self, error));
    if (context->target != NULL) {
        PYR_TRY(read_target(self, error));
        pieces =
            PYR_MAX(pieces, pyr_pieces_moved(&context->problem->puzzle, self->target, SIZE_MAX));
    }
    pyr_handle *handle = context->handle;
    PYR_TRY(
        pyr_macros_find(&self->book, context->problem, pieces, &handle->resources.hooks, error));
    for (size_t i = 0; i < self->book.entries.count; i++) {
        const pyr_macro *macro = pyr_macros_at(&self->book, i);
        if (passes(self, macro))
            PYR_TRY(pyr_list_append(&self->order, &macro, 1, error));
    }
    if (self->order.count == 0)
        return PYR_FAIL(error, PYR_GAVE_UP,
                        "the search found no such macro that moves at most %zu pieces", pieces);
    PYR_TRY(print_classes(self, error));
    PYR_TRY(cli_flush(error));
    PYR_TRY(pyr_handle_open_store(handle, PYR_CREATE, error));
    return pyr_store_macros(handle->store, &handle->description, self->rows.items, self->rows.count,
                            error);
}

pyr_status find(macro_context *self, pyr_error *error) {
    finder search = {.context = self,
                     .order = pyr_list_of(sizeof(pyr_macro *)),
                     .classes = pyr_map_of(1),
                     .rows = pyr_list_of(sizeof(pyr_found_macro))};
    const pyr_status status = search_and_store(&search, error);
    pyr_list_clear(&search.rows);
    pyr_map_clear(&search.classes);
    pyr_list_clear(&search.order);
    pyr_macros_clear(&search.book);
    pyr_pool_clear(&search.pool);
    return status;
}
