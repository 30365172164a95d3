#include "puzzle/formats/formats.h"

#include <strings.h>

#include "puzzle/restate.h"

/* A word that is followed by := is a variable of GAP's. Capitals make no difference. */
static bool starts_with_one_of(const char *text, const char *words) {
    const size_t length = strcspn(text, " \n");
    if (text[length + strspn(text + length, " ")] == ':')
        return false;
    for (const char *each = words; *each != '\0'; each = strchr(each, ' ') + 1)
        if (strncasecmp(each, text, length) == 0 && each[length] == ' ')
            return true;
    return false;
}

/* The plain format and .tws may both begin with a name, and both have the word `move`. */
static bool is_plain(pyr_cursor cursor) {
    if (starts_with_one_of(cursor.at, "name ")) {
        cursor.at += strcspn(cursor.at, "\n");
        (void)pyr_next_line(&cursor);
    }
    return strncmp(cursor.at, "Move ", strlen("Move ")) != 0 &&
           starts_with_one_of(cursor.at,
                              "stickers colours colour colors color goal metric move one-way ");
}

static pyr_status read_any(pyr_reading *in) {
    const char first = pyr_next_line(&in->cursor);
    pyr_status (*read)(pyr_reading * in) = pyr_read_gap;
    if (first == '\0')
        return PYR_REFUSE(in, in->cursor.at, "there is no puzzle in it");
    if (first == '{')
        read = pyr_read_kpuzzle;
    else if (is_plain(in->cursor))
        read = pyr_read_plain;
    else if (starts_with_one_of(in->cursor.at,
                                "Name Set Solved StartState Move MoveTransformation "))
        read = pyr_read_tws;
    if (in->group != NULL && read != pyr_read_gap)
        return PYR_FAIL(in->error, PYR_BAD_INPUT,
                        "%s is not a file for GAP, so it has no group %.100s", in->cursor.name,
                        in->group);
    PYR_TRY(pyr_reading_take(in, strlen(in->cursor.start))); /* for the puzzle's own copy */
    return read(in);
}

static void pyr_reading_clear(pyr_reading *in) {
    pyr_list_clear(&in->sets);
    pyr_map_clear(&in->set_names);
    pyr_list_clear(&in->origins);
    pyr_pool_clear(&in->pool);
}

static pyr_reading begin(pyr_cursor cursor, const pyr_resources *resources, pyr_error *error) {
    return (pyr_reading){.resources = resources,
                         .bytes = strlen(cursor.start),
                         .scramble.max_depth = PYR_ANY_DEPTH,
                         .cursor = cursor,
                         .sets = pyr_list_of(sizeof(pyr_set)),
                         .set_names = pyr_map_of_names(),
                         .error = error};
}

pyr_status pyr_format_read(pyr_puzzle *puzzle, const char *name, const char *group,
                           pyr_cursor cursor, const pyr_resources *resources, pyr_error *error) {
    PYR_SCOPED(pyr_reading) in = begin(cursor, resources, error);
    in.puzzle = puzzle;
    in.name = name;
    in.group = group;
    PYR_TRY(read_any(&in));
    PYR_TRY(pyr_finish_moves(&in));
    return pyr_pool_copy(&puzzle->source, &puzzle->pool, cursor.start, error);
}

bool pyr_format_has_positions(pyr_cursor cursor) {
    return pyr_next_line(&cursor) == '{' ||
           starts_with_one_of(cursor.at,
                              "Scramble ScrambleState StartState Solved ScrambleAlg CPOS "
                              "QTM HTM Slack MaxDepth MoveLimits RandomScramble ");
}

static pyr_status read_positions(pyr_reading *in, const pyr_puzzle *puzzle) {
    for (size_t i = 0; puzzle->facets != NULL && i < puzzle->sets.count; i++)
        PYR_TRY(pyr_reading_add_set(in, pyr_puzzle_set(puzzle, i)));
    if (pyr_next_line(&in->cursor) == '{')
        return pyr_read_pattern(in, puzzle);
    return pyr_read_scrambles(in, puzzle);
}

pyr_status pyr_format_read_positions(pyr_position_visitor visitor, pyr_cursor cursor,
                                     const pyr_puzzle *puzzle, const pyr_resources *resources,
                                     pyr_error *error) {
    PYR_SCOPED(pyr_reading) in = begin(cursor, resources, error);
    in.visitor = visitor;
    return read_positions(&in, puzzle);
}

static pyr_status set_goal(void *context, const pyr_file_position *scramble, pyr_error *error) {
    const pyr_reading *in = context;
    if (in->positions > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "this is a second position, and only one can be the goal");
    return pyr_puzzle_set_solved(in->puzzle, scramble->colouring, error);
}

pyr_status pyr_format_read_goal(pyr_puzzle *puzzle, pyr_cursor cursor,
                                const pyr_resources *resources, pyr_error *error) {
    PYR_SCOPED(pyr_reading) in = begin(cursor, resources, error);
    in.puzzle = puzzle;
    in.visitor = (pyr_position_visitor){.visit = set_goal, .context = &in};
    return read_positions(&in, puzzle);
}
