#include "puzzle/colouring.h"

#include <ctype.h>
#include <strings.h>

#include "base/number.h"
#include "puzzle/piece_text.h"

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
    for (size_t colour = 0; length == 1 && colour < puzzle->colours; colour++)
        if (puzzle->colour_names[colour][0] == *name && puzzle->colour_names[colour][1] == '\0')
            return colour; /* the usual case, which a batch meets millions of times */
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

/* Reads a colour for each sticker, in any supply. */
static pyr_status read_colours(pyr_colour *colouring, pyr_cursor *cursor, const pyr_puzzle *puzzle,
                               pyr_error *error) {
    const bool short_names = has_short_names(puzzle);
    const char *place = cursor->at;
    size_t count = 0;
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

pyr_status pyr_colouring_read(pyr_colour *colouring, pyr_cursor *cursor, const pyr_puzzle *puzzle,
                              pyr_error *error) {
    if (puzzle->facets != NULL)
        return pyr_pieces_read(colouring, cursor, puzzle, error);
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
    pyr_text text = {0};
    pyr_status status = pyr_input_decode(&text, given, strlen(given), error);
    pyr_cursor cursor = pyr_cursor_on(NULL, pyr_text_string(&text));
    if (status == PYR_OK)
        status = pyr_colouring_read(colouring, &cursor, puzzle, error);
    if (status == PYR_OK)
        status = require_end(&cursor, puzzle, error);
    pyr_text_clear(&text);
    return status;
}

bool pyr_names_solved(const char *given) {
    return strcasecmp(given, "solved") == 0;
}

pyr_status pyr_colouring_read_goal(pyr_puzzle *puzzle, pyr_cursor cursor, pyr_error *error) {
    if (puzzle->facets != NULL)
        PYR_TRY(pyr_pieces_read_goal(puzzle, &cursor, error));
    else
        PYR_TRY(read_stickers(puzzle->solved, &cursor, puzzle, error));
    return require_end(&cursor, puzzle, error);
}

void pyr_colouring_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring) {
    if (puzzle->facets != NULL) {
        pyr_pieces_write(text, puzzle, colouring);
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
