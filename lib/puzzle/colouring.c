#include "puzzle/colouring.h"

#include <ctype.h>
#include <strings.h>

#include "algebra/notation.h"
#include "base/number.h"
#include "puzzle/pieces.h"

/* ---- Pieces ---- */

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

static bool is_kept(const pyr_puzzle *puzzle, const pyr_set *old) {
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        if (puzzle->kept[sticker] == *old->stickers)
            return true;
    return false;
}

const pyr_set *pyr_omitted_set_at(const pyr_puzzle *puzzle, const char *text) {
    for (size_t i = 0; puzzle->omit_rule != NULL && i < puzzle->original->sets.count; i++) {
        const pyr_set *set = pyr_puzzle_set(puzzle->original, i);
        const size_t length = strlen(set->name);
        if (strncmp(text, set->name, length) == 0 && strchr(" \n", text[length]) != NULL &&
            !is_kept(puzzle, set))
            return set;
    }
    return NULL;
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

static pyr_status pieces_read_goal(pyr_puzzle *puzzle, pyr_cursor *cursor, pyr_error *error) {
    pyr_slot all[PYR_MAX_POINTS];
    const char *place = cursor->at;
    PYR_TRY(read_sets(
        all, &(reader){.puzzle = puzzle, .cursor = cursor, .is_goal = true, .error = error}));
    return pyr_cursor_locate(cursor, place, pyr_pieces_set_goal(puzzle, all, error), error);
}

/* ---- Stickers ---- */

static const char SEPARATORS[] = " \n,;/";

static bool has_short_names(const pyr_puzzle *puzzle) {
    for (size_t colour = 0; colour < puzzle->colours; colour++)
        if (puzzle->colour_names[colour][1] != '\0')
            return false;
    return true;
}

static bool is_named(const pyr_puzzle *puzzle, size_t colour, const char *name, size_t length) {
    const char *known = puzzle->colour_names[colour];
    return strncmp(known, name, length) == 0 && known[length] == '\0';
}

/* Returns the number of colours if none has that name. An exact match beats the other case. */
static size_t colour_named(const pyr_puzzle *puzzle, const char *name, size_t length) {
    size_t found = puzzle->colours;
    const char *digits = name;
    const uint64_t number = pyr_scan_digits(&digits);
    if (number >= 1 && number <= puzzle->colours && is_named(puzzle, number - 1, name, length))
        return number - 1; /* the usual case when there are thousands of colours */
    for (size_t colour = 0; colour < puzzle->colours; colour++) {
        const char *known = puzzle->colour_names[colour];
        if (strncasecmp(known, name, length) != 0 || known[length] != '\0')
            continue;
        if (is_named(puzzle, colour, name, length))
            return colour;
        found = colour;
    }
    return found;
}

/* The cursor is just past the colouring. */
static pyr_status check_supply(const pyr_colour *colouring, const pyr_cursor *cursor,
                               const pyr_puzzle *puzzle, pyr_error *error) {
    pyr_surplus surplus;
    if (pyr_find_surplus(&surplus, puzzle, colouring, puzzle->solved, NULL, puzzle->renamed_states))
        return PYR_REJECT(cursor, cursor->at - 1, error, "colour %s appears %zu times, not %zu",
                          puzzle->colour_names[surplus.colour], surplus.found, surplus.allowed);
    return PYR_OK;
}

static pyr_status reject_name(const pyr_cursor *cursor, size_t length, const pyr_puzzle *puzzle,
                              pyr_error *error) {
    const char *first = puzzle->colour_names[0];
    const char *last = puzzle->colour_names[puzzle->colours - 1];
    if (length == 1)
        return PYR_REJECT(cursor, cursor->at, error, "%s is not a colour: they run from %s to %s",
                          pyr_byte_label(*cursor->at).text, first, last);
    return PYR_REJECT(cursor, cursor->at, error, "'%.*s' is not a colour: they run from %s to %s",
                      (int)PYR_MIN(length, 40), cursor->at, first, last);
}

/* The usual case, which a batch meets millions of times: reads for as long as each character is the
 * name of a colour. Returns how many it has read. */
static size_t read_plain_letters(pyr_colour *colouring, pyr_cursor *cursor,
                                 const pyr_puzzle *puzzle) {
    uint8_t named[UINT8_MAX + 1] = {0}; /* 1 + the colour, or 0 */
    size_t count = 0;
    for (size_t colour = 0; colour < puzzle->colours; colour++)
        named[(uint8_t)puzzle->colour_names[colour][0]] = (uint8_t)(colour + 1);
    for (; count < puzzle->stickers && named[(uint8_t)cursor->at[count]] != 0; count++)
        colouring[count] = (pyr_colour)(named[(uint8_t)cursor->at[count]] - 1);
    cursor->at += count;
    return count;
}

/* Reads a colour for each sticker, in any supply. */
static pyr_status read_colours(pyr_colour *colouring, pyr_cursor *cursor, const pyr_puzzle *puzzle,
                               pyr_error *error) {
    const bool short_names = has_short_names(puzzle);
    const char *place = cursor->at;
    size_t count = short_names ? read_plain_letters(colouring, cursor, puzzle) : 0;
    /* Past the last sticker, only colours joined to it are counted: a batch may follow. */
    for (;; count++) {
        if (count < puzzle->stickers)
            cursor->at += strspn(cursor->at, SEPARATORS);
        const size_t length = short_names ? *cursor->at != '\0' : strcspn(cursor->at, SEPARATORS);
        const size_t colour = colour_named(puzzle, cursor->at, length);
        if (length == 0 || (colour == puzzle->colours && count >= puzzle->stickers))
            break;
        if (colour == puzzle->colours && !isalpha((unsigned char)puzzle->colour_names[0][0]))
            return reject_name(cursor, length, puzzle, error);
        if (colour == puzzle->colours && strchr("0123456789[(", *cursor->at) != NULL)
            break; /* the re-paint has begun */
        if (colour == puzzle->colours)
            return reject_name(cursor, length, puzzle, error);
        if (count < puzzle->stickers)
            colouring[count] = (pyr_colour)colour;
        place = cursor->at;
        cursor->at += length;
    }
    if (count == 0)
        return PYR_REJECT(cursor, cursor->at, error, "expected a colouring of %zu stickers first",
                          puzzle->stickers);
    if (count != puzzle->stickers)
        return PYR_REJECT(cursor, place, error, "the colouring has %zu stickers, not %zu", count,
                          puzzle->stickers);
    return PYR_OK;
}

/* Reads a colouring that has the omitted stickers too. False if that is not what the text is. */
static bool read_whole_colouring(pyr_colour *colouring, pyr_cursor *cursor,
                                 const pyr_puzzle *puzzle) {
    pyr_colour whole[PYR_MAX_POINTS];
    pyr_error ignored;
    if (puzzle->omit_rule == NULL ||
        read_colours(whole, cursor, puzzle->original, &ignored) != PYR_OK)
        return false;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const char *name = puzzle->original->colour_names[whole[puzzle->kept[sticker]]];
        colouring[sticker] = (pyr_colour)colour_named(puzzle, name, strlen(name));
        if (colouring[sticker] == puzzle->colours)
            return false;
    }
    return true;
}

