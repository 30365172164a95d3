#include "puzzle/generators.h"

#include "base/number.h"
#include "puzzle/problem.h"
#include "puzzle/sequence.h"

enum {
    LONGEST_NAME = 1000 /* of a sequence, in bytes */
};

/* Adds the puzzle's own moves to the message that has been set. */
static pyr_status refuse(const pyr_puzzle *puzzle, pyr_error *error) {
    const pyr_error cause = *error;
    pyr_text names = {0};
    for (size_t base = 0; base < puzzle->moves.count; base++)
        if (!pyr_puzzle_move(puzzle, base)->from_rules)
            pyr_text_printf(&names, "%s%s", base > 0 ? "," : "",
                            pyr_puzzle_move(puzzle, base)->name);
    pyr_error_set(error, "%s: they are %s", cause.message, pyr_text_string(&names));
    pyr_text_clear(&names);
    return PYR_BAD_INPUT;
}

/* A sequence with a one-way move in it is one-way. */
static pyr_status add_move(pyr_puzzle *puzzle, const char *name, const pyr_list *turns,
                           pyr_error *error) {
    pyr_point perm[PYR_MAX_POINTS];
    pyr_role role = PYR_TWO_WAY;
    bool repaints = false;
    for (size_t i = 0; i < turns->count; i++) {
        const pyr_turn *turn = pyr_list_at(turns, i);
        const pyr_base_move *move = pyr_puzzle_move(puzzle, turn->base);
        if (move->role == PYR_ONE_WAY)
            role = PYR_ONE_WAY;
        repaints = repaints || move->repaints;
    }
    pyr_perm_identity(perm, puzzle->stickers);
    PYR_TRY(pyr_sequence_apply(perm, puzzle, turns, NULL, error));
    PYR_TRY(pyr_puzzle_add_move(puzzle, name, perm, role, error));
    pyr_puzzle_newest_move(puzzle)->from_rules = true;
    pyr_puzzle_newest_move(puzzle)->repaints = repaints;
    return PYR_OK;
}

/* Whether the item is the name of a two-way move and a number, such as R2. */
static bool is_power(pyr_turn *turn, const pyr_puzzle *puzzle, const char *item) {
    const char *digits = item + strlen(item);
    while (digits > item && pyr_is_digit(digits[-1]))
        digits--;
    const size_t base = pyr_puzzle_find_move(puzzle, item, (size_t)(digits - item));
    const uint64_t times = pyr_scan_digits(&digits);
    *turn = (pyr_turn){.base = (uint16_t)base, .power = (int32_t)times};
    return !puzzle->letters && base < puzzle->moves.count && times >= 2 && times <= PYR_MAX_MOVES &&
           pyr_puzzle_move(puzzle, base)->role != PYR_ONE_WAY;
}

/* Writes the turns in brackets, with each run of one turn as a power. */
static void write_name(pyr_text *name, const pyr_puzzle *puzzle, const pyr_list *turns) {
    const pyr_turn *all = turns->items;
    pyr_text_put(name, "(");
    for (size_t first = 0, end = 0; first < turns->count && name->bytes.count <= LONGEST_NAME;
         first = end) {
        while (end < turns->count && all[end].base == all[first].base &&
               all[end].power == all[first].power)
            end++;
        if (first > 0 && !puzzle->letters)
            pyr_text_put(name, " ");
        pyr_power_write(name, puzzle, all[first].base, all[first].power * (int64_t)(end - first));
    }
    pyr_text_put(name, ")");
}

