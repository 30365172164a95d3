#include "puzzle/sequence.h"

#include <ctype.h>
#include <stdlib.h>

#include "algebra/action.h"
#include "base/number.h"

/* ---- The cube's own words ----
 *
 * The words that cubers write besides the six faces: rotations, wide moves and slices.
 *
 * The built-in cubes have no centres, so a position is always seen from the centres' own frame.
 * Turning the whole cube then only changes which face each later letter means.
 * A wide move or a slice is such a rotation, with the outer layers that stay behind turned back. */

/* A cube's first moves are its faces, in this order. Opposite faces are three apart. */
enum {
    FACE_U,
    FACE_R,
    FACE_F,
    FACE_D,
    FACE_L,
    FACE_B,
    CUBE_FACES
};

enum {
    AXES = 3,
    RING = 4,
    MOST_STICKERS = 48
};

typedef enum extent {
    WHOLE, /* cube */
    WIDE,  /* all but the far layer */
    SLICE  /* just the middle layer */
} extent;

static const struct word {
    const char *name;
    uint16_t face; /* it turns as this does */
    extent extent;
} WORDS[] = {{"x", FACE_R, WHOLE}, {"y", FACE_U, WHOLE}, {"z", FACE_F, WHOLE}, {"M", FACE_L, SLICE},
             {"E", FACE_D, SLICE}, {"S", FACE_F, SLICE}, {"Uw", FACE_U, WIDE}, {"Rw", FACE_R, WIDE},
             {"Fw", FACE_F, WIDE}, {"Dw", FACE_D, WIDE}, {"Lw", FACE_L, WIDE}, {"Bw", FACE_B, WIDE},
             {"u", FACE_U, WIDE},  {"r", FACE_R, WIDE},  {"f", FACE_F, WIDE},  {"d", FACE_D, WIDE},
             {"l", FACE_L, WIDE},  {"b", FACE_B, WIDE}};

/* A rotation that follows U, R or F brings each of these faces to the place of the one before. */
static const uint16_t RINGS[AXES][RING] = {{FACE_F, FACE_R, FACE_B, FACE_L},
                                           {FACE_U, FACE_F, FACE_D, FACE_B},
                                           {FACE_U, FACE_L, FACE_D, FACE_R}};

/* Gives the number of the word that the text begins with, and returns its length, or else 0. */
static size_t cube_word_at(size_t *word, const char *text) {
    for (*word = 0; *word < PYR_COUNT(WORDS); ++*word)
        if (strncmp(text, WORDS[*word].name, strlen(WORDS[*word].name)) == 0)
            return strlen(WORDS[*word].name);
    return 0;
}

/* `meanings` gives the face that each letter means now. */
static void rotate(uint16_t *meanings, uint16_t face, int32_t power) {
    const uint16_t *ring = RINGS[face % AXES];
    const size_t step = (face < AXES) == (power > 0) ? 1 : RING - 1;
    uint16_t before[CUBE_FACES];
    pyr_copy(before, meanings, CUBE_FACES);
    for (size_t i = 0; i < RING; i++)
        meanings[ring[i]] = before[ring[(i + step) % RING]];
}

static pyr_status add_turn(pyr_list *turns, uint16_t face, int32_t power, pyr_error *error) {
    return pyr_list_append(turns, &(pyr_turn){.base = face, .power = power}, 1, error);
}

static pyr_status resolve_turn(pyr_list *resolved, uint16_t *meanings, pyr_turn turn,
                               pyr_error *error) {
    if (turn.base < CUBE_FACES)
        return add_turn(resolved, meanings[turn.base], turn.power, error);
    const struct word *word = &WORDS[turn.base - CUBE_FACES];
    rotate(meanings, word->face, turn.power);
    if (word->extent != WHOLE)
        PYR_TRY(add_turn(resolved, meanings[(word->face + AXES) % CUBE_FACES], turn.power, error));
    if (word->extent == SLICE)
        PYR_TRY(add_turn(resolved, meanings[word->face], -turn.power, error));
    return PYR_OK;
}

