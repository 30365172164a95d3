/* The scramble files of twsearch and ksolve+. A command of ksolve+'s, such as QTM, holds for the
 * scrambles that follow it. */
#include "puzzle/formats/tws_block.h"
#include "puzzle/sequence.h"

/* The lines are one sequence, since a rotation in one relabels the faces in the next. `lines` is an
 * empty text to copy them to. */
static pyr_status read_sequence(pyr_text *lines, const pyr_token *keyword, pyr_reading *in,
                                const pyr_puzzle *puzzle) {
    pyr_colour colouring[PYR_MAX_POINTS];
    pyr_token name;
    PYR_TRY(pyr_read_token(&name, in));
    PYR_TRY(pyr_need_line_end(in));
    const char *start = in->cursor.at;
    const char *end = NULL;
    PYR_TRY(pyr_skip_block(&end, keyword->place, in));
    pyr_text_add(lines, start, (size_t)(end - start));
    PYR_TRY(pyr_text_check(lines, in->error));
    char *sequence = lines->bytes.items;
    for (char *comment = sequence; (comment = strchr(comment, '#')) != NULL;)
        memset(comment, ' ', strcspn(comment, "\n"));
    const char *fault = sequence;
    pyr_copy(colouring, puzzle->solved, puzzle->stickers);
    const pyr_status status = pyr_sequence_play_at(colouring, &fault, pyr_cursor_on(NULL, sequence),
                                                   puzzle, pyr_reading_hooks(in), in->error);
    PYR_TRY(pyr_reading_locate(in, start + (fault - sequence), status));
    return pyr_take_colouring(in, keyword->place, colouring);
}

/* A set that is left out has the goal's pieces, untwisted. */
static pyr_status read_state(const pyr_token *keyword, uint16_t first, pyr_reading *in,
                             const pyr_puzzle *puzzle) {
    pyr_slot slots[PYR_MAX_POINTS];
    if (puzzle->facets == NULL)
        return PYR_REFUSE(in, keyword->place,
                          "this puzzle has no sets; use ScrambleAlg or a colouring");
    in->cursor.at += strcspn(in->cursor.at, "\n"); /* its name */
    PYR_ZERO(slots, puzzle->stickers);
    pyr_slots_of_colouring(slots, puzzle, puzzle->solved);
    for (size_t i = 0; i < puzzle->stickers; i++)
        slots[i].twist = 0;
    PYR_TRY(pyr_read_block(slots, keyword->place,
                           (pyr_block_kind){.first = first, .omitting = puzzle}, in));
    return pyr_take_slots(in, keyword->place, puzzle, slots);
}

static pyr_status read_amount(uint64_t *amount, pyr_reading *in) {
    pyr_token number;
    PYR_TRY(pyr_need_token(&number, in, "a number of moves"));
    return pyr_token_number(amount, &number, 0, UINT32_MAX, in);
}

static pyr_status read_command(const pyr_token *keyword, pyr_reading *in) {
    uint64_t amount = 0;
    if (pyr_token_is(keyword, "QTM")) {
        in->scramble.metric = "quarter";
    } else if (pyr_token_is(keyword, "HTM")) {
        in->scramble.metric = "half";
    } else if (pyr_token_is(keyword, "MaxDepth")) {
        PYR_TRY(read_amount(&amount, in));
        in->scramble.max_depth = amount;
    } else if (pyr_token_is(keyword, "Slack")) {
        PYR_TRY(read_amount(&amount, in));
        if (amount > 0)
            return PYR_REFUSE(in, keyword->place,
                              "Slack above 0 is not supported: only shortest solutions are given");
    } else {
        return pyr_refuse_keyword(in, keyword);
    }
    return pyr_need_line_end(in);
}

static pyr_status read_entry(const pyr_token *keyword, pyr_reading *in, const pyr_puzzle *puzzle) {
    if (pyr_token_is(keyword, "ScrambleAlg")) {
        pyr_text lines = {0};
        const pyr_status status = read_sequence(&lines, keyword, in, puzzle);
        pyr_text_clear(&lines);
        return status;
    }
    if (pyr_token_is(keyword, "Scramble") || pyr_token_is(keyword, "Solved"))
        return read_state(keyword, 1, in, puzzle);
    if (pyr_token_is(keyword, "ScrambleState") || pyr_token_is(keyword, "StartState"))
        return read_state(keyword, 0, in, puzzle);
    if (!pyr_token_is(keyword, "RandomScramble"))
        return read_command(keyword, in);
    const char *end = NULL;
    pyr_hooks_notice(pyr_reading_hooks(in),
                     "RandomScramble in %s is passed over: pyramid-group --random draws positions",
                     in->cursor.name);
    in->cursor.at += strcspn(in->cursor.at, "\n");
    return pyr_skip_block(&end, keyword->place, in);
}

pyr_status pyr_read_scrambles(pyr_reading *in, const pyr_puzzle *puzzle) {
    while (pyr_next_line(&in->cursor) != '\0') {
        pyr_token keyword;
        PYR_TRY(pyr_read_token(&keyword, in));
        PYR_TRY(read_entry(&keyword, in, puzzle));
    }
    return in->positions > 0 ? PYR_OK : PYR_REFUSE(in, in->cursor.at, "there is no scramble in it");
}
