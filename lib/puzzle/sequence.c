#include "puzzle/sequence.h"

#include <ctype.h>

#include "base/input.h"
#include "base/number.h"

typedef struct parser {
    const pyr_puzzle *puzzle;
    pyr_list *turns;
    pyr_cursor cursor;
    pyr_error *error;
} parser;

/* Adds the column to the message that has been set. */
static pyr_status fault_at(const parser *self, const char *place) {
    size_t column = 1;
    for (const char *at = self->cursor.start; at < place; at++)
        if ((*at & 0xc0) != 0x80) /* not the tail of a UTF-8 character */
            column++;
    pyr_error_wrap(self->error, "column %zu", column);
    return PYR_BAD_INPUT;
}

#define REJECT(self, place, ...) (pyr_error_set((self)->error, __VA_ARGS__), fault_at(self, place))

static pyr_status make_room(parser *self, uint64_t times, size_t count, const char *place) {
    if (count > 0 && times > (PYR_MAX_TURNS - self->turns->count) / count)
        return REJECT(self, place, "the sequence expands to more than %d moves", PYR_MAX_TURNS);
    return pyr_list_reserve(self->turns, times * count, self->error);
}

static pyr_status append_copies(parser *self, pyr_turn turn, uint64_t times, const char *place) {
    PYR_TRY(make_room(self, times, 1, place));
    for (; times > 0; times--)
        *(pyr_turn *)pyr_list_at(self->turns, self->turns->count++) = turn;
    return PYR_OK;
}

/* Appends the inverse of the turns from `first` up to `end`. */
static pyr_status append_inverse(parser *self, size_t first, size_t end, const char *place) {
    while (end > first) {
        const pyr_turn *turns = self->turns->items;
        const pyr_turn turn = turns[--end];
        const pyr_base_move *move = pyr_puzzle_move(self->puzzle, turn.base);
        const bool one_way = move->role == PYR_ONE_WAY;
        uint64_t run = 1;
        for (; one_way && end > first && turns[end - 1].base == turn.base; end--)
            run++;
        if (one_way && move->order > PYR_MAX_TURNS)
            return REJECT(self, place, "%s is one-way, and undoing it takes more than %d moves",
                          move->name, PYR_MAX_TURNS);
        if (one_way)
            PYR_TRY(
                append_copies(self, turn, (move->order - run % move->order) % move->order, place));
        else
            PYR_TRY(
                append_copies(self, (pyr_turn){.base = turn.base, .power = -turn.power}, 1, place));
    }
    return PYR_OK;
}

static pyr_status invert_from(parser *self, size_t first, const char *place) {
    const size_t end = self->turns->count;
    PYR_TRY(append_inverse(self, first, end, place));
    const size_t count = self->turns->count - end;
    if (count > 0)
        memmove(pyr_list_at(self->turns, first), pyr_list_at(self->turns, end),
                count * sizeof(pyr_turn));
    self->turns->count = first + count;
    return PYR_OK;
}

static pyr_status repeat_from(parser *self, size_t first, uint64_t times, const char *place) {
    const size_t count = self->turns->count - first;
    self->turns->count = first;
    PYR_TRY(make_room(self, times, count, place));
    pyr_turn *turns = pyr_list_at(self->turns, first);
    for (size_t i = count; i < times * count; i++)
        turns[i] = turns[i - count];
    self->turns->count += times * count;
    return PYR_OK;
}

/* Takes the longest name that matches. */
static pyr_status read_move(parser *self) {
    const char *place = self->cursor.at;
    pyr_turn turn = {0};
    size_t longest = 0;
    for (size_t base = 0; base < self->puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(self->puzzle, base);
        const size_t length = strlen(move->name);
        const bool plain = strncmp(place, move->name, length) == 0;
        const bool capital =
            length == 1 && self->puzzle->letters && *place == toupper((unsigned char)*move->name);
        if (length > longest && (plain || capital)) {
            turn = (pyr_turn){.base = (uint16_t)base, .power = plain ? 1 : -1};
            longest = length;
        }
    }
    if (longest == 0)
        return REJECT(self, place, "%s is not a move", pyr_byte_label(*place).text);
    self->cursor.at += longest;
    return append_copies(self, turn, 1, place);
}

