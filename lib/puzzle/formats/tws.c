/* The definitions of twsearch and ksolve+. Blocks differ in whether pieces count from 0 or 1, and
 * `Move` alone lists a twist at the slot that its piece leaves. */
#include "base/number.h"
#include "puzzle/colouring.h"
#include "puzzle/formats/reading.h"
#include "puzzle/sequence.h"

/* ---- Blocks ----
 *
 * The blocks of twsearch's and ksolve+'s files, which list sets and end with End. */

typedef struct block_kind {
    uint16_t first; /* the number of the first piece */
    bool is_move;
    bool twists_leave;          /* a twist is listed at the slot that its piece leaves */
    const pyr_puzzle *omitting; /* the sets that it omits are passed over; may be NULL */
} block_kind;

/* A twist of -1 is one step back. */
static pyr_status read_twist(pyr_slot *slot, const pyr_token *token, const pyr_set *set,
                             pyr_reading *in) {
    const bool is_negative = *token->text == '-';
    uint64_t number = 0;
    PYR_TRY(pyr_reading_locate(
        in, token->place,
        pyr_parse_number(&number, token->text + is_negative, 0, set->sides - 1, in->error)));
    slot->twist = (uint16_t)(is_negative ? (set->sides - number) % set->sides : number);
    return PYR_OK;
}

static pyr_status read_entry(pyr_slot *slot, const pyr_token *token, const pyr_set *set,
                             block_kind kind, bool twists, pyr_reading *in) {
    if (twists && !kind.is_move && pyr_token_is(token, "?")) {
        slot->period = 1;
        return PYR_OK;
    }
    if (*token->text == '?')
        return PYR_REFUSE(in, token->place,
                          "'?' may stand only for a twist in a position; to ignore where pieces "
                          "are, give them one label in the goal, as with --solved");
    if (twists)
        return read_twist(slot, token, set, in);
    uint64_t number = 0;
    const size_t labels = kind.is_move ? set->pieces : PYR_MAX_POINTS;
    PYR_TRY(pyr_token_number(&number, token, kind.first, kind.first + labels - 1, in));
    *slot = (pyr_slot){.piece = (uint16_t)(number - kind.first + !kind.is_move),
                       .twist = 0,
                       .period = (uint16_t)set->sides};
    return PYR_OK;
}

static pyr_status read_row(pyr_slot *slots, const pyr_set *set, block_kind kind, bool twists,
                           pyr_reading *in) {
    pyr_token token;
    for (size_t count = 0;; count++) {
        PYR_TRY(pyr_read_token(&token, in));
        if ((*token.text == '\0') != (count == set->pieces))
            return PYR_REFUSE(in, token.place, "this row of %s has too %s numbers; it needs %zu",
                              set->name, count < set->pieces ? "few" : "many", set->pieces);
        if (count == set->pieces)
            return PYR_OK;
        PYR_TRY(read_entry(&slots[count], &token, set, kind, twists, in));
    }
}

static bool at_row(pyr_reading *in) {
    const char next = pyr_next_line(&in->cursor);
    return pyr_is_digit(next) || next == '?' || (next == '-' && pyr_is_digit(in->cursor.at[1]));
}

static pyr_status read_rows(pyr_slot *slots, const pyr_set *set, block_kind kind, pyr_reading *in) {
    pyr_point leaving[PYR_MAX_POINTS];
    PYR_TRY(pyr_need_line_end(in));
    if (!at_row(in))
        return PYR_REFUSE(in, in->cursor.at, "expected a row of the pieces of %s", set->name);
    PYR_TRY(read_row(slots, set, kind, false, in));
    if (at_row(in))
        PYR_TRY(read_row(slots, set, kind, true, in));
    if (at_row(in))
        return PYR_REFUSE(in, in->cursor.at, "%s has a third row", set->name);
    for (size_t piece = 0; piece < set->pieces; piece++)
        leaving[piece] = slots[piece].twist;
    for (size_t piece = 0; kind.twists_leave && piece < set->pieces; piece++)
        slots[piece].twist = leaving[slots[piece].piece];
    return PYR_OK;
}

/* Reads from the end of the opening line. A set that is left out keeps what `slots` has for it. */
static pyr_status read_block(pyr_slot *slots, const char *opening, block_kind kind,
                             pyr_reading *in) {
    bool given[PYR_MAX_POINTS]; /* by the first piece of a set */
    PYR_ZERO(given, in->stickers);
    PYR_TRY(pyr_need_line_end(in));
    for (;;) {
        pyr_token name;
        if (pyr_next_line(&in->cursor) == '\0')
            return PYR_REFUSE(in, opening, "this block has no End");
        PYR_TRY(pyr_read_token(&name, in));
        if (pyr_token_is(&name, "End"))
            return pyr_need_line_end(in);
        const pyr_set *set = pyr_declared_set(in, name.text);
        if (set == NULL && kind.omitting != NULL &&
            pyr_omitted_set_at(kind.omitting, name.text) != NULL) {
            while (at_row(in))
                in->cursor.at += strcspn(in->cursor.at, "\n");
            continue;
        }
        if (set == NULL)
            return PYR_REFUSE(in, name.place, "expected End or a set, not '%s'", name.text);
        if (given[set->first_piece])
            return PYR_REFUSE(in, name.place, "%s is given twice", name.text);
        given[set->first_piece] = true;
        PYR_TRY(read_rows(slots + set->first_piece, set, kind, in));
    }
}

