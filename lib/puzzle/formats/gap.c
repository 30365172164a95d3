#include "puzzle/formats/gap.h"

enum {
    MOST_TOKENS = 4000000
};

const char *pyr_gap_move_name(const char *variable) {
    return strncmp(variable, "M_", 2) == 0 && variable[2] != '\0' ? variable + 2 : variable;
}

/* A colour is named after the first of its points. */
pyr_status pyr_gap_make_puzzle(pyr_reading *in, size_t degree, pyr_point *alike) {
    pyr_puzzle *puzzle = in->puzzle;
    PYR_TRY(pyr_puzzle_init(puzzle, in->name, degree, degree, in->error));
    PYR_TRY(pyr_puzzle_number_colours(puzzle, in->error));
    for (size_t point = 0; point < degree; point++)
        puzzle->solved[point] = pyr_orbit_root(alike, (pyr_point)point);
    pyr_puzzle_drop_unused_colours(puzzle);
    return pyr_puzzle_add_set(puzzle, "point", degree, 1, NULL, in->error);
}

/* The list of tokens begins and ends with an end, so that every other token has two neighbours. */
static pyr_status read_program(pyr_reading *in, size_t count) {
    pyr_gap_token *tokens = NULL;
    if (count > MOST_TOKENS)
        return PYR_FAIL(in->error, PYR_BAD_INPUT,
                        "%s: the limit is %d tokens in a file with a Group", in->cursor.name,
                        MOST_TOKENS);
    PYR_TRY(pyr_reading_take(in, count * sizeof *tokens));
    PYR_TAKE(tokens, &in->pool, count + 2, in->error);
    tokens[1] = pyr_gap_token_from(in->cursor.start, 1);
    for (size_t i = 1; i <= count; i++)
        tokens[i + 1] = pyr_gap_token_after(&tokens[i]);
    tokens[0] = tokens[count + 1];
    return pyr_gap_read_group(in, tokens + 1);
}

pyr_status pyr_read_gap(pyr_reading *in) {
    pyr_gap_outline outline;
    PYR_TRY(pyr_gap_extract_code(in));
    PYR_TRY(pyr_gap_check_syntax(&outline, in));
    if (!outline.has_group && strstr(outline.end, "Group") != NULL)
        return PYR_REFUSE(in, outline.end, "the file quits before it comes to its Group");
    *(char *)outline.end = '\0'; /* the code is our own copy */
    if (outline.has_group)
        return read_program(in, outline.tokens);
    if (in->group != NULL)
        return PYR_FAIL(in->error, PYR_BAD_INPUT, "%s has no Group, and so none named %.100s",
                        in->cursor.name, in->group);
    return pyr_gap_scan(in);
}