static pyr_status read_stickers(pyr_colour *colouring, pyr_cursor *cursor, const pyr_puzzle *puzzle,
                                pyr_error *error) {
    pyr_cursor again = *cursor;
    const pyr_status status = read_colours(colouring, cursor, puzzle, error);
    if (status == PYR_OK || !read_whole_colouring(colouring, &again, puzzle))
        return status;
    *cursor = again;
    return PYR_OK;
}

/* Reads a colouring with the same number of each colour as the solved one, or as a renaming of it
 * where the rules allow that. Blanks, line ends, commas and slashes may come anywhere, and letters
 * may be in the other case. */
static pyr_status colouring_read(pyr_colour *colouring, pyr_cursor *cursor,
                                 const pyr_puzzle *puzzle, pyr_error *error) {
    if (puzzle->facets != NULL) {
        pyr_slot all[PYR_MAX_POINTS];
        const char *place = cursor->at;
        PYR_TRY(read_sets(all, &(reader){.puzzle = puzzle, .cursor = cursor, .error = error}));
        return pyr_cursor_locate(cursor, place,
                                 pyr_slots_to_colouring(colouring, puzzle, all, error), error);
    }
    PYR_TRY(read_stickers(colouring, cursor, puzzle, error));
    return check_supply(colouring, cursor, puzzle, error);
}