/* Whether the line has just this word, and perhaps a comment. */
static bool line_is(const char *line, const char *word) {
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 &&
           strchr("#\n", line[length + strspn(line + length, " ")]) != NULL;
}

/* Steps past the next line that is End, and gives the place where that line begins. */
static pyr_status skip_block(const char **end, const char *opening, pyr_reading *in) {
    while (pyr_next_line(&in->cursor) != '\0') {
        const bool is_end = line_is(in->cursor.at, "End");
        *end = in->cursor.at;
        in->cursor.at += strcspn(in->cursor.at, "\n");
        if (is_end)
            return PYR_OK;
    }
    return PYR_REFUSE(in, opening, "this block has no End");
}

/* Says why a keyword is not supported, or else that it is unknown. */
static pyr_status refuse_keyword(pyr_reading *in, const pyr_token *keyword) {
    static const char *const known[][2] = {
        {"Illegal", "forbidden states are not a group's orbit"},
        {"Block", "bandaging leaves no group"},
        {"ForbiddenPairs", "redundant pairs are found from the moves"},
        {"ForbiddenGroups", "redundant pairs are found from the moves"},
        {"MoveLimits", "every move may be used freely"},
        {"CPOS", "that packing is private to twsearch"}};
    for (size_t i = 0; i < PYR_COUNT(known); i++)
        if (pyr_token_is(keyword, known[i][0]))
            return PYR_REFUSE(in, keyword->place, "%s is not supported: %s", known[i][0],
                              known[i][1]);
    return PYR_REFUSE(in, keyword->place, "'%s' is not a keyword that can stand here",
                      keyword->text);
}

/* ---- A puzzle ---- */

/* Ignore only says what a scramble may leave open, and ksolve+ itself passes over the others. */
static const char IDLE_BLOCKS[] = "Ignore Multiplicators ParallelMoves ";

static pyr_status read_set(pyr_reading *in, const pyr_token *keyword) {
    pyr_token words[3];
    uint64_t sizes[2];
    for (size_t i = 0; i < PYR_COUNT(words); i++)
        PYR_TRY(pyr_need_token(&words[i], in, "a set's name, its pieces and their orientations"));
    for (size_t i = 0; i < PYR_COUNT(sizes); i++)
        PYR_TRY(pyr_token_number(&sizes[i], &words[i + 1], 0, UINT64_MAX, in));
    PYR_TRY(pyr_declare_set(in, keyword->place, words[0].text, sizes[0], sizes[1]));
    return pyr_need_line_end(in);
}

static pyr_status read_goal(pyr_reading *in, const pyr_token *keyword) {
    pyr_slot slots[PYR_MAX_POINTS];
    if (in->sets.count == 0)
        return PYR_REFUSE(in, keyword->place, "a Set must come before %s", keyword->text);
    pyr_slots_identity(slots, in->sets.items, in->sets.count, 1);
    PYR_TRY(read_block(slots, keyword->place,
                       (block_kind){.first = pyr_token_is(keyword, "Solved")}, in));
    PYR_TRY(pyr_reading_locate(
        in, keyword->place,
        pyr_pieces_init(in->puzzle, in->name, in->sets.items, in->sets.count, slots, in->error)));
    in->puzzle->from_zero = !pyr_token_is(keyword, "Solved");
    return PYR_OK;
}

static pyr_status read_move(pyr_reading *in, const pyr_token *keyword) {
    const bool classic = pyr_token_is(keyword, "Move");
    pyr_slot slots[PYR_MAX_POINTS];
    pyr_point perm[PYR_MAX_POINTS];
    pyr_token name;
    PYR_TRY(pyr_need_token(&name, in, "the move's name"));
    const bool names_rotation = pyr_names_rotation(name.text);
    if (!classic && !pyr_token_is(keyword, "MoveTransformation")) {
        char *sequence = NULL;
        PYR_TRY(pyr_take_line(&sequence, in));
        for (char *at = sequence; *(at += pyr_span_outside_brackets(at, ",")) != '\0';)
            *at = ' ';
        if (sequence[strspn(sequence, " ")] == '\0')
            return PYR_REFUSE(in, name.place, "expected the moves that %s stands for", name.text);
        if (pyr_token_is(keyword, "MoveAlias"))
            return pyr_define_move(in, name.place, name.text, NULL, sequence, PYR_SPARE);
        return pyr_define_generator(in, name.place, name.text, NULL, sequence, names_rotation);
    }
    pyr_slots_identity(slots, in->sets.items, in->sets.count, 0);
    PYR_TRY(read_block(slots, name.place,
                       (block_kind){.first = classic, .is_move = true, .twists_leave = classic},
                       in));
    PYR_TRY(
        pyr_reading_locate(in, name.place, pyr_slots_to_move(perm, in->puzzle, slots, in->error)));
    return pyr_define_generator(in, name.place, name.text, perm, NULL, names_rotation);
}

