/* The blocks of twsearch's and ksolve+'s files, which list sets and end with End. */
#ifndef PYR_PUZZLE_FORMATS_TWS_BLOCK_H
#define PYR_PUZZLE_FORMATS_TWS_BLOCK_H

#include "puzzle/formats/reading.h"

typedef struct pyr_block_kind {
    uint16_t first; /* the number of the first piece */
    bool is_move;
    bool twists_leave;          /* a twist is listed at the slot that its piece leaves */
    const pyr_puzzle *omitting; /* the sets that it omits are passed over; may be NULL */
} pyr_block_kind;

/* Reads from the end of the opening line. A set that is left out keeps what `slots` has for it. */
pyr_status pyr_read_block(pyr_slot *slots, const char *opening, pyr_block_kind kind,
                          pyr_reading *in);

/* Steps past the next line that is End, and gives the place where that line begins. */
pyr_status pyr_skip_block(const char **end, const char *opening, pyr_reading *in);

/* Whether the line has just this word, and perhaps a comment. */
bool pyr_line_is(const char *line, const char *word);

/* Says why a keyword is not supported, or else that it is unknown. */
pyr_status pyr_refuse_keyword(pyr_reading *in, const pyr_token *keyword);

#endif