static pyr_status find_sequence(size_t *base, pyr_list *turns, pyr_text *name, pyr_puzzle *puzzle,
                                const char *item, pyr_error *error) {
    bool is_turned = false;
    const pyr_status status = pyr_sequence_parse(turns, item, puzzle, error);
    if (status == PYR_BAD_INPUT) {
        pyr_error_wrap(error, "'%.60s' is not a base move, nor a sequence of them", item);
        return refuse(puzzle, error);
    }
    PYR_TRY(status);
    PYR_TRY(pyr_sequence_ends_turned(&is_turned, item, puzzle, error));
    if (is_turned)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "'%.60s' moves the centres, which this cube lacks; write the sequence with "
                        "faces, or use a file that has centres",
                        item);
    if (turns->count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' has no moves", item);
    const pyr_turn *first = turns->items;
    *base = first->base;
    if (turns->count == 1 && first->power == 1)
        return PYR_OK;
    write_name(name, puzzle, turns);
    PYR_TRY(pyr_text_check(name, error));
    if (name->bytes.count > LONGEST_NAME)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' takes more than %d bytes to write out", item,
                        LONGEST_NAME);
    *base = pyr_puzzle_find_move(puzzle, pyr_text_string(name), name->bytes.count);
    if (*base == puzzle->moves.count)
        return add_move(puzzle, pyr_text_string(name), turns, error);
    if (!pyr_puzzle_move(puzzle, *base)->from_rules)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' would be named %s, which is another move",
                        item, pyr_text_string(name));
    return PYR_OK;
}

static pyr_status find_item(size_t *base, pyr_puzzle *puzzle, const char *item,
                            bool may_be_sequence, pyr_error *error) {
    pyr_turn power;
    *base = pyr_puzzle_find_move(puzzle, item, strlen(item));
    if (*base < puzzle->moves.count)
        return PYR_OK;
    if (is_power(&power, puzzle, item))
        return add_move(puzzle, item,
                        &(pyr_list){.items = &power, .size = sizeof power, .count = 1}, error);
    if (!may_be_sequence) {
        pyr_error_set(error, "'%.60s' is not a base move", item);
        return refuse(puzzle, error);
    }
    pyr_list turns = pyr_list_of(sizeof(pyr_turn));
    pyr_text name = {0};
    const pyr_status status = find_sequence(base, &turns, &name, puzzle, item, error);
    pyr_list_clear(&turns);
    pyr_text_clear(&name);
    return status;
}

/* The list is cut up in place. */
static pyr_status allow_items(bool *allowed, pyr_puzzle *puzzle, char *list, pyr_error *error) {
    const bool has_commas = list[pyr_span_outside_brackets(list, ",")] == ',';
    size_t count = 0;
    for (char *item = list; *(item += strspn(item, ", ")) != '\0';) {
        char *end = item + pyr_span_outside_brackets(item, has_commas ? "," : " ");
        char *next = *end != '\0' ? end + 1 : end;
        while (end[-1] == ' ')
            end--;
        *end = '\0';
        size_t base = 0;
        PYR_TRY(find_item(&base, puzzle, item, has_commas || *item == '(' || *item == '[', error));
        if (!allowed[base] && ++count > PYR_MAX_MOVES)
            return PYR_FAIL(error, PYR_BAD_INPUT, "the list has more than %d moves", PYR_MAX_MOVES);
        allowed[base] = true;
        item = next;
    }
    if (count > 0)
        return PYR_OK;
    pyr_error_set(error, "the list of moves is empty");
    return refuse(puzzle, error);
}

pyr_status pyr_choose_moves(bool **allowed, pyr_pool *pool, pyr_puzzle *puzzle, const char *list,
                            pyr_error *error) {
    PYR_TAKE(*allowed, pool, puzzle->moves.count + (list != NULL ? strlen(list) : 0), error);
    if (list != NULL) {
        const char *copy = NULL;
        PYR_TRY(pyr_pool_copy(&copy, pool, list, error));
        return allow_items(*allowed, puzzle, (char *)copy, error);
    }
    if (puzzle->doubt != NULL) {
        pyr_error_set(error, "%s; choose the generators with --moves", puzzle->doubt);
        return refuse(puzzle, error);
    }
    bool has_any = false;
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        (*allowed)[base] = pyr_is_usual_move(pyr_puzzle_move(puzzle, base));
        has_any = has_any || (*allowed)[base];
    }
    if (has_any)
        return PYR_OK;
    pyr_error_set(error,
                  "the file does not say which moves are generators; choose them with --moves");
    return refuse(puzzle, error);
}