static pyr_status read_items(pyr_reading *in) {
    while (pyr_next_line(&in->cursor) != '\0') {
        const bool has_goal = in->puzzle->stickers > 0;
        const char *end = NULL;
        pyr_token keyword;
        PYR_TRY(pyr_read_token(&keyword, in));
        const bool is_move =
            pyr_token_is(&keyword, "Move") || pyr_token_is(&keyword, "MoveTransformation") ||
            pyr_token_is(&keyword, "MoveAlias") || pyr_token_is(&keyword, "MoveSequence");
        if (pyr_token_is(&keyword, "Name"))
            in->cursor.at += strcspn(in->cursor.at, "\n");
        else if (pyr_token_is(&keyword, "Set") && !has_goal)
            PYR_TRY(read_set(in, &keyword));
        else if ((pyr_token_is(&keyword, "Solved") || pyr_token_is(&keyword, "StartState")) &&
                 !has_goal)
            PYR_TRY(read_goal(in, &keyword));
        else if (pyr_is_listed(keyword.text, strlen(keyword.text), IDLE_BLOCKS))
            PYR_TRY(skip_block(&end, keyword.place, in));
        else if (is_move && !has_goal)
            return PYR_REFUSE(in, keyword.place, "Solved must come before the moves");
        else
            PYR_TRY(is_move ? read_move(in, &keyword) : refuse_keyword(in, &keyword));
    }
    return PYR_OK;
}

/* A bandaged puzzle may break other rules of the format before it comes to its Block. */
static void blame_bandaging(pyr_reading *in) {
    pyr_cursor line = pyr_cursor_on(in->cursor.name, in->cursor.start);
    for (; pyr_next_line(&line) != '\0'; line.at += strcspn(line.at, "\n")) {
        if (line_is(line.at, "Block") && pyr_declared_set(in, "Block") == NULL) {
            (void)refuse_keyword(in, &(pyr_token){.text = "Block", .place = line.at});
            return;
        }
    }
}

pyr_status pyr_read_tws(pyr_reading *in) {
    const pyr_status status = read_items(in);
    if (status == PYR_BAD_INPUT)
        blame_bandaging(in);
    return status;
}

/* ---- Scramble files ----
 *
 * The scramble files of twsearch and ksolve+. A command of ksolve+'s, such as QTM, holds for the
 * scrambles that follow it. */

/* The lines are one sequence, since a rotation in one relabels the faces in the next. */
static pyr_status read_sequence(const pyr_token *keyword, pyr_reading *in,
                                const pyr_puzzle *puzzle) {
    PYR_SCOPED(pyr_text) lines = {0};
    pyr_colour colouring[PYR_MAX_POINTS];
    pyr_token name;
    PYR_TRY(pyr_read_token(&name, in));
    PYR_TRY(pyr_need_line_end(in));
    const char *start = in->cursor.at;
    const char *end = NULL;
    PYR_TRY(skip_block(&end, keyword->place, in));
    pyr_text_add(&lines, start, (size_t)(end - start));
    PYR_TRY(pyr_text_check(&lines, in->error));
    char *sequence = lines.bytes.items;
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
    PYR_TRY(
        read_block(slots, keyword->place, (block_kind){.first = first, .omitting = puzzle}, in));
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
        return refuse_keyword(in, keyword);
    }
    return pyr_need_line_end(in);
}

static pyr_status read_scramble_entry(const pyr_token *keyword, pyr_reading *in,
                                      const pyr_puzzle *puzzle) {
    if (pyr_token_is(keyword, "ScrambleAlg"))
        return read_sequence(keyword, in, puzzle);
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
    return skip_block(&end, keyword->place, in);
}

pyr_status pyr_read_scrambles(pyr_reading *in, const pyr_puzzle *puzzle) {
    while (pyr_next_line(&in->cursor) != '\0') {
        pyr_token keyword;
        PYR_TRY(pyr_read_token(&keyword, in));
        PYR_TRY(read_scramble_entry(&keyword, in, puzzle));
    }
    return in->positions > 0 ? PYR_OK : PYR_REFUSE(in, in->cursor.at, "there is no scramble in it");
}
