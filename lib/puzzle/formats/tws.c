/* twsearch's definitions and scramble files. Blocks differ in whether pieces count from 0 or 1, and
 * `Move` alone lists a twist at the slot that its piece leaves. */
#include "base/number.h"
#include "puzzle/formats/reading.h"
#include "puzzle/sequence.h"

typedef struct block {
    uint16_t first; /* the number of the first piece */
    bool is_move;
    bool twists_leave;
} block;

static bool is(const pyr_token *token, const char *word) {
    return strcmp(token->text, word) == 0;
}

static pyr_status to_number(uint64_t *number, const pyr_token *token, uint64_t least, uint64_t most,
                            pyr_reading *in) {
    return pyr_reading_locate(in, token->place,
                              pyr_parse_number(number, token->text, least, most, in->error));
}

static pyr_status read_entry(pyr_slot *slot, const pyr_token *token, const pyr_set *set, block kind,
                             bool twists, pyr_reading *in) {
    uint64_t number = 0;
    if (is(token, "?") && (kind.is_move || !twists))
        return PYR_REFUSE(in, token->place,
                          "'?' may stand only for a twist in a position; to ignore "
                          "where pieces are, give them one label");
    if (is(token, "?"))
        slot->period = 1;
    else if (twists)
        PYR_TRY(to_number(&number, token, 0, set->sides - 1, in));
    else
        PYR_TRY(to_number(&number, token, kind.first,
                          kind.first + (kind.is_move ? set->pieces : PYR_MAX_POINTS) - 1, in));
    if (twists)
        slot->twist = (uint16_t)number;
    else
        *slot = (pyr_slot){.piece = (uint16_t)(number - kind.first + !kind.is_move),
                           .twist = 0,
                           .period = (uint16_t)set->sides};
    return PYR_OK;
}

static pyr_status read_row(pyr_slot *slots, const pyr_set *set, block kind, bool twists,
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
    return pyr_is_digit(next) || next == '?';
}