/* Rewrites the turns from `first` on as turns of faces. On entry a base may also be CUBE_FACES
 * plus the number of a word. `meanings` gets the face that each letter means at the end. */
static pyr_status cube_resolve(pyr_list *turns, uint16_t *meanings, size_t first,
                               pyr_error *error) {
    PYR_SCOPED(pyr_list) resolved = pyr_list_of(sizeof(pyr_turn));
    pyr_perm_identity(meanings, CUBE_FACES);
    for (size_t i = first; i < turns->count; i++)
        PYR_TRY(resolve_turn(&resolved, meanings, *(const pyr_turn *)pyr_list_at(turns, i), error));
    turns->count = first;
    return pyr_list_append(turns, resolved.items, resolved.count, error);
}

/* Whether, seen after the rotation, a turn of the face that each letter means is that letter's. */
static bool gives_meanings(const pyr_point *rotation, const uint16_t *meanings,
                           const pyr_puzzle *cube) {
    for (size_t letter = 0; letter < CUBE_FACES; letter++) {
        const pyr_point *seen = pyr_puzzle_move(cube, letter)->perm;
        const pyr_point *meant = pyr_puzzle_move(cube, meanings[letter])->perm;
        for (size_t sticker = 0; sticker < cube->stickers; sticker++)
            if (meant[rotation[sticker]] != rotation[seen[sticker]])
                return false;
    }
    return true;
}

/* The stickers turn with the cube, and the colours are named after the centres again. */
static pyr_status turn_position(pyr_colour *colouring, const pyr_point *rotation,
                                const pyr_puzzle *cube, pyr_error *error) {
    pyr_colour goal[MOST_STICKERS];
    pyr_colour names[MOST_STICKERS];
    pyr_pull(goal, cube->solved, rotation, cube->stickers);
    if (!pyr_action_find_renaming(names, &(pyr_action){.degree = cube->stickers, .colouring = goal},
                                  cube->solved))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the sequence leaves the cube held in another way, where this stage needs "
                        "pieces that the position does not show");
    pyr_apply(colouring, rotation, cube->stickers);
    for (size_t sticker = 0; sticker < cube->stickers; sticker++)
        colouring[sticker] = names[colouring[sticker]];
    return PYR_OK;
}

/* Rewrites a position, and the turns that are about to be made in it, as they look when the cube is
 * held with those meanings. */
static pyr_status cube_hold(pyr_colour *colouring, pyr_list *turns, const uint16_t *meanings,
                            const pyr_puzzle *cube, pyr_error *error) {
    uint16_t letters[CUBE_FACES];
    pyr_perm_invert(letters, meanings, CUBE_FACES);
    for (size_t i = 0; i < turns->count; i++) {
        pyr_turn *turn = pyr_list_at(turns, i);
        turn->base = letters[turn->base];
    }
    if (pyr_equal(colouring, cube->solved, cube->stickers))
        return PYR_OK;
    for (size_t i = 0; i < cube->rotations.count; i++)
        if (gives_meanings(pyr_list_at(&cube->rotations, i), meanings, cube))
            return turn_position(colouring, pyr_list_at(&cube->rotations, i), cube, error);
    return PYR_FAIL(error, PYR_INTERNAL, "the cube lacks one of its rotations");
}

/* ---- Reading a sequence ---- */

enum {
    TURNS_PER_POLL = 256
};

typedef struct parser {
    const pyr_puzzle *puzzle;
    pyr_list *turns;
    pyr_cursor cursor;
    /* The first so many of the puzzle's moves are known. Until they are resolved, a cube's own
     * words are numbered from there on. */
    size_t bases;
    bool has_cube_words;
    uint16_t meanings[CUBE_FACES]; /* of the letters at the end, if it has such words */
    const pyr_hooks *hooks;
    const char *fault;
    pyr_error *error;
} parser;