static pyr_status require_end(pyr_cursor *cursor, const pyr_puzzle *puzzle, pyr_error *error) {
    if (pyr_cursor_peek(cursor) != '\0')
        return PYR_REJECT(cursor, cursor->at, error, "found %s after the %zu stickers",
                          pyr_byte_label(*cursor->at).text, puzzle->stickers);
    return PYR_OK;
}

pyr_status pyr_colouring_parse(pyr_colour *colouring, const char *given, const pyr_puzzle *puzzle,
                               pyr_error *error) {
    if (pyr_names_solved(given)) {
        pyr_copy(colouring, puzzle->solved, puzzle->stickers);
        return PYR_OK;
    }
    PYR_SCOPED(pyr_text) text = {0};
    PYR_TRY(pyr_input_decode(&text, given, strlen(given), error));
    pyr_cursor cursor = pyr_cursor_on(NULL, pyr_text_string(&text));
    PYR_TRY(colouring_read(colouring, &cursor, puzzle, error));
    return require_end(&cursor, puzzle, error);
}

bool pyr_names_solved(const char *given) {
    return strcasecmp(given, "solved") == 0;
}

pyr_status pyr_colouring_read_goal(pyr_puzzle *puzzle, pyr_cursor cursor, pyr_error *error) {
    if (puzzle->facets != NULL)
        PYR_TRY(pieces_read_goal(puzzle, &cursor, error));
    else
        PYR_TRY(read_stickers(puzzle->solved, &cursor, puzzle, error));
    return require_end(&cursor, puzzle, error);
}

void pyr_colouring_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring) {
    if (puzzle->facets != NULL) {
        write_sets(text, puzzle, colouring, false);
        return;
    }
    if (has_short_names(puzzle)) {
        char letters[PYR_MAX_POINTS];
        for (size_t i = 0; i < puzzle->stickers; i++)
            letters[i] = puzzle->colour_names[colouring[i]][0];
        pyr_text_add(text, letters, puzzle->stickers);
        return;
    }
    for (size_t i = 0; i < puzzle->stickers; i++) {
        if (i > 0)
            pyr_text_put(text, " ");
        pyr_text_put(text, puzzle->colour_names[colouring[i]]);
    }
}

pyr_status pyr_keep_colouring(const char **state, pyr_pool *pool, const pyr_puzzle *puzzle,
                              const pyr_colour *colouring, pyr_error *error) {
    pyr_text text = {0};
    pyr_colouring_write(&text, puzzle, colouring);
    return pyr_text_keep(state, pool, &text, error);
}

/* ---- The contest's input ---- */

pyr_status pyr_contest_read(pyr_colour *colouring, pyr_point *repaint, bool *has_repaint,
                            pyr_cursor *cursor, const pyr_puzzle *puzzle, pyr_error *error) {
    PYR_TRY(colouring_read(colouring, cursor, puzzle, error));
    cursor->at += strspn(cursor->at, " \n,;");
    const char next = *cursor->at;
    *has_repaint = puzzle->repaint != NULL && (pyr_is_digit(next) || next == '[' || next == '(');
    return *has_repaint ? pyr_perm_read(repaint, cursor, pyr_as_defined(puzzle)->stickers, error)
                        : PYR_OK;
}
