#include "puzzle/formats/gap_tokens.h"

#include <ctype.h>

#include "base/number.h"

static const char PROMPT[] = "gap>";

bool pyr_gap_is_letter(char c) {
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

static char *next_line(char *line) {
    line += strcspn(line, "\n");
    return *line != '\0' ? line + 1 : line;
}

static bool is_log(char *text) {
    for (char *line = text; *line != '\0'; line = next_line(line))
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
    for (char *line = text; *line != '\0'; line = next_line(line)) {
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
    for (const char *end = at; pyr_gap_is_letter(*end) || (*end == '\\' && end[1] > ' ');) {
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