static pyr_status read_rows(pyr_slot *slots, const pyr_set *set, block kind, pyr_reading *in) {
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

/* A set that is left out keeps what `slots` has for it. */
static pyr_status read_body(pyr_slot *slots, const char *opening, block kind, pyr_reading *in) {
    bool given[PYR_MAX_SETS] = {false};
    PYR_TRY(pyr_need_line_end(in));
    for (;;) {
        pyr_token name;
        size_t index = 0;
        size_t first = 0;
        if (pyr_next_line(&in->cursor) == '\0')
            return PYR_REFUSE(in, opening, "this block has no End");
        PYR_TRY(pyr_read_token(&name, in));
        if (is(&name, "End"))
            return pyr_need_line_end(in);
        for (; index < in->set_count && !is(&name, in->sets[index].name); index++)
            first += in->sets[index].pieces;
        if (index == in->set_count || given[index])
            return PYR_REFUSE(in, name.place,
                              index == in->set_count ? "expected End or a set, not '%s'"
                                                     : "%s is given twice",
                              name.text);
        given[index] = true;
        PYR_TRY(read_rows(slots + first, &in->sets[index], kind, in));
    }
}

static pyr_status read_set(pyr_reading *in, const pyr_token *keyword) {
    pyr_token words[3];
    uint64_t sizes[2];
    for (size_t i = 0; i < PYR_COUNT(words); i++)
        PYR_TRY(pyr_need_token(&words[i], in, "a set's name, its pieces and their orientations"));
    for (size_t i = 0; i < PYR_COUNT(sizes); i++)
        PYR_TRY(to_number(&sizes[i], &words[i + 1], 0, UINT64_MAX, in));
    PYR_TRY(pyr_declare_set(in, keyword->place, words[0].text, sizes[0], sizes[1]));
    return pyr_need_line_end(in);
}

static pyr_status read_goal(pyr_reading *in, const pyr_token *keyword) {
    pyr_slot slots[PYR_MAX_POINTS];
    if (in->set_count == 0)
        return PYR_REFUSE(in, keyword->place, "a Set must come before %s", keyword->text);
    pyr_slots_identity(slots, in->sets, in->set_count, 1);
    PYR_TRY(read_body(slots, keyword->place, (block){.first = is(keyword, "Solved")}, in));
    PYR_TRY(pyr_reading_locate(
        in, keyword->place,
        pyr_pieces_init(in->puzzle, in->name, in->sets, in->set_count, slots, in->error)));
    in->puzzle->from_zero = !is(keyword, "Solved");
    return PYR_OK;
}

static pyr_status read_move(pyr_reading *in, const pyr_token *keyword) {
    const bool classic = is(keyword, "Move");
    pyr_slot slots[PYR_MAX_POINTS];
    pyr_point perm[PYR_MAX_POINTS];
    pyr_token name;
    PYR_TRY(pyr_need_token(&name, in, "the move's name"));
    const pyr_role role =
        pyr_names_rotation(name.text) || is(keyword, "MoveAlias") ? PYR_SPARE : PYR_TWO_WAY;
    if (!classic && !is(keyword, "MoveTransformation")) {
        char *sequence = NULL;
        PYR_TRY(pyr_take_line(&sequence, in));
        for (char *comma = sequence; (comma = strchr(comma, ',')) != NULL;)
            *comma = ' ';
        if (sequence[strspn(sequence, " ")] == '\0')
            return PYR_REFUSE(in, name.place, "expected the moves that %s stands for", name.text);
        return pyr_define_move(in, name.place, name.text, NULL, sequence, role);
    }
    pyr_slots_identity(slots, in->sets, in->set_count, 0);
    PYR_TRY(read_body(slots, name.place,
                      (block){.first = classic, .is_move = true, .twists_leave = classic}, in));
    PYR_TRY(
        pyr_reading_locate(in, name.place, pyr_slots_to_move(perm, in->puzzle, slots, in->error)));
    return pyr_define_move(in, name.place, name.text, perm, NULL, role);
}

static pyr_status refuse_keyword(pyr_reading *in, const pyr_token *keyword) {
    static const char *const known[][2] = {
        {"Illegal", "forbidden states are not a group's orbit"},
        {"Block", "bandaging leaves no group"},
        {"Ignore", "give pieces one label, or '?' for a twist, instead"},
        {"ForbiddenPairs", "redundant pairs are found from the moves"},
        {"ForbiddenGroups", "redundant pairs are found from the moves"},
        {"ParallelMoves", "redundant pairs are found from the moves"},
        {"Multiplicators", "use --metric and --moves instead"},
        {"MoveLimits", "every move may be used freely"},
        {"CPOS", "that packing is private to twsearch"}};
    for (size_t i = 0; i < PYR_COUNT(known); i++)
        if (is(keyword, known[i][0]))
            return PYR_REFUSE(in, keyword->place, "%s is not supported: %s", known[i][0],
                              known[i][1]);
    return PYR_REFUSE(in, keyword->place, "'%s' is not a keyword that can stand here",
                      keyword->text);
}

pyr_status pyr_read_tws(pyr_reading *in) {
    while (pyr_next_line(&in->cursor) != '\0') {
        const bool has_goal = in->puzzle->stickers > 0;
        pyr_token keyword;
        PYR_TRY(pyr_read_token(&keyword, in));
        const bool is_move = is(&keyword, "Move") || is(&keyword, "MoveTransformation") ||
                             is(&keyword, "MoveAlias") || is(&keyword, "MoveSequence");
        if (is(&keyword, "Name"))
            in->cursor.at += strcspn(in->cursor.at, "\n");
        else if (is(&keyword, "Set") && !has_goal)
            PYR_TRY(read_set(in, &keyword));
        else if ((is(&keyword, "Solved") || is(&keyword, "StartState")) && !has_goal)
            PYR_TRY(read_goal(in, &keyword));
        else if (is_move && !has_goal)
            return PYR_REFUSE(in, keyword.place, "Solved must come before the moves");
        else
            PYR_TRY(is_move ? read_move(in, &keyword) : refuse_keyword(in, &keyword));
    }
    return PYR_OK;
}

static pyr_status play_lines(pyr_colour *colouring, pyr_list *turns, const char *opening,
                             pyr_reading *in, const pyr_puzzle *puzzle) {
    PYR_TRY(pyr_need_line_end(in));
    while (pyr_next_line(&in->cursor) != '\0') {
        const char *place = in->cursor.at;
        char *line = NULL;
        PYR_TRY(pyr_take_line(&line, in));
        if (strncmp(line, "End", 3) == 0 && line[3 + strspn(line + 3, " ")] == '\0') {
            pyr_sequence_apply(colouring, puzzle, turns);
            return PYR_OK;
        }
        PYR_TRY(pyr_reading_locate(in, place, pyr_sequence_parse(turns, line, puzzle, in->error)));
    }
    return PYR_REFUSE(in, opening, "this block has no End");
}

/* A set that is left out has the goal's pieces, untwisted. */
static pyr_status read_state(pyr_colour *colouring, const pyr_token *keyword, pyr_reading *in,
                             const pyr_puzzle *puzzle) {
    pyr_slot slots[PYR_MAX_POINTS] = {{0}};
    if (puzzle->facets == NULL)
        return PYR_REFUSE(in, keyword->place,
                          "this puzzle has no sets; use ScrambleAlg or a colouring");
    pyr_slots_of_colouring(slots, puzzle, puzzle->solved);
    for (size_t i = 0; i < puzzle->stickers; i++)
        slots[i].twist = 0;
    PYR_TRY(read_body(slots, keyword->place, (block){.first = is(keyword, "Scramble")}, in));
    return pyr_reading_locate(in, keyword->place,
                              pyr_slots_to_colouring(colouring, puzzle, slots, in->error));
}

pyr_status pyr_read_scrambles(pyr_list *positions, pyr_reading *in, const pyr_puzzle *puzzle) {
    while (pyr_next_line(&in->cursor) != '\0') {
        pyr_token keyword;
        pyr_token name;
        PYR_TRY(pyr_read_token(&keyword, in));
        PYR_TRY(pyr_read_token(&name, in));
        PYR_TRY(pyr_list_reserve(positions, 1, in->error));
        pyr_colour *colouring = pyr_list_at(positions, positions->count++);
        pyr_list turns = pyr_list_of(sizeof(pyr_turn));
        pyr_copy(colouring, puzzle->solved, puzzle->stickers);
        const bool is_state =
            is(&keyword, "Scramble") || is(&keyword, "ScrambleState") || is(&keyword, "StartState");
        pyr_status status = PYR_OK;
        if (is(&keyword, "ScrambleAlg"))
            status = play_lines(colouring, &turns, keyword.place, in, puzzle);
        else if (is_state)
            status = read_state(colouring, &keyword, in, puzzle);
        else
            status = refuse_keyword(in, &keyword);
        pyr_list_clear(&turns);
        PYR_TRY(status);
    }
    return PYR_OK;
}
