/* The text of a file for GAP, and its tokens. */
#ifndef PYR_PUZZLE_FORMATS_GAP_TOKENS_H
#define PYR_PUZZLE_FORMATS_GAP_TOKENS_H

#include "puzzle/formats/reading.h"

/* Turns the cursor to a copy of the file with just the code in it, on the same lines. Wrapped lines
 * are joined. Comments are blanked, and so is all of a string but its first quote. If the file is a
 * log of a session, so are the prompts and the answers. */
pyr_status pyr_gap_extract_code(pyr_reading *in);

typedef enum pyr_gap_kind {
    PYR_GAP_END, /* of the file */
    PYR_GAP_WORD,
    PYR_GAP_DIGITS,
    PYR_GAP_MARK
} pyr_gap_kind;

typedef struct pyr_gap_token {
    const char *place;
    uint32_t length;
    uint32_t line;
    pyr_gap_kind kind;
} pyr_gap_token;

/* For "%.*s". */
#define PYR_GAP_TEXT(token) (int)PYR_MIN((token)->length, 60), (token)->place

/* The token at or after `at`, which is on that line. At the end of the text it is an end. */
pyr_gap_token pyr_gap_token_from(const char *at, uint32_t line);

static inline pyr_gap_token pyr_gap_token_after(const pyr_gap_token *token) {
    return pyr_gap_token_from(token->place + token->length, token->line);
}

static inline bool pyr_gap_is(const pyr_gap_token *token, const char *text) {
    return *token->place == *text && strlen(text) == token->length &&
           memcmp(token->place, text, token->length) == 0;
}

/* Each of the texts is followed by a blank. */
static inline bool pyr_gap_is_one_of(const pyr_gap_token *token, const char *texts) {
    return pyr_is_listed(token->place, token->length, texts);
}

/* Such a word may be another spelling of any name. */
static inline bool pyr_gap_has_escape(const pyr_gap_token *token) {
    return memchr(token->place, '\\', token->length) != NULL;
}

bool pyr_gap_is_keyword(const pyr_gap_token *token);

/* 1 for a word that opens a block, such as `if`; -1 for one that closes it; otherwise 0. */
int pyr_gap_block_step(const pyr_gap_token *token);

/* Whether it is Group, or one of its synonyms. */
bool pyr_gap_names_group(const pyr_gap_token *token);

/* In a list of tokens: whether a call of that begins here. */
static inline bool pyr_gap_calls_group(const pyr_gap_token *token) {
    return pyr_gap_names_group(token) && pyr_gap_is(token + 1, "(");
}

typedef struct pyr_gap_outline {
    const char *end; /* of the program, which may quit before its file ends */
    size_t tokens;
    bool has_group;
} pyr_gap_outline;

/* Refuses the code at the cursor unless all of it is in GAP's language. */
pyr_status pyr_gap_check_syntax(pyr_gap_outline *outline, pyr_reading *in);

#endif
