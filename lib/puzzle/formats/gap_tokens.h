/* The text of a file for GAP, and its tokens. */
#ifndef PYR_PUZZLE_FORMATS_GAP_TOKENS_H
#define PYR_PUZZLE_FORMATS_GAP_TOKENS_H

#include "puzzle/formats/reading.h"

enum {
    PYR_GAP_NESTING = 200, /* of brackets, and of blocks */
    PYR_GAP_TOKENS = 4000000
};

/* Turns the cursor to a copy of the file with just the code in it, on the same lines. Wrapped lines
 * are joined. Comments are blanked, and so is all of a string but its first quote. If the file is a
 * log of a session, so are the prompts and the answers. */
pyr_status pyr_gap_extract_code(pyr_reading *in);

bool pyr_gap_is_letter(char c);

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

/* The list begins and ends with an end, so that every other token has two neighbours. A file past
 * either limit is refused here, before anything is evaluated. */
pyr_status pyr_gap_list_tokens(pyr_list *tokens, pyr_reading *in);

static inline bool pyr_gap_is(const pyr_gap_token *token, const char *text) {
    return *token->place == *text && strlen(text) == token->length &&
           memcmp(token->place, text, token->length) == 0;
}

/* Each of the texts is followed by a blank. */
static inline bool pyr_gap_is_one_of(const pyr_gap_token *token, const char *texts) {
    return pyr_is_listed(token->place, token->length, texts);
}

/* 1 for a word that opens a block, such as `if`; -1 for one that closes it; otherwise 0. */
int pyr_gap_block_step(const pyr_gap_token *token);

/* Whether a call of Group, or of one of its synonyms, begins here. */
bool pyr_gap_calls_group(const pyr_gap_token *token);

#endif
