#include "puzzle/formats/gap_tokens.h"

#include <ctype.h>

#include "base/number.h"

static const char PROMPT[] = "gap>";

static bool gap_is_letter(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '@' || (unsigned char)c >= 0x80;
}

/* ---- The code ---- */

static void blank(char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] != '\n')
            text[i] = ' ';
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_log(char *text) {
    for (char *line = text; *line != '\0'; line += pyr_line_length(line))
        if (starts_with(line + strspn(line, " "), PROMPT))
            return true;
    return false;
}

static bool has_code(const char *line) {
    const size_t length = strcspn(line, "#\n");
    return memchr(line, ';', length) != NULL || memmem(line, length, ":=", 2) != NULL;
}

/* A line without a prompt is GAP's answer, unless it has code in it, or the statement before it is
 * unfinished. */
static void keep_what_was_typed(char *text) {
    char last = ';';
    for (char *line = text; *line != '\0'; line += pyr_line_length(line)) {
        line += strspn(line, " ");
        if (starts_with(line, PROMPT))
            blank(line, strlen(PROMPT));
        else if (*line == '>')
            blank(line, 1);
        else if (last == ';' && !has_code(line))
            blank(line, strcspn(line, "\n"));
        for (size_t i = 0, length = strcspn(line, "#\n"); i < length; i++)
            if (line[i] != ' ')
                last = line[i];
    }
}

/* The length of the string or the character that begins with this quote, or else 0. A string that
 * is not closed ends with its line. */
static size_t quoted_length(const char *at) {
    if (at[0] == '\'') {
        const size_t inside = at[1] == '\\' ? 2 : 1;
        return strnlen(at, inside + 2) == inside + 2 && at[inside + 1] == '\'' ? inside + 2 : 0;
    }
    if (starts_with(at, "\"\"\"")) {
        const char *end = strstr(at + 3, "\"\"\"");
        return end != NULL ? (size_t)(end + 3 - at) : strlen(at);
    }
    size_t length = 1;
    while (at[length] != '\0' && at[length] != '\n' && at[length] != '"')
        length += at[length] == '\\' && at[length + 1] != '\0' ? 2 : 1;
    return at[length] == '"' ? length + 1 : length;
}

static void blank_comments_and_strings(char *text) {
    for (char *at = text; (at = strpbrk(at, "#\"'")) != NULL; at++) {
        const bool is_comment = *at == '#';
        const size_t length = is_comment ? strcspn(at, "\n") : quoted_length(at);
        blank(at, length);
        if (!is_comment && length > 0)
            *at = '"';
    }
}

/* The length of the backslash and line end that GAP wraps a long line with, or else 0. A number
 * that is wrapped goes on at the next digit, even if an editor has put blanks before that. */
static size_t wrap_length(const char *at, bool follows_digit) {
    if (at[0] != '\\' || at[1 + strspn(at + 1, " ")] != '\n')
        return 0;
    const size_t widest = 1 + strspn(at + 1, " \n");
    return follows_digit && pyr_is_digit(at[widest]) ? widest : 2 + strspn(at + 1, " ");
}

/* The line ends that are taken out are put back after the joined line. */
static void join_wrapped_lines(char *text) {
    char *end = text;
    size_t owed = 0;
    for (const char *at = text; *at != '\0';) {
        size_t length = wrap_length(at, end > text && pyr_is_digit(end[-1]));
        if (length == 0 && *at == '\n')
            for (; owed > 0; owed--)
                *end++ = '\n';
        if (length == 0)
            *end++ = *at++;
        for (; length > 0; length--)
            owed += *at++ == '\n';
    }
    *end = '\0';
}

pyr_status pyr_gap_extract_code(pyr_reading *in) {
    const char *copy = NULL;
    PYR_TRY(pyr_reading_take(in, strlen(in->cursor.start)));
    PYR_TRY(pyr_pool_copy(&copy, &in->pool, in->cursor.start, in->error));
    char *text = (char *)copy;
    if (is_log(text))
        keep_what_was_typed(text);
    blank_comments_and_strings(text);
    join_wrapped_lines(text);
    in->cursor = pyr_cursor_on(in->cursor.name, text);
    return PYR_OK;
}

/* ---- Its tokens ---- */

