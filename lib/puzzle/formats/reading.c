#include "puzzle/formats/reading.h"

#include "base/number.h"
#include "puzzle/formats/formats.h"

pyr_status pyr_reading_locate(const pyr_reading *in, const char *place, pyr_status status) {
    if (!in->in_json)
        return pyr_cursor_locate(&in->cursor, place, status, in->error);
    if (status == PYR_BAD_INPUT)
        pyr_error_wrap(in->error, "%s%s%s", in->cursor.name, *place != '\0' ? ", at " : "", place);
    return status;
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

pyr_status pyr_take_line(char **copy, pyr_reading *in) {
    const size_t length = strcspn(in->cursor.at, "#\n");
    PYR_TAKE(*copy, &in->pool, length + 1, in->error);
    memcpy(*copy, in->cursor.at, length);
    in->cursor.at += strcspn(in->cursor.at, "\n");
    return PYR_OK;
}

pyr_status pyr_declare_set(pyr_reading *in, const char *place, const char *name, uint64_t pieces,
                           uint64_t sides) {
    if (*name == '\0' || pyr_is_digit(*name) || strlen(name) > PYR_MAX_NAME ||
        strchr(name, '\n') != NULL)
        return PYR_REFUSE(in, place, "a set needs a short name that does not start with a digit");
    for (size_t i = 0; i < in->set_count; i++)
        if (strcmp(in->sets[i].name, name) == 0)
            return PYR_REFUSE(in, place, "there are two sets named %s", name);
    if (pieces == 0 || sides == 0)
        return PYR_REFUSE(in, place, "set %s needs at least one piece and one orientation", name);
    if (in->set_count == PYR_MAX_SETS || pieces > (PYR_MAX_POINTS - in->stickers) / sides)
        return PYR_REFUSE(in, place,
                          "the limit is %d sets, and %d stickers (pieces times orientations)",
                          PYR_MAX_SETS, PYR_MAX_POINTS);
    in->stickers += pieces * sides;
    in->sets[in->set_count] = (pyr_set){.name = NULL, .pieces = pieces, .sides = sides};
    return pyr_pool_copy(&in->sets[in->set_count++].name, &in->pool, name, in->error);
}

static bool starts_with_one_of(const char *text, const char *words) {
    const size_t length = strcspn(text, " \n");
    for (const char *word = words; *word != '\0'; word += strcspn(word, " ") + 1)
        if (strcspn(word, " ") == length && strncmp(word, text, length) == 0)
            return text[length + strspn(text + length, " ")] != ':';
    return false;
}

static pyr_status read_any(pyr_reading *in) {
    const char first = pyr_next_line(&in->cursor);
    if (first == '\0')
        return PYR_REFUSE(in, in->cursor.at, "there is no puzzle in it");
    if (first == '{')
        return pyr_read_kpuzzle(in);
    if (starts_with_one_of(in->cursor.at, "Name Set Solved StartState Move MoveTransformation "))
        return pyr_read_tws(in);
    if (starts_with_one_of(in->cursor.at, "stickers colours colors goal metric move one-way "))
        return pyr_read_plain(in);
    return pyr_read_gap(in);
}

static pyr_status finish(pyr_reading *in, pyr_status status) {
    pyr_list_clear(&in->origins);
    pyr_pool_clear(&in->pool);
    return status;
}

pyr_status pyr_format_read(pyr_puzzle *puzzle, const char *name, pyr_cursor cursor,
                           pyr_error *error) {
    pyr_reading in = {.puzzle = puzzle, .name = name, .cursor = cursor, .error = error};
    pyr_status status = read_any(&in);
    if (status == PYR_OK)
        status = pyr_finish_moves(&in);
    if (status == PYR_OK)
        status = pyr_pool_copy(&puzzle->source, &puzzle->pool, cursor.start, error);
    return finish(&in, status);
}

bool pyr_format_has_positions(pyr_cursor cursor) {
    return pyr_next_line(&cursor) == '{' ||
           starts_with_one_of(cursor.at, "Scramble ScrambleState StartState ScrambleAlg CPOS ");
}

pyr_status pyr_format_read_positions(pyr_list *positions, pyr_cursor cursor,
                                     const pyr_puzzle *puzzle, pyr_error *error) {
    pyr_reading in = {.cursor = cursor, .error = error};
    for (; puzzle->facets != NULL && in.set_count < puzzle->sets.count; in.set_count++)
        in.sets[in.set_count] = *pyr_puzzle_set(puzzle, in.set_count);
    if (pyr_next_line(&in.cursor) == '{')
        return finish(&in, pyr_read_pattern(positions, &in, puzzle));
    return finish(&in, pyr_read_scrambles(positions, &in, puzzle));
}
