#include "puzzle/formats/reading.h"

#include <strings.h>
#include <unistd.h>

#include "base/number.h"
#include "puzzle/restate.h"

pyr_status pyr_reading_locate(const pyr_reading *in, const char *place, pyr_status status) {
    if (!in->in_json)
        return pyr_cursor_locate(&in->cursor, place, status, in->error);
    if (status == PYR_BAD_INPUT)
        pyr_error_wrap(in->error, "%s%s%s", in->cursor.name, *place != '\0' ? ", at " : "", place);
    return status;
}

const pyr_hooks *pyr_reading_hooks(const pyr_reading *in) {
    return in->resources != NULL ? &in->resources->hooks : NULL;
}

pyr_status pyr_reading_take(pyr_reading *in, uint64_t bytes) {
    in->bytes += bytes;
    return pyr_check_room(in->resources, in->bytes, in->cursor.name, in->error);
}

pyr_status pyr_read_token(pyr_token *token, pyr_reading *in) {
    const char **at = &in->cursor.at;
    *at += strspn(*at, " ");
    if (**at == '#')
        *at += strcspn(*at, "\n");
    const size_t length = strcspn(*at, " \n");
    if (length > PYR_MAX_NAME)
        return PYR_REFUSE(in, *at, "a word has more than %d bytes", PYR_MAX_NAME);
    token->place = *at;
    token->text[length] = '\0';
    memcpy(token->text, *at, length);
    *at += length;
    return PYR_OK;
}

pyr_status pyr_need_token(pyr_token *token, pyr_reading *in, const char *what) {
    PYR_TRY(pyr_read_token(token, in));
    return *token->text != '\0' ? PYR_OK : PYR_REFUSE(in, token->place, "expected %s", what);
}

pyr_status pyr_need_line_end(pyr_reading *in) {
    pyr_token extra;
    PYR_TRY(pyr_read_token(&extra, in));
    if (*extra.text != '\0')
        return PYR_REFUSE(in, extra.place, "found '%s' where the line should end", extra.text);
    return PYR_OK;
}

pyr_status pyr_token_number(uint64_t *number, const pyr_token *token, uint64_t least, uint64_t most,
                            pyr_reading *in) {
    return pyr_reading_locate(in, token->place,
                              pyr_parse_number(number, token->text, least, most, in->error));
}

pyr_status pyr_take_line(char **copy, pyr_reading *in) {
    const size_t length = strcspn(in->cursor.at, "#\n");
    PYR_TRY(pyr_reading_take(in, length));
    PYR_TAKE(*copy, &in->pool, length + 1, in->error);
    memcpy(*copy, in->cursor.at, length);
    in->cursor.at += strcspn(in->cursor.at, "\n");
    return PYR_OK;
}

const pyr_set *pyr_declared_set(const pyr_reading *in, const char *name) {
    const uint64_t found = pyr_map_get(&in->set_names, pyr_key_of_name(name, strlen(name)).words);
    return found != 0 ? pyr_list_at(&in->sets, found - 1) : NULL;
}

static pyr_status add_set(pyr_reading *in, const pyr_set *set) {
    PYR_TRY(pyr_list_append(&in->sets, set, 1, in->error));
    in->stickers += set->pieces * set->sides;
    return pyr_map_put(&in->set_names, pyr_key_of_name(set->name, strlen(set->name)).words,
                       in->sets.count, in->error);
}

pyr_status pyr_declare_set(pyr_reading *in, const char *place, const char *name, uint64_t pieces,
                           uint64_t sides) {
    if (*name == '\0' || pyr_is_digit(*name) || strlen(name) > PYR_MAX_NAME ||
        strchr(name, '\n') != NULL)
        return PYR_REFUSE(in, place, "a set needs a short name that does not start with a digit");
    if (pyr_declared_set(in, name) != NULL)
        return PYR_REFUSE(in, place, "there are two sets named %s", name);
    if (pieces == 0 || sides == 0)
        return PYR_REFUSE(in, place, "set %s needs at least one piece and one orientation", name);
    if (pieces > (PYR_MAX_POINTS - in->stickers) / sides)
        return PYR_REFUSE(in, place, "the limit is %d stickers (pieces times orientations)",
                          PYR_MAX_POINTS);
    pyr_set set = {.name = NULL, .pieces = pieces, .sides = sides};
    if (in->sets.count > 0) {
        const pyr_set *before = pyr_list_at(&in->sets, in->sets.count - 1);
        set.first_piece = before->first_piece + before->pieces;
    }
    PYR_TRY(pyr_pool_copy(&set.name, &in->pool, name, in->error));
    return add_set(in, &set);
}