int pyr_gap_block_step(const pyr_gap_token *token) {
    if (token->kind != PYR_GAP_WORD)
        return 0;
    if (pyr_gap_is_one_of(token, "function do if repeat "))
        return 1;
    return pyr_gap_is_one_of(token, "end od fi until ") ? -1 : 0;
}

bool pyr_gap_is_keyword(const pyr_gap_token *token) {
    return pyr_gap_block_step(token) != 0 ||
           pyr_gap_is_one_of(token, "and or not in mod then elif else for while local return break "
                                    "continue quit QUIT ");
}

bool pyr_gap_names_group(const pyr_gap_token *token) {
    return pyr_gap_is_one_of(token, "Group GroupWithGenerators GroupByGenerators ");
}

/* A backslash makes a letter of any character. */
pyr_gap_token pyr_gap_token_from(const char *at, uint32_t line) {
    for (; *at == ' ' || *at == '\n'; at++)
        line += *at == '\n';
    pyr_gap_token token = {.place = at, .length = 0, .line = line, .kind = PYR_GAP_DIGITS};
    for (const char *end = at; gap_is_letter(*end) || (*end == '\\' && end[1] > ' ');) {
        if (!pyr_is_digit(*end))
            token.kind = PYR_GAP_WORD;
        end += *end == '\\' ? 2 : 1;
        token.length = (uint32_t)(end - at);
    }
    if (*at == '\0') {
        token.kind = PYR_GAP_END;
    } else if (token.length == 0) {
        token.kind = PYR_GAP_MARK;
        token.length = at[1] != ' ' && pyr_is_listed(at, 2, ":= .. -> <> <= >= ") ? 2 : 1;
    }
    return token;
}

/* ---- Checking the syntax ----
 *
 * Whether a text is in GAP's language at all. Any file that no other reader knows comes here, and
 * must not be taken for a puzzle just because it has cycles in it.
 *
 * Operands and operators must alternate, brackets and blocks must match, and statements must end.
 * What people leave out where only one thing can be meant is let pass: the commas of a cycle, and
 * the semicolon of an assignment or of the last statement. */

enum {
    MOST_NESTING = 200
};

static const char OPENINGS[] = "( [ { function if do repeat ";
static const char BINARY[] = "* / ^ + - mod = <> < > <= >= and or in := -> .. ";

typedef struct checker {
    pyr_reading *in;
    pyr_gap_token open[MOST_NESTING + 1]; /* brackets and blocks, from 1 */
    size_t depth;
    pyr_gap_token first; /* of the outermost statement in hand */
    bool assigns;        /* that statement does */
    size_t statements;   /* that have ended */
    pyr_gap_token previous;
    bool has_operand; /* one has just ended */
    bool in_header;   /* the arguments of a function are being named */
} checker;

static pyr_status refuse(const checker *self, const pyr_gap_token *token, const char *cause) {
    if (self->statements == 0 && !self->assigns)
        return PYR_REFUSE(self->in, self->first.place,
                          "this is not a puzzle as .tws, KPuzzle JSON, GAP's language or the plain "
                          "format, none of which begins so; a title needs a # before it");
    return PYR_REFUSE(self->in, token->place, "this is not GAP's language: '%.*s' %s",
                      PYR_GAP_TEXT(token), cause);
}

static bool closes(const pyr_gap_token *token, const pyr_gap_token *opening) {
    static const char *const pairs[][2] = {{"(", ")"},         {"[", "]"},   {"{", "}"},
                                           {"if", "fi"},       {"do", "od"}, {"function", "end"},
                                           {"repeat", "until"}};
    for (size_t i = 0; i < PYR_COUNT(pairs); i++)
        if (pyr_gap_is(opening, pairs[i][0]))
            return pyr_gap_is(token, pairs[i][1]);
    return false;
}

static bool is_in_brackets(const checker *self) {
    return self->depth > 0 && self->open[self->depth].kind == PYR_GAP_MARK;
}

static pyr_status end_statement(checker *self, const pyr_gap_token *token) {
    if (is_in_brackets(self) || (token->kind == PYR_GAP_END && self->depth > 0))
        return refuse(self, &self->open[self->depth], "is not closed");
    if (pyr_gap_is_one_of(&self->previous, BINARY))
        return refuse(self, &self->previous, "has nothing after it");
    self->has_operand = false;
    if (self->depth == 0) {
        self->statements++;
        self->assigns = false;
        self->first = pyr_gap_is(token, ";") ? pyr_gap_token_after(token) : *token;
    }
    return PYR_OK;
}

