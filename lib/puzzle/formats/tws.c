/* The definitions of twsearch and ksolve+. Blocks differ in whether pieces count from 0 or 1, and
 * `Move` alone lists a twist at the slot that its piece leaves. */
#include "puzzle/formats/tws_block.h"
#include "puzzle/sequence.h"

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
    PYR_TRY(pyr_read_block(slots, keyword->place,
                           (pyr_block_kind){.first = pyr_token_is(keyword, "Solved")}, in));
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
    PYR_TRY(pyr_read_block(
        slots, name.place,
        (pyr_block_kind){.first = classic, .is_move = true, .twists_leave = classic}, in));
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
            PYR_TRY(pyr_skip_block(&end, keyword.place, in));
        else if (is_move && !has_goal)
            return PYR_REFUSE(in, keyword.place, "Solved must come before the moves");
        else
            PYR_TRY(is_move ? read_move(in, &keyword) : pyr_refuse_keyword(in, &keyword));
    }
    return PYR_OK;
}

/* A bandaged puzzle may break other rules of the format before it comes to its Block. */
static void blame_bandaging(pyr_reading *in) {
    pyr_cursor line = pyr_cursor_on(in->cursor.name, in->cursor.start);
    for (; pyr_next_line(&line) != '\0'; line.at += strcspn(line.at, "\n")) {
        if (pyr_line_is(line.at, "Block") && pyr_declared_set(in, "Block") == NULL) {
            (void)pyr_refuse_keyword(in, &(pyr_token){.text = "Block", .place = line.at});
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