bool pyr_is_listed(const char *word, size_t length, const char *list) {
    for (const char *each = list; *each != '\0'; each = strchr(each, ' ') + 1)
        if (*each == *word && strncmp(each, word, length) == 0 && each[length] == ' ')
            return true;
    return false;
}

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

static pyr_reading begin(pyr_cursor cursor, const pyr_resources *resources, pyr_error *error) {
    return (pyr_reading){.resources = resources,
                         .bytes = strlen(cursor.start),
                         .scramble.max_depth = PYR_ANY_DEPTH,
                         .cursor = cursor,
                         .sets = pyr_list_of(sizeof(pyr_set)),
                         .set_names = pyr_map_of_names(),
                         .error = error};
}

static pyr_status finish(pyr_reading *in, pyr_status status) {
    pyr_list_clear(&in->sets);
    pyr_map_clear(&in->set_names);
    pyr_list_clear(&in->origins);
    pyr_pool_clear(&in->pool);
    return status;
}

pyr_status pyr_format_read(pyr_puzzle *puzzle, const char *name, const char *group,
                           pyr_cursor cursor, const pyr_resources *resources, pyr_error *error) {
    pyr_reading in = begin(cursor, resources, error);
    in.puzzle = puzzle;
    in.name = name;
    in.group = group;
    pyr_status status = read_any(&in);
    if (status == PYR_OK)
        status = pyr_finish_moves(&in);
    if (status == PYR_OK)
        status = pyr_pool_copy(&puzzle->source, &puzzle->pool, cursor.start, error);
    return finish(&in, status);
}

bool pyr_format_has_positions(pyr_cursor cursor) {
    return pyr_next_line(&cursor) == '{' ||
           starts_with_one_of(cursor.at,
                              "Scramble ScrambleState StartState Solved ScrambleAlg CPOS "
                              "QTM HTM Slack MaxDepth MoveLimits RandomScramble ");
}

static pyr_status read_positions(pyr_reading *in, const pyr_puzzle *puzzle) {
    for (size_t i = 0; puzzle->facets != NULL && i < puzzle->sets.count; i++)
        PYR_TRY(add_set(in, pyr_puzzle_set(puzzle, i)));
    if (pyr_next_line(&in->cursor) == '{')
        return pyr_read_pattern(in, puzzle);
    return pyr_read_scrambles(in, puzzle);
}

pyr_status pyr_format_read_positions(pyr_position_visitor visitor, pyr_cursor cursor,
                                     const pyr_puzzle *puzzle, const pyr_resources *resources,
                                     pyr_error *error) {
    pyr_reading in = begin(cursor, resources, error);
    in.visitor = visitor;
    return finish(&in, read_positions(&in, puzzle));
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
    pyr_reading in = begin(cursor, resources, error);
    in.puzzle = puzzle;
    in.visitor = (pyr_position_visitor){.visit = set_goal, .context = &in};
    return finish(&in, read_positions(&in, puzzle));
}

pyr_status pyr_take_colouring(pyr_reading *in, const char *place, const pyr_colour *colouring) {
    pyr_file_position scramble = in->scramble;
    scramble.colouring = colouring;
    in->positions++;
    return pyr_reading_locate(in, place,
                              in->visitor.visit(in->visitor.context, &scramble, in->error));
}

pyr_status pyr_take_slots(pyr_reading *in, const char *place, const pyr_puzzle *puzzle,
                          const pyr_slot *slots) {
    pyr_colour colouring[PYR_MAX_POINTS];
    if (in->puzzle != NULL)
        PYR_TRY(pyr_reading_locate(in, place, pyr_pieces_set_goal(in->puzzle, slots, in->error)));
    PYR_TRY(
        pyr_reading_locate(in, place, pyr_slots_to_colouring(colouring, puzzle, slots, in->error)));
    return pyr_take_colouring(in, place, colouring);
}