/* A word on a line of its own is a title, and no call of a function. */
static bool is_title(const checker *self) {
    const pyr_gap_token second = pyr_gap_token_after(&self->first);
    return self->first.kind == PYR_GAP_WORD && !pyr_gap_is_keyword(&self->first) &&
           !self->assigns && second.kind != PYR_GAP_END && second.line > self->first.line;
}

static pyr_status take_operand(checker *self, const pyr_gap_token *token) {
    const pyr_gap_token next = pyr_gap_token_after(token);
    const bool begins_anew = self->depth == 0 && token->line > self->previous.line &&
                             pyr_gap_is(&next, ":=") &&
                             (self->assigns || self->previous.kind == PYR_GAP_MARK);
    const bool is_in_cycle = token->kind == PYR_GAP_DIGITS &&
                             self->previous.kind == PYR_GAP_DIGITS && self->depth > 0 &&
                             pyr_gap_is(&self->open[self->depth], "(");
    if (self->has_operand && begins_anew)
        PYR_TRY(end_statement(self, token));
    else if (self->has_operand && !is_in_cycle)
        return refuse(self, token, "has no operator or semicolon before it");
    self->has_operand = true;
    return PYR_OK;
}

static pyr_status open_level(checker *self, const pyr_gap_token *token) {
    if (self->depth == MOST_NESTING)
        return PYR_REFUSE(self->in, token->place, "brackets or blocks nest more than %d deep",
                          MOST_NESTING);
    self->open[++self->depth] = *token;
    self->in_header = self->in_header || pyr_gap_is(token, "function");
    self->has_operand = false;
    return PYR_OK;
}

static pyr_status close_level(checker *self, const pyr_gap_token *token) {
    if (self->depth == 0 || !closes(token, &self->open[self->depth]))
        return refuse(self, token, "closes nothing that is open");
    self->depth--;
    self->has_operand = !self->in_header && !pyr_gap_is(token, "until");
    self->in_header = false;
    return PYR_OK;
}

static pyr_status take_token(checker *self, const pyr_gap_token *token) {
    if (pyr_gap_is(token, ";"))
        return end_statement(self, token);
    if (pyr_gap_is_one_of(token, OPENINGS))
        return open_level(self, token);
    if (pyr_gap_is_one_of(token, ") ] } ") || pyr_gap_block_step(token) < 0)
        return close_level(self, token);
    const bool is_sign = pyr_gap_is_one_of(token, "+ - ");
    if (pyr_gap_is_one_of(token, BINARY) && !is_sign && !self->has_operand)
        return refuse(self, token, "has nothing before it");
    if (pyr_gap_is_one_of(token, BINARY) || pyr_gap_is_one_of(token, ", . ! ") ||
        pyr_gap_is_keyword(token) || (pyr_gap_is(token, ":") && is_in_brackets(self))) {
        self->assigns = self->assigns || pyr_gap_is(token, ":=");
        self->has_operand = false;
        return PYR_OK;
    }
    if (token->kind == PYR_GAP_MARK && !pyr_gap_is_one_of(token, "\" ~ "))
        return refuse(self, token, "cannot stand here");
    return take_operand(self, token);
}

/* GAP reads nothing after `quit`. */
pyr_status pyr_gap_check_syntax(pyr_gap_outline *outline, pyr_reading *in) {
    pyr_gap_token token = pyr_gap_token_from(in->cursor.start, 1);
    checker self = {.in = in, .first = token, .previous = {.place = ""}};
    *outline = (pyr_gap_outline){0};
    for (; token.kind != PYR_GAP_END; token = pyr_gap_token_after(&token)) {
        if (self.depth == 0 && pyr_gap_is_one_of(&token, "quit QUIT "))
            break;
        PYR_TRY(take_token(&self, &token));
        outline->tokens++;
        if (pyr_gap_is(&token, "(") && pyr_gap_names_group(&self.previous))
            outline->has_group = true;
        self.previous = token;
    }
    outline->end = token.place;
    if (is_title(&self))
        return refuse(&self, &self.first, "begins a statement that does not end");
    return end_statement(&self, &token);
}
