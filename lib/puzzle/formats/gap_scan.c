/* A file with no Group is scanned, and not run. Nothing says which permutations are meant as moves,
 * so all that are written out are. Anything that would compute one is refused. */
#include <stdio.h>

#include "algebra/notation.h"
#include "base/number.h"
#include "puzzle/formats/gap.h"

static const char ADVICE[] = " in a file with no Group: list the generators in a call of Group";

typedef struct scan {
    pyr_reading *in;
    char *text;    /* the code, which is our own copy */
    bool defining; /* the first pass only finds the degree */
    size_t degree;
    pyr_token assigned; /* what the statement in hand assigns to */
    bool direct;        /* nothing has come since its := */
    size_t depth;       /* of brackets */
    pyr_point alike[PYR_MAX_POINTS];
} scan;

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
    return pyr_define_move(in, start,
                           self->direct ? pyr_gap_move_name(self->assigned.text) : numbered, perm,
                           NULL, PYR_TWO_WAY);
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
    while (pyr_gap_is_letter(*in->cursor.at))
        in->cursor.at++;
    size_t length = PYR_MIN((size_t)(in->cursor.at - word.place), PYR_MAX_NAME);
    while ((word.place[length] & 0xc0) == 0x80) /* a long name is cut between characters */
        length--;
    memcpy(word.text, word.place, length);
    const char next = pyr_cursor_peek(&in->cursor);
    self->direct = next == ':' && in->cursor.at[1] == '=';
    if (self->direct) {
        in->cursor.at += 2;
        self->assigned = word;
        return strcmp(word.text, "ip") == 0 ? read_alike(self) : PYR_OK;
    }
    if (strstr(word.text, "Perm") != NULL || strcmp(word.text, "Inverse") == 0 ||
        strstr(word.text, "icGroup") != NULL)
        return PYR_REFUSE(in, word.place, "%s is not supported%s", word.text, ADVICE);
    const char *inside = in->cursor.at + 1;
    if (starts_cycle(in->cursor.at) && inside[strspn(inside, "0123456789 \n")] == ',' &&
        inside[strspn(inside, "0123456789, \n")] == ')')
        return PYR_REFUSE(in, word.place,
                          "%s is called with a cycle's points; a move needs :=", word.text);
    if (next == '(') {
        self->depth++;
        in->cursor.at++;
    }
    return PYR_OK;
}

static pyr_status read_mark(scan *self) {
    const char mark = *self->in->cursor.at;
    if (mark == '*' || mark == '^' || mark == '/' || mark == '\\')
        return PYR_REFUSE(self->in, self->in->cursor.at, "'%c' is not supported%s", mark, ADVICE);
    if (mark == '(' || mark == '[') {
        self->depth++;
    } else if (mark == ';') {
        self->depth = 0;
        *self->assigned.text = '\0';
    } else if ((mark == ')' || mark == ']') && self->depth > 0) {
        self->depth--;
    }
    self->in->cursor.at++;
    return PYR_OK;
}

static pyr_status run_pass(scan *self) {
    pyr_cursor *cursor = &self->in->cursor;
    *cursor = pyr_cursor_on(cursor->name, self->text);
    *self->assigned.text = '\0';
    self->depth = 0;
    for (self->direct = false; pyr_cursor_peek(cursor) != '\0';) {
        if (pyr_gap_is_letter(*cursor->at)) {
            PYR_TRY(read_word(self));
        } else {
            PYR_TRY(starts_cycle(cursor->at) ? read_permutation(self) : read_mark(self));
            self->direct = false;
        }
    }
    return PYR_OK;
}

pyr_status pyr_gap_scan(pyr_reading *in) {
    scan self = {.in = in, .text = (char *)in->cursor.start};
    pyr_perm_identity(self.alike, PYR_MAX_POINTS);
    PYR_TRY(run_pass(&self));
    if (self.degree == 0)
        return PYR_REFUSE(
            in, self.text + strspn(self.text, " \n"),
            "this is not a puzzle as .tws, KPuzzle JSON, GAP's language or the plain format");
    PYR_TRY(pyr_gap_make_puzzle(in, self.degree, self.alike));
    self.defining = true;
    return run_pass(&self);
}
