#include "puzzle/piece_text.h"

#include "base/number.h"
#include "puzzle/pieces.h"
#include "puzzle/restate.h"

/* The period that a piece of a new goal has if its text gives none. */
static size_t implied_period(const pyr_puzzle *puzzle, const pyr_set *set, size_t label,
                             bool has_twist) {
    const pyr_puzzle *original = puzzle->original;
    const pyr_facet *there = &original->facets[original->solved[puzzle->kept[*set->stickers]]];
    const size_t period = pyr_period_of(original, there->set, (uint16_t)label);
    return period == 0 || (period == 1 && has_twist) ? set->sides : period;
}

static void write_twists(pyr_text *text, const pyr_puzzle *puzzle, const pyr_set *set,
                         const pyr_slot *slots, bool is_goal) {
    pyr_text_put(text, " /");
    for (const pyr_slot *slot = slots; slot < slots + set->pieces; slot++) {
        if (slot->period == 1) {
            pyr_text_put(text, " ?");
            continue;
        }
        pyr_text_number(text, " ", slot->twist);
        if (is_goal && slot->period != implied_period(puzzle, set, slot->piece, true))
            pyr_text_number(text, "%", slot->period);
    }
}

static void write_sets(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring,
                       bool is_goal) {
    pyr_slot all[PYR_MAX_POINTS];
    PYR_ZERO(all, puzzle->stickers);
    pyr_slots_of_colouring(all, puzzle, colouring);
    for (size_t index = 0; index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        const pyr_slot *slots = all + set->first_piece;
        if (puzzle->sets.count > 1)
            pyr_text_printf(text, "%s%s ", index > 0 ? "; " : "", set->name);
        for (size_t piece = 0; piece < set->pieces; piece++)
            pyr_text_number(text, piece > 0 ? " " : "",
                            (size_t)(slots[piece].piece - puzzle->from_zero));
        if (set->sides > 1)
            write_twists(text, puzzle, set, slots, is_goal);
    }
}

void pyr_pieces_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring) {
    write_sets(text, puzzle, colouring, false);
}

void pyr_pieces_write_goal(pyr_text *text, const pyr_puzzle *puzzle) {
    write_sets(text, puzzle, puzzle->solved, true);
}

typedef struct reader {
    const pyr_puzzle *puzzle;
    pyr_cursor *cursor;
    bool is_goal; /* otherwise every period is left as 0 */
    pyr_error *error;
} reader;

static pyr_status read_labels(pyr_slot *slots, const reader *self, const pyr_set *set) {
    pyr_cursor *cursor = self->cursor;
    for (size_t piece = 0; piece < set->pieces; piece++) {
        cursor->at += strspn(cursor->at, " \n,");
        const char *place = cursor->at;
        const uint64_t number = pyr_scan_digits(&cursor->at);
        const size_t label = number + self->puzzle->from_zero;
        if (cursor->at == place || number >= UINT16_MAX ||
            (self->is_goal && (label < 1 || label > PYR_MAX_POINTS)))
            return PYR_REJECT(cursor, place, self->error,
                              "expected %zu pieces of %s, but number %zu is not one", set->pieces,
                              set->name, piece + 1);
        slots[piece] = (pyr_slot){.piece = (uint16_t)label};
        if (self->is_goal)
            slots[piece].period = (uint16_t)implied_period(self->puzzle, set, label, false);
    }
    return PYR_OK;
}

/* False if it is not a twist. */
static bool read_twist(pyr_slot *slot, const reader *self, const pyr_set *set) {
    const char **at = &self->cursor->at;
    if (**at == '?') {
        ++*at;
        slot->period = self->is_goal ? 1 : 0;
        return true;
    }
    if (!pyr_is_digit(**at))
        return false;
    const uint64_t twist = pyr_scan_digits(at);
    slot->twist = (uint16_t)twist;
    if (!self->is_goal)
        return twist < set->sides;
    uint64_t period = implied_period(self->puzzle, set, slot->piece, true);
    if (**at == '%') {
        ++*at;
        period = pyr_scan_digits(at);
    }
    slot->period = (uint16_t)period;
    return twist < set->sides && period > 0 && set->sides % period == 0;
}

static pyr_status read_twists(pyr_slot *slots, const reader *self, const pyr_set *set) {
    pyr_cursor *cursor = self->cursor;
    for (size_t piece = 0; piece < set->pieces; piece++) {
        cursor->at += strspn(cursor->at, " \n,");
        const char *place = cursor->at;
        if (!read_twist(&slots[piece], self, set))
            return PYR_REJECT(cursor, place, self->error,
                              "expected %zu twists of %s, but number %zu is not one", set->pieces,
                              set->name, piece + 1);
    }
    return PYR_OK;
}

/* Steps over so many numbers or question marks, if they are there. */
static void skip_row(pyr_cursor *cursor, size_t count) {
    for (size_t i = 0; i < count; i++) {
        cursor->at += strspn(cursor->at, " \n,");
        cursor->at += strspn(cursor->at, "0123456789?%");
    }
}

static void skip_omitted_sets(const reader *self) {
    pyr_cursor *cursor = self->cursor;
    for (;;) {
        const char *name = cursor->at + strspn(cursor->at, " \n;");
        const pyr_set *set = pyr_omitted_set_at(self->puzzle, name);
        if (set == NULL)
            return;
        cursor->at = name + strlen(set->name);
        skip_row(cursor, set->pieces);
        if (pyr_cursor_peek(cursor) == '/') {
            cursor->at++;
            skip_row(cursor, set->pieces);
        }
    }
}

static pyr_status read_sets(pyr_slot *all, const reader *self) {
    pyr_cursor *cursor = self->cursor;
    for (size_t index = 0; index < self->puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(self->puzzle, index);
        skip_omitted_sets(self);
        cursor->at += strspn(cursor->at, " \n;");
        if (strncmp(cursor->at, set->name, strlen(set->name)) == 0)
            cursor->at += strlen(set->name);
        PYR_TRY(read_labels(all + set->first_piece, self, set));
        if (pyr_cursor_peek(cursor) == '/') {
            cursor->at++;
            PYR_TRY(read_twists(all + set->first_piece, self, set));
        }
    }
    skip_omitted_sets(self);
    return PYR_OK;
}

pyr_status pyr_pieces_read(pyr_colour *colouring, pyr_cursor *cursor, const pyr_puzzle *puzzle,
                           pyr_error *error) {
    pyr_slot all[PYR_MAX_POINTS];
    const char *place = cursor->at;
    PYR_TRY(read_sets(all, &(reader){.puzzle = puzzle, .cursor = cursor, .error = error}));
    return pyr_cursor_locate(cursor, place, pyr_slots_to_colouring(colouring, puzzle, all, error),
                             error);
}

pyr_status pyr_pieces_read_goal(pyr_puzzle *puzzle, pyr_cursor *cursor, pyr_error *error) {
    pyr_slot all[PYR_MAX_POINTS];
    const char *place = cursor->at;
    PYR_TRY(read_sets(
        all, &(reader){.puzzle = puzzle, .cursor = cursor, .is_goal = true, .error = error}));
    return pyr_cursor_locate(cursor, place, pyr_pieces_set_goal(puzzle, all, error), error);
}
