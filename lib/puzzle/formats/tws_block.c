#include "puzzle/formats/tws_block.h"

#include "base/number.h"
#include "puzzle/restate.h"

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
                             pyr_block_kind kind, bool twists, pyr_reading *in) {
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

static pyr_status read_row(pyr_slot *slots, const pyr_set *set, pyr_block_kind kind, bool twists,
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

static pyr_status read_rows(pyr_slot *slots, const pyr_set *set, pyr_block_kind kind,
                            pyr_reading *in) {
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

pyr_status pyr_read_block(pyr_slot *slots, const char *opening, pyr_block_kind kind,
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

pyr_status pyr_skip_block(const char **end, const char *opening, pyr_reading *in) {
    while (pyr_next_line(&in->cursor) != '\0') {
        const bool is_end = pyr_line_is(in->cursor.at, "End");
        *end = in->cursor.at;
        in->cursor.at += strcspn(in->cursor.at, "\n");
        if (is_end)
            return PYR_OK;
    }
    return PYR_REFUSE(in, opening, "this block has no End");
}

bool pyr_line_is(const char *line, const char *word) {
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 &&
           strchr("#\n", line[length + strspn(line + length, " ")]) != NULL;
}

pyr_status pyr_refuse_keyword(pyr_reading *in, const pyr_token *keyword) {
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
