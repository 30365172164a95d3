/* Generators in GAP's cycle notation. The file is scanned, and not run: every permutation that is
 * written out is a move. As in CayleyPy's files, a name loses its M_, and `ip` lists the sets of
 * points that look alike. Anything that would compute a permutation is refused. */
#include <ctype.h>
#include <stdio.h>

#include "base/number.h"
#include "perm/notation.h"
#include "puzzle/formats/reading.h"

typedef struct scan {
    pyr_reading *in;
    char *text;    /* a copy of the file, with its comments and strings blanked */
    bool defining; /* the first pass only finds the degree */
    size_t degree;
    pyr_token assigned; /* what the statement in hand assigns to */
    bool direct;        /* nothing has come since its := */
    size_t depth;       /* of brackets */
    size_t group_depth; /* 1 + that outside the call of Group; 0 if not in one */
    bool chosen[PYR_MAX_POINTS];
    bool any_chosen;
    pyr_point alike[PYR_MAX_POINTS];
} scan;

static bool is_letter(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

static void blank_out(char *text) {
    for (char *at = text; (at = strpbrk(at, "#\"\\")) != NULL;) {
        size_t length = *at == '\\' ? 1 : 1 + strcspn(at + 1, *at == '#' ? "\n" : "\"\n");
        if (*at == '"' && at[length] == '"')
            length++;
        memset(at, ' ', length);
    }
}

static bool starts_cycle(const char *at) {
    if (at[0] != '(')
        return false;
    const char next = at[1 + strspn(at + 1, " \n")];
    return pyr_is_digit(next) || next == ')';
}

static pyr_status note_point(size_t *point, scan *self, const char **at) {
    const char *place = *at;
    *point = pyr_scan_digits(at);
    if (*point < 1 || *point > PYR_MAX_POINTS)
        return PYR_REFUSE(self->in, place, "points run from 1 to the limit of %d", PYR_MAX_POINTS);
    self->degree = PYR_MAX(self->degree, *point);
    return PYR_OK;
}

static const char *without_prefix(const char *name) {
    return strncmp(name, "M_", 2) == 0 && name[2] != '\0' ? name + 2 : name;
}

/* Outside any statement, each line is a permutation of its own. */
static pyr_status read_permutation(scan *self) {
    pyr_reading *in = self->in;
    const char *gaps = self->depth > 0 || *self->assigned.text != '\0' ? " \n" : " ";
    const char *start = in->cursor.at;
    const char *at = start;
    for (size_t point = 0; starts_cycle(at + strspn(at, gaps)); at++) {
        at += strspn(at, gaps) + 1;
        while (pyr_is_digit(*(at += strspn(at, " \n,"))))
            PYR_TRY(note_point(&point, self, &at));
        if (*at != ')')
            return PYR_REFUSE(in, at, "a cycle is not closed");
    }
    if (!self->defining) {
        in->cursor.at = at;
        return PYR_OK;
    }
    pyr_point perm[PYR_MAX_POINTS];
    char numbered[32];
    char *end = self->text + (at - self->text);
    const char after = *end;
    *end = '\0';
    PYR_TRY(pyr_perm_read(perm, &in->cursor, self->degree, in->error));
    *end = after;
    (void)snprintf(numbered, sizeof numbered, "g%zu", in->puzzle->moves.count + 1);
    self->chosen[in->puzzle->moves.count] = !self->direct;
    return pyr_define_move(in, start, self->direct ? without_prefix(self->assigned.text) : numbered,
                           perm, NULL, PYR_TWO_WAY);
}

static pyr_status read_alike(scan *self) {
    const char **at = &self->in->cursor.at;
    for (size_t first = 0, point = 0; **at != ';' && **at != '\0';) {
        if (pyr_is_digit(**at)) {
            PYR_TRY(note_point(&point, self, at));
            if (first == 0)
                first = point;
            (void)pyr_orbits_link(self->alike, (pyr_point)(first - 1), (pyr_point)(point - 1));
        } else if (strchr("[], \n", **at) != NULL) {
            if (**at == ']')
                first = 0;
            ++*at;
        } else {
            return PYR_REFUSE(self->in, *at, "ip must be a list of lists of points");
        }
    }
    return PYR_OK;
}

static pyr_status read_word(scan *self) {
    pyr_reading *in = self->in;
    pyr_token word = {.place = in->cursor.at};
    for (size_t length = 0; is_letter(*in->cursor.at); in->cursor.at++)
        if (length < PYR_MAX_NAME)
            word.text[length++] = *in->cursor.at;
    const char next = pyr_cursor_peek(&in->cursor);
    self->direct = next == ':' && in->cursor.at[1] == '=';
    if (self->direct) {
        in->cursor.at += 2;
        self->assigned = word;
        return strcmp(word.text, "ip") == 0 ? read_alike(self) : PYR_OK;
    }
    if (next == '(' && strncmp(word.text, "Group", 5) == 0) {
        self->group_depth = ++self->depth;
        if (!starts_cycle(in->cursor.at) || in->cursor.at[1] == ')')
            in->cursor.at++;
    } else if (strstr(word.text, "Perm") != NULL || strcmp(word.text, "Inverse") == 0 ||
               (next == '(' && self->group_depth != 0) || strstr(word.text, "icGroup") != NULL) {
        return PYR_REFUSE(in, word.place, "%s is not supported: write each generator out in cycles",
                          word.text);
    } else if (next == '(') {
        self->depth++;
        in->cursor.at++;
    } else if (self->group_depth != 0 && self->defining) {
        const char *name = without_prefix(word.text);
        const size_t base = pyr_puzzle_find_move(in->puzzle, name, strlen(name));
        self->chosen[base] = base < in->puzzle->moves.count;
        self->any_chosen |= self->chosen[base];
    }
    return PYR_OK;
}

static pyr_status read_mark(scan *self) {
    const char mark = *self->in->cursor.at;
    if (mark == '*' || mark == '^')
        return PYR_REFUSE(self->in, self->in->cursor.at,
                          "'%c' is not supported: write each generator out in cycles", mark);
    if (mark == '(' || mark == '[') {
        self->depth++;
    } else if (mark == ';') {
        self->depth = 0;
        *self->assigned.text = '\0';
    } else if ((mark == ')' || mark == ']') && self->depth > 0) {
        self->depth--;
    }
    if (self->depth < self->group_depth)
        self->group_depth = 0;
    self->in->cursor.at++;
    return PYR_OK;
}

static pyr_status run_pass(scan *self) {
    pyr_cursor *cursor = &self->in->cursor;
    *cursor = pyr_cursor_on(cursor->name, self->text);
    *self->assigned.text = '\0';
    self->depth = self->group_depth = 0;
    for (self->direct = false; pyr_cursor_peek(cursor) != '\0';) {
        if (is_letter(*cursor->at)) {
            PYR_TRY(read_word(self));
        } else {
            PYR_TRY(starts_cycle(cursor->at) ? read_permutation(self) : read_mark(self));
            self->direct = false;
        }
    }
    return PYR_OK;
}

/* A colour is named after the first of its points. */
static pyr_status make_puzzle(scan *self) {
    pyr_puzzle *puzzle = self->in->puzzle;
    PYR_TRY(pyr_puzzle_init(puzzle, self->in->name, self->degree, self->degree, self->in->error));
    PYR_TRY(pyr_puzzle_number_colours(puzzle, self->in->error));
    puzzle->colours = 0;
    for (size_t point = 0; point < self->degree; point++) {
        const pyr_point first = pyr_orbit_root(self->alike, (pyr_point)point);
        puzzle->solved[point] =
            first < point ? puzzle->solved[first] : (pyr_colour)puzzle->colours++;
        if (first == point)
            puzzle->colour_names[puzzle->colours - 1] = puzzle->colour_names[point];
    }
    return pyr_puzzle_add_set(puzzle, "point", self->degree, 1, NULL, self->in->error);
}

pyr_status pyr_read_gap(pyr_reading *in) {
    const char *copy = NULL;
    const char *first = in->cursor.at;
    PYR_TRY(pyr_pool_copy(&copy, &in->pool, in->cursor.start, in->error));
    const pyr_cursor original = in->cursor;
    scan self = {.in = in, .text = (char *)copy};
    blank_out(self.text);
    pyr_perm_identity(self.alike, PYR_MAX_POINTS);
    PYR_TRY(run_pass(&self));
    if (self.degree == 0)
        return PYR_REJECT(
            &original, first, in->error,
            "this is not a puzzle as .tws, KPuzzle JSON, GAP's cycles or the plain format");
    PYR_TRY(make_puzzle(&self));
    self.defining = true;
    PYR_TRY(run_pass(&self));
    for (size_t base = 0; self.any_chosen && base < in->puzzle->moves.count; base++)
        if (!self.chosen[base])
            ((pyr_base_move *)pyr_list_at(&in->puzzle->moves, base))->role = PYR_SPARE;
    return PYR_OK;
}
