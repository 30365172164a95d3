/* Our own format, which says all that the model can:
 *
 *     name ring            may come first, and is passed over
 *     colours a a b b      or: stickers 4
 *     goal any             or fixed, the default
 *     metric half          or forward, or quarter, the default
 *     move R (1,2,3)       cycles push; a list such as 3 1 2 4 pulls
 *     one-way P (3,4,1)
 */
#include <ctype.h>

#include "algebra/notation.h"
#include "puzzle/formats/reading.h"
#include "puzzle/problem.h"

static pyr_status read_stickers(pyr_reading *in) {
    pyr_token count;
    uint64_t stickers = 0;
    PYR_TRY(pyr_need_token(&count, in, "the number of stickers"));
    PYR_TRY(pyr_token_number(&stickers, &count, 1, PYR_MAX_POINTS, in));
    PYR_TRY(pyr_puzzle_init(in->puzzle, in->name, stickers, stickers, in->error));
    return pyr_puzzle_number_colours(in->puzzle, in->error);
}

static pyr_status read_colours(pyr_reading *in) {
    pyr_puzzle *puzzle = in->puzzle;
    const pyr_cursor start = in->cursor;
    pyr_token name = {.text = "?"};
    size_t stickers = 0;
    for (; *name.text != '\0' && stickers <= PYR_MAX_POINTS; stickers += *name.text != '\0')
        PYR_TRY(pyr_read_token(&name, in));
    PYR_TRY(pyr_reading_locate(in, start.at,
                               pyr_puzzle_init(puzzle, in->name, stickers, stickers, in->error)));
    in->cursor = start;
    puzzle->colours = 0;
    for (size_t sticker = 0; sticker < stickers; sticker++) {
        PYR_TRY(pyr_read_token(&name, in));
        if (strpbrk(name.text, ",;/") != NULL)
            return PYR_REFUSE(in, name.place,
                              "a colour's name may not hold a comma, semicolon or slash");
        const size_t colour = pyr_find_name(name.text, puzzle->colour_names, puzzle->colours);
        if (colour == puzzle->colours)
            PYR_TRY(pyr_pool_copy(&puzzle->colour_names[puzzle->colours++], &puzzle->pool,
                                  name.text, in->error));
        puzzle->solved[sticker] = (pyr_colour)colour;
    }
    return PYR_OK;
}

static pyr_status read_move(pyr_reading *in, pyr_role role) {
    pyr_point perm[PYR_MAX_POINTS];
    pyr_token name;
    char *line = NULL;
    PYR_TRY(pyr_need_token(&name, in, "the move's name"));
    PYR_TRY(pyr_take_line(&line, in));
    PYR_TRY(pyr_reading_locate(
        in, name.place, pyr_perm_read_whole(perm, NULL, line, in->puzzle->stickers, in->error)));
    return pyr_define_move(in, name.place, name.text, perm, NULL, role);
}

static pyr_status read_setting(pyr_reading *in, bool is_goal) {
    pyr_token value;
    PYR_TRY(pyr_need_token(&value, in, is_goal ? "any or fixed" : "forward, quarter or half"));
    return pyr_reading_locate(in, value.place,
                              is_goal
                                  ? pyr_goal_parse(&in->puzzle->any_goal, value.text, in->error)
                                  : pyr_metric_parse(&in->puzzle->metric, value.text, in->error));
}

/* Reads the first word of the next line, in small letters. It is empty at the end of the file. */
static pyr_status read_keyword(pyr_token *keyword, pyr_reading *in) {
    (void)pyr_next_line(&in->cursor);
    PYR_TRY(pyr_read_token(keyword, in));
    for (char *at = keyword->text; *at != '\0'; at++)
        *at = (char)tolower((unsigned char)*at);
    return PYR_OK;
}

pyr_status pyr_read_plain(pyr_reading *in) {
    pyr_token keyword;
    PYR_TRY(read_keyword(&keyword, in));
    if (pyr_token_is(&keyword, "name")) {
        in->cursor.at += strcspn(in->cursor.at, "\n");
        PYR_TRY(read_keyword(&keyword, in));
    }
    if (strncmp(keyword.text, "colo", 4) != 0 && strcmp(keyword.text, "stickers") != 0)
        return PYR_REFUSE(in, keyword.place,
                          "the first line must give the colours or the stickers");
    PYR_TRY(*keyword.text == 'c' ? read_colours(in) : read_stickers(in));
    PYR_TRY(pyr_puzzle_add_set(in->puzzle, "sticker", in->puzzle->stickers, 1, NULL, in->error));
    for (;;) {
        PYR_TRY(pyr_need_line_end(in));
        PYR_TRY(read_keyword(&keyword, in));
        if (*keyword.text == '\0')
            return PYR_OK;
        if (strcmp(keyword.text, "move") == 0 || strcmp(keyword.text, "one-way") == 0)
            PYR_TRY(read_move(in, *keyword.text == 'm' ? PYR_TWO_WAY : PYR_ONE_WAY));
        else if (strcmp(keyword.text, "goal") == 0 || strcmp(keyword.text, "metric") == 0)
            PYR_TRY(read_setting(in, *keyword.text == 'g'));
        else
            return PYR_REFUSE(in, keyword.place, "expected move, one-way, goal or metric, not '%s'",
                              keyword.text);
    }
}