static pyr_status read_items(parser *self, size_t nesting);

static pyr_status expect(parser *self, const char *marks, const char *what, const char *opening) {
    const char next = pyr_cursor_peek(&self->cursor);
    if (next == '\0')
        return REJECT(self, opening, "'%c' is not closed", *opening);
    if (strchr(marks, next) == NULL)
        return REJECT(self, self->cursor.at, "expected %s, not '%c'", what, next);
    self->cursor.at++;
    return PYR_OK;
}

static pyr_status read_bracket(parser *self, size_t nesting) {
    const char *opening = self->cursor.at++;
    if (nesting == PYR_MAX_NESTING)
        return REJECT(self, opening, "brackets nest more than %d deep", PYR_MAX_NESTING);
    const size_t first = self->turns->count;
    PYR_TRY(read_items(self, nesting + 1));
    if (*opening == '(')
        return expect(self, ")", "')'", opening);
    const size_t middle = self->turns->count;
    PYR_TRY(expect(self, ",:", "',' or ':'", opening));
    const bool commutator = self->cursor.at[-1] == ',';
    PYR_TRY(read_items(self, nesting + 1));
    const size_t end = self->turns->count;
    PYR_TRY(expect(self, "]", "']'", opening));
    PYR_TRY(append_inverse(self, first, middle, opening));
    return commutator ? append_inverse(self, middle, end, opening) : PYR_OK;
}

/* The length of the apostrophe at `at`: plain, typographic or a prime. 0 if there is none. */
static size_t apostrophe_at(const char *at) {
    if (*at == '\'')
        return 1;
    return strncmp(at, "\xe2\x80\x99", 3) == 0 || strncmp(at, "\xe2\x80\xb2", 3) == 0 ? 3 : 0;
}

static pyr_status read_suffixes(parser *self, size_t first) {
    for (;;) {
        const char *place = self->cursor.at;
        if (pyr_is_digit(*place)) {
            PYR_TRY(repeat_from(self, first, pyr_scan_digits(&self->cursor.at), place));
        } else if (apostrophe_at(place) > 0) {
            self->cursor.at += apostrophe_at(place);
            PYR_TRY(invert_from(self, first, place));
        } else {
            return PYR_OK;
        }
    }
}

static pyr_status read_items(parser *self, size_t nesting) {
    for (;;) {
        const char next = pyr_cursor_peek(&self->cursor);
        if (next == '\0' || strchr(")],:", next) != NULL)
            return PYR_OK;
        const size_t first = self->turns->count;
        PYR_TRY(next == '(' || next == '[' ? read_bracket(self, nesting) : read_move(self));
        PYR_TRY(read_suffixes(self, first));
    }
}

pyr_status pyr_sequence_parse(pyr_list *turns, const char *given, const pyr_puzzle *puzzle,
                              pyr_error *error) {
    pyr_text text = {0};
    pyr_status status = pyr_input_decode(&text, given, strlen(given), error);
    parser self = {.puzzle = puzzle,
                   .turns = turns,
                   .cursor = pyr_cursor_on(NULL, pyr_text_string(&text)),
                   .error = error};
    if (status == PYR_OK)
        status = read_items(&self, 0);
    if (status == PYR_OK && *self.cursor.at != '\0')
        status = REJECT(&self, self.cursor.at, "'%c' is outside any bracket", *self.cursor.at);
    pyr_text_clear(&text);
    return status;
}

void pyr_sequence_apply(uint16_t *values, const pyr_puzzle *puzzle, const pyr_list *turns) {
    for (size_t i = 0; i < turns->count; i++) {
        const pyr_turn *turn = pyr_list_at(turns, i);
        const pyr_point *perm = pyr_puzzle_move(puzzle, turn->base)->perm;
        pyr_point power[PYR_MAX_POINTS];
        if (turn->power != 1)
            pyr_perm_power(power, perm, turn->power, puzzle->stickers);
        pyr_apply(values, turn->power != 1 ? power : perm, puzzle->stickers);
    }
}
