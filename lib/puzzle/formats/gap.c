#include "puzzle/formats/gap.h"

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

static pyr_status read_tokens(pyr_list *tokens, pyr_reading *in) {
    PYR_TRY(pyr_gap_extract_code(in));
    if (strstr(in->cursor.start, "Group") != NULL) /* a large file that has none needs no tokens */
        PYR_TRY(pyr_gap_list_tokens(tokens, in));
    for (size_t i = 1; i < tokens->count; i++)
        if (pyr_gap_calls_group(pyr_list_at(tokens, i)))
            return pyr_gap_read_group(in, pyr_list_at(tokens, 1));
    if (in->group != NULL)
        return PYR_FAIL(in->error, PYR_BAD_INPUT, "%s has no Group, and so none named %.100s",
                        in->cursor.name, in->group);
    return pyr_gap_scan(in);
}

pyr_status pyr_read_gap(pyr_reading *in) {
    pyr_list tokens = pyr_list_of(sizeof(pyr_gap_token));
    const pyr_status status = read_tokens(&tokens, in);
    pyr_list_clear(&tokens);
    return status;
}
