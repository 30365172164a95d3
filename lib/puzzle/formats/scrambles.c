/* The scramble files of twsearch and ksolve+. */
#include "base/hooks.h"
#include "puzzle/formats/tws_block.h"
#include "puzzle/sequence.h"

/* Most of ksolve+'s commands change the search for the scrambles after them. Here the options do
 * that, for the whole file. */
static const struct command {
    const char *name;
    const char *advice;
    bool is_block;
} COMMANDS[] = {{"QTM", "--metric quarter counts quarter turns", false},
                {"HTM", "--metric half counts every power as one move", false},
                {"MaxDepth", "--max-depth bounds the search", false},
                {"Slack", "only shortest solutions are given, and --all lists them", false},
                {"RandomScramble", "pyramid-group --random draws positions", true}};

/* The lines are one sequence, since a rotation in one relabels the faces in the next. */
static pyr_status play_lines(pyr_colour *colouring, const char *opening, pyr_reading *in,
                             const pyr_puzzle *puzzle) {
    const char *start = in->cursor.at;
    const char *end = NULL;
    char *sequence = NULL;
    PYR_TRY(pyr_skip_block(&end, opening, in));
    PYR_TAKE(sequence, &in->pool, (size_t)(end - start) + 1, in->error);
    memcpy(sequence, start, (size_t)(end - start));
    for (char *comment = sequence; (comment = strchr(comment, '#')) != NULL;)
        memset(comment, ' ', strcspn(comment, "\n"));
    const pyr_cursor cursor = pyr_cursor_on(NULL, sequence);
    const char *fault = sequence;
    const pyr_status status = pyr_sequence_play_at(colouring, &fault, cursor, puzzle, in->error);
    return pyr_reading_locate(in, start + (fault - sequence), status);
}

static pyr_status read_sequence(pyr_list *positions, const pyr_token *keyword, pyr_reading *in,
                                const pyr_puzzle *puzzle) {
    PYR_TRY(pyr_list_reserve(positions, 1, in->error));
    pyr_colour *colouring = pyr_list_at(positions, positions->count++);
    pyr_copy(colouring, puzzle->solved, puzzle->stickers);
    return play_lines(colouring, keyword->place, in, puzzle);
}

/* A set that is left out has the goal's pieces, untwisted. */
static pyr_status read_state(pyr_list *positions, const pyr_token *keyword, uint16_t first,
                             pyr_reading *in, const pyr_puzzle *puzzle) {
    pyr_slot slots[PYR_MAX_POINTS];
    if (puzzle->facets == NULL)
        return PYR_REFUSE(in, keyword->place,
                          "this puzzle has no sets; use ScrambleAlg or a colouring");
    PYR_ZERO(slots, puzzle->stickers);
    pyr_slots_of_colouring(slots, puzzle, puzzle->solved);
    for (size_t i = 0; i < puzzle->stickers; i++)
        slots[i].twist = 0;
    PYR_TRY(pyr_read_block(slots, keyword->place,
                           (pyr_block_kind){.first = first, .omitting = puzzle}, in));
    return pyr_take_position(positions, in, keyword->place, puzzle, slots);
}

/* Each command gets one notice, however often it is given. */
static pyr_status pass_over_command(bool *noticed, const pyr_token *keyword, pyr_reading *in) {
    for (size_t i = 0; i < PYR_COUNT(COMMANDS); i++) {
        if (!pyr_token_is(keyword, COMMANDS[i].name))
            continue;
        if (!noticed[i])
            pyr_hooks_notice(in->hooks, "%s in %s is passed over: %s", keyword->text,
                             in->cursor.name, COMMANDS[i].advice);
        const char *end = NULL;
        noticed[i] = true;
        return COMMANDS[i].is_block ? pyr_skip_block(&end, keyword->place, in) : PYR_OK;
    }
    return pyr_refuse_keyword(in, keyword);
}

pyr_status pyr_read_scrambles(pyr_list *positions, pyr_reading *in, const pyr_puzzle *puzzle) {
    bool noticed[PYR_COUNT(COMMANDS)] = {false};
    while (pyr_next_line(&in->cursor) != '\0') {
        pyr_token keyword;
        PYR_TRY(pyr_read_token(&keyword, in));
        if (pyr_token_is(&keyword, "ScrambleAlg")) {
            pyr_token name;
            PYR_TRY(pyr_read_token(&name, in));
            PYR_TRY(pyr_need_line_end(in));
            PYR_TRY(read_sequence(positions, &keyword, in, puzzle));
            continue;
        }
        in->cursor.at += strcspn(in->cursor.at, "\n"); /* a name, or a command's number */
        if (pyr_token_is(&keyword, "Scramble") || pyr_token_is(&keyword, "Solved"))
            PYR_TRY(read_state(positions, &keyword, 1, in, puzzle));
        else if (pyr_token_is(&keyword, "ScrambleState") || pyr_token_is(&keyword, "StartState"))
            PYR_TRY(read_state(positions, &keyword, 0, in, puzzle));
        else
            PYR_TRY(pass_over_command(noticed, &keyword, in));
    }
    return positions->count > 0 ? PYR_OK
                                : PYR_REFUSE(in, in->cursor.at, "there is no scramble in it");
}