/* Adds the column to the message that has been set. */
static pyr_status fault_at(parser *self, const char *place) {
    size_t column = 1;
    for (const char *at = self->cursor.start; at < place; at++) {
        if (*at == '\n')
            column = 1;
        else if ((*at & 0xc0) != 0x80) /* not the tail of a UTF-8 character */
            column++;
    }
    pyr_error_wrap(self->error, "column %zu", column);
    self->fault = place;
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
        const pyr_base_move *move =
            turn.base < self->bases ? pyr_puzzle_move(self->puzzle, turn.base) : NULL;
        const bool one_way = move != NULL && move->role == PYR_ONE_WAY;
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

/* Returns the length of the longest name at `place`, among the first `bases` moves. */
static size_t match_move(pyr_turn *turn, const char *place, const pyr_puzzle *puzzle,
                         size_t bases) {
    size_t longest = 0;
    for (size_t base = 0; base < bases; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        const size_t length = strlen(move->name);
        const bool plain = strncmp(place, move->name, length) == 0;
        const bool capital =
            length == 1 && puzzle->letters && *place == toupper((unsigned char)*move->name);
        if (length > longest && (plain || capital)) {
            *turn = (pyr_turn){.base = (uint16_t)base, .power = plain ? 1 : -1};
            longest = length;
        }
    }
    return longest;
}

static size_t match_word(pyr_turn *turn, parser *self) {
    const size_t length = match_move(turn, self->cursor.at, self->puzzle, self->bases);
    size_t word = 0;
    const size_t word_length = self->puzzle->is_cube ? cube_word_at(&word, self->cursor.at) : 0;
    if (word_length <= length)
        return length;
    *turn = (pyr_turn){.base = (uint16_t)(self->bases + word), .power = 1};
    self->has_cube_words = true;
    return word_length;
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

static pyr_status read_item(parser *self, size_t nesting) {
    const char *place = self->cursor.at;
    pyr_turn turn = {0};
    const size_t length = match_word(&turn, self);
    self->cursor.at += length;
    if (length > 0)
        return append_copies(self, turn, 1, place);
    if (*place == '(' || *place == '[')
        return read_bracket(self, nesting);
    return REJECT(self, place, "%s is not a move", pyr_byte_label(*place).text);
}

static pyr_status read_items(parser *self, size_t nesting) {
    for (;;) {
        const char next = pyr_cursor_peek(&self->cursor);
        if (next == '\0' || strchr(")],:", next) != NULL)
            return PYR_OK;
        const size_t first = self->turns->count;
        if (first % TURNS_PER_POLL == TURNS_PER_POLL - 1)
            PYR_TRY(pyr_hooks_poll(self->hooks, NULL, self->error));
        PYR_TRY(read_item(self, nesting));
        PYR_TRY(read_suffixes(self, first));
    }
}

static pyr_status read_whole(parser *self, size_t bases) {
    self->bases = bases;
    self->cursor.at = self->cursor.start;
    PYR_TRY(read_items(self, 0));
    if (*self->cursor.at != '\0')
        return REJECT(self, self->cursor.at, "'%c' is outside any bracket", *self->cursor.at);
    return PYR_OK;
}

/* A move that the rules have made, such as R2, is no face and cannot be relabelled. So a sequence
 * with a cube's own words is read again with the faces alone. */
static pyr_status parse(parser *self) {
    const size_t first = self->turns->count;
    PYR_TRY(read_whole(self, self->puzzle->moves.count));
    if (!self->has_cube_words)
        return PYR_OK;
    self->turns->count = first;
    PYR_TRY(read_whole(self, CUBE_FACES));
    return cube_resolve(self->turns, self->meanings, first, self->error);
}

static pyr_status decode_and_parse(parser *self, const char *given) {
    PYR_SCOPED(pyr_text) text = {0};
    PYR_TRY(pyr_input_decode(&text, given, strlen(given), self->error));
    self->cursor = pyr_cursor_on(NULL, pyr_text_string(&text));
    return parse(self);
}

pyr_status pyr_sequence_parse(pyr_list *turns, const char *given, const pyr_puzzle *puzzle,
                              pyr_error *error) {
    return decode_and_parse(&(parser){.puzzle = puzzle, .turns = turns, .error = error}, given);
}

static bool ends_turned(const parser *self) {
    return self->has_cube_words && !pyr_perm_is_identity(self->meanings, CUBE_FACES);
}

pyr_status pyr_sequence_ends_turned(bool *turned, const char *given, const pyr_puzzle *puzzle,
                                    pyr_error *error) {
    PYR_SCOPED(pyr_list) turns = pyr_list_of(sizeof(pyr_turn));
    parser self = {.puzzle = puzzle, .turns = &turns, .error = error};
    const pyr_status status = puzzle->is_cube ? decode_and_parse(&self, given) : PYR_OK;
    *turned = ends_turned(&self);
    return status;
}

/* A run of turns of one move is made at once. */
pyr_status pyr_sequence_apply(uint16_t *values, const pyr_puzzle *puzzle, const pyr_list *turns,
                              const pyr_hooks *hooks, pyr_error *error) {
    const pyr_turn *all = turns->items;
    for (size_t next = 0, made = 1; next < turns->count; made++) {
        const size_t base = all[next].base;
        const pyr_point *perm = pyr_puzzle_move(puzzle, base)->perm;
        pyr_point power[PYR_MAX_POINTS];
        int64_t exponent = 0;
        for (; next < turns->count && all[next].base == base; next++)
            exponent += all[next].power;
        if (exponent != 1)
            pyr_perm_power(power, perm, exponent, puzzle->stickers);
        pyr_apply(values, exponent != 1 ? power : perm, puzzle->stickers);
        if (made % TURNS_PER_POLL == 0)
            PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
    }
    return PYR_OK;
}

static pyr_status play(pyr_colour *colouring, parser *self) {
    PYR_TRY(parse(self));
    if (ends_turned(self))
        PYR_TRY(cube_hold(colouring, self->turns, self->meanings, self->puzzle, self->error));
    return pyr_sequence_apply(colouring, self->puzzle, self->turns, self->hooks, self->error);
}

pyr_status pyr_sequence_play_at(pyr_colour *colouring, const char **fault, pyr_cursor cursor,
                                const pyr_puzzle *puzzle, const pyr_hooks *hooks,
                                pyr_error *error) {
    PYR_SCOPED(pyr_list) turns = pyr_list_of(sizeof(pyr_turn));
    parser self = {.puzzle = puzzle,
                   .turns = &turns,
                   .cursor = cursor,
                   .hooks = hooks,
                   .fault = cursor.start,
                   .error = error};
    const pyr_status status = play(colouring, &self);
    *fault = self.fault;
    return status;
}

pyr_status pyr_sequence_play(pyr_colour *colouring, const char *given, const pyr_puzzle *puzzle,
                             const pyr_hooks *hooks, pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    const char *fault = NULL;
    PYR_TRY(pyr_input_decode(&text, given, strlen(given), error));
    return pyr_sequence_play_at(colouring, &fault, pyr_cursor_on(NULL, pyr_text_string(&text)),
                                puzzle, hooks, error);
}

/* Another move's name is harmless if the text still has the same effect, as where R2 is defined as
 * just that. */
static bool reads_back(const char *text, const pyr_puzzle *puzzle, size_t base, int64_t power) {
    pyr_turn first = {0};
    if (match_move(&first, text, puzzle, puzzle->moves.count) > 0 && first.base == base)
        return true;
    pyr_point wanted[PYR_MAX_POINTS];
    pyr_point found[PYR_MAX_POINTS];
    pyr_error ignored;
    pyr_perm_power(wanted, pyr_puzzle_move(puzzle, base)->perm, power, puzzle->stickers);
    pyr_perm_identity(found, puzzle->stickers);
    return pyr_sequence_play(found, text, puzzle, NULL, &ignored) == PYR_OK &&
           pyr_equal(found, wanted, puzzle->stickers);
}

void pyr_power_write(pyr_text *text, const pyr_puzzle *puzzle, size_t base, int64_t power) {
    const size_t start = text->bytes.count;
    const char *name = pyr_puzzle_move(puzzle, base)->name;
    pyr_puzzle_write_power(text, puzzle, base, power);
    /* Even (f1) may be a name, but no name has a blank after its first bracket. */
    for (int blanks = 0; blanks <= 1 && !text->failed; blanks++) {
        if (reads_back(pyr_text_string(text) + start, puzzle, base, power))
            return;
        text->bytes.count = start;
        pyr_text_printf(text, "(%*s%s%*s)", blanks, "", name, blanks, "");
        pyr_write_exponent(text, power);
    }
}

size_t pyr_span_outside_brackets(const char *text, const char *stops) {
    size_t length = 0;
    for (size_t depth = 0; text[length] != '\0'; length++) {
        if (depth == 0 && strchr(stops, text[length]) != NULL)
            break;
        if (text[length] == '(' || text[length] == '[')
            depth++;
        else if (depth > 0 && (text[length] == ')' || text[length] == ']'))
            depth--;
    }
    return length;
}

/* ---- Cancelling ----
 *
 * Cancelling a sequence, and writing it out. */

enum {
    LOOK_BACK = 32 /* moves that one may cancel across */
};

static bool commute(const pyr_puzzle *puzzle, size_t first, size_t second) {
    const pyr_point *a = pyr_puzzle_move(puzzle, first)->perm;
    const pyr_point *b = pyr_puzzle_move(puzzle, second)->perm;
    for (size_t i = 0; i < puzzle->stickers; i++)
        if (a[b[i]] != b[a[i]])
            return false;
    return true;
}

/* The least power that does the same, and that the metric allows. */
static int32_t reduce(int32_t power, const pyr_base_move *move, pyr_metric metric) {
    if (move->order > PYR_MAX_TURNS)
        return power;
    const int32_t order = (int32_t)move->order;
    power = (power % order + order) % order;
    const bool has_inverse = move->role != PYR_ONE_WAY && metric != PYR_FORWARD;
    return has_inverse && 2 * power > order ? power - order : power;
}

static size_t moves_in(const pyr_turn *turn, const pyr_puzzle *puzzle, pyr_metric metric) {
    if (metric == PYR_HALF && pyr_puzzle_move(puzzle, turn->base)->role != PYR_ONE_WAY)
        return 1;
    return (size_t)abs(turn->power);
}

pyr_status pyr_sequence_expand(pyr_list *turns, size_t *length, const char *given,
                               const pyr_puzzle *puzzle, pyr_metric metric, const pyr_hooks *hooks,
                               pyr_error *error) {
    turns->count = 0;
    PYR_TRY(pyr_sequence_parse(turns, given, puzzle, error));
    pyr_turn *all = turns->items;
    size_t kept = 0;
    for (size_t next = 0; next < turns->count; next++) {
        pyr_turn turn = all[next];
        size_t place = kept;
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        while (place > 0 && kept - place < LOOK_BACK && all[place - 1].base != turn.base &&
               commute(puzzle, all[place - 1].base, turn.base))
            place--;
        if (place > 0 && all[place - 1].base == turn.base)
            turn.power += all[--place].power;
        else
            place = kept++;
        turn.power = reduce(turn.power, pyr_puzzle_move(puzzle, turn.base), metric);
        all[place] = turn;
        if (turn.power == 0)
            memmove(all + place, all + place + 1, (--kept - place) * sizeof *all);
    }
    turns->count = kept;
    *length = 0;
    for (size_t i = 0; i < kept; i++)
        *length += moves_in(&all[i], puzzle, metric);
    return PYR_OK;
}

void pyr_sequence_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_list *turns,
                        pyr_metric metric) {
    for (size_t i = 0; i < turns->count; i++) {
        const pyr_turn *turn = pyr_list_at(turns, i);
        const size_t times = moves_in(turn, puzzle, metric);
        for (size_t done = 0; done < times; done++) {
            pyr_text_put(text, i + done > 0 && !puzzle->letters ? " " : "");
            pyr_power_write(text, puzzle, turn->base, turn->power / (int64_t)times);
        }
    }
}
