#include "puzzle/puzzle.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "algebra/elements.h"

pyr_status pyr_puzzle_init(pyr_puzzle *puzzle, const char *name, size_t stickers, size_t colours,
                           pyr_error *error) {
    if (stickers < 1 || stickers > PYR_MAX_POINTS)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a puzzle has from 1 to %d stickers, not %zu",
                        PYR_MAX_POINTS, stickers);
    *puzzle = (pyr_puzzle){.stickers = stickers,
                           .colours = colours,
                           .moves = pyr_list_of(sizeof(pyr_base_move)),
                           .sets = pyr_list_of(sizeof(pyr_set)),
                           .symmetries = pyr_list_of(stickers * sizeof(pyr_point)),
                           .rotations = pyr_list_of(stickers * sizeof(pyr_point)),
                           .labels = pyr_map_of(1),
                           .metric = PYR_QUARTER};
    PYR_TAKE(puzzle->colour_names, &puzzle->pool, colours, error);
    PYR_TAKE(puzzle->solved, &puzzle->pool, stickers, error);
    return pyr_pool_copy(&puzzle->name, &puzzle->pool, name, error);
}

pyr_status pyr_puzzle_name_colours(pyr_puzzle *puzzle, const char *names, pyr_error *error) {
    char *buffer = NULL;
    PYR_TAKE(buffer, &puzzle->pool, 2 * puzzle->colours, error);
    for (size_t colour = 0; colour < puzzle->colours; colour++) {
        buffer[2 * colour] = names[colour];
        puzzle->colour_names[colour] = buffer + 2 * colour;
    }
    return PYR_OK;
}

pyr_status pyr_puzzle_number_colours(pyr_puzzle *puzzle, pyr_error *error) {
    char(*names)[8] = NULL;
    PYR_TAKE(names, &puzzle->pool, puzzle->colours, error);
    for (size_t colour = 0; colour < puzzle->colours; colour++) {
        (void)snprintf(names[colour], sizeof *names, "%d", (uint16_t)(colour + 1));
        puzzle->colour_names[colour] = names[colour];
    }
    if (puzzle->colours == puzzle->stickers)
        pyr_perm_identity(puzzle->solved, puzzle->stickers);
    return PYR_OK;
}

void pyr_puzzle_drop_unused_colours(pyr_puzzle *puzzle) {
    bool is_used[PYR_MAX_POINTS];
    pyr_colour new_of[PYR_MAX_POINTS];
    size_t used = 0;
    PYR_ZERO(is_used, puzzle->colours);
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        is_used[puzzle->solved[sticker]] = true;
    for (size_t colour = 0; colour < puzzle->colours; colour++) {
        new_of[colour] = (pyr_colour)used;
        if (is_used[colour])
            puzzle->colour_names[used++] = puzzle->colour_names[colour];
    }
    puzzle->colours = used;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        puzzle->solved[sticker] = new_of[puzzle->solved[sticker]];
}

pyr_status pyr_puzzle_add_move(pyr_puzzle *puzzle, const char *name, const pyr_point *perm,
                               pyr_role role, pyr_error *error) {
    pyr_point *copy = NULL;
    PYR_TAKE(copy, &puzzle->pool, puzzle->stickers, error);
    pyr_copy(copy, perm, puzzle->stickers);
    pyr_base_move move = {.name = NULL,
                          .perm = copy,
                          .order = pyr_perm_small_order(perm, puzzle->stickers),
                          .role = role};
    PYR_TRY(pyr_pool_copy(&move.name, &puzzle->pool, name, error));
    return pyr_list_append(&puzzle->moves, &move, 1, error);
}

size_t pyr_puzzle_find_move(const pyr_puzzle *puzzle, const char *name, size_t length) {
    size_t base = 0;
    while (base < puzzle->moves.count &&
           (strncmp(pyr_puzzle_move(puzzle, base)->name, name, length) != 0 ||
            pyr_puzzle_move(puzzle, base)->name[length] != '\0'))
        base++;
    return base;
}

pyr_status pyr_puzzle_add_set(pyr_puzzle *puzzle, const char *name, size_t pieces, size_t sides,
                              const pyr_point *stickers, pyr_error *error) {
    pyr_set set = {.pieces = pieces, .sides = sides};
    size_t first = 0;
    if (puzzle->sets.count > 0) {
        const pyr_set *before = pyr_puzzle_set(puzzle, puzzle->sets.count - 1);
        first = before->stickers[before->pieces * before->sides - 1] + 1U;
        set.first_piece = before->first_piece + before->pieces;
    }
    PYR_TAKE(set.stickers, &puzzle->pool, pieces * sides, error);
    for (size_t i = 0; i < pieces * sides; i++)
        set.stickers[i] = stickers != NULL ? stickers[i] : (pyr_point)(first + i);
    PYR_TRY(pyr_pool_copy(&set.name, &puzzle->pool, name, error));
    return pyr_list_append(&puzzle->sets, &set, 1, error);
}

pyr_status pyr_puzzle_set_rotations(pyr_puzzle *puzzle, const pyr_list *generators,
                                    pyr_error *error) {
    const pyr_action action = {.degree = puzzle->stickers,
                               .generator_count = generators->count,
                               .generators = generators->items};
    PYR_SCOPED(pyr_elements) group = {0};
    pyr_status status = pyr_elements_list(&group, &action, PYR_MAX_ROTATIONS, error);
    if (status == PYR_OK && group.perms.count > 1)
        status = pyr_list_append(&puzzle->rotations, group.perms.items, group.perms.count, error);
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

static int most_first(const void *a, const void *b) {
    return *(const uint16_t *)b - *(const uint16_t *)a;
}

bool pyr_find_surplus(pyr_surplus *surplus, const pyr_puzzle *puzzle, const pyr_colour *colouring,
                      const pyr_colour *target, const bool *marked, bool renaming) {
    uint16_t found[PYR_MAX_POINTS];
    uint16_t ranked[PYR_MAX_POINTS];
    uint16_t allowed[PYR_MAX_POINTS];
    memset(found, 0, puzzle->colours * sizeof *found);
    memset(allowed, 0, puzzle->colours * sizeof *allowed);
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        if (marked == NULL || marked[sticker]) {
            found[colouring[sticker]]++;
            allowed[target[sticker]]++;
        }
    }
    pyr_copy(ranked, found, puzzle->colours);
    if (renaming) {
        qsort(ranked, puzzle->colours, sizeof *ranked, most_first);
        qsort(allowed, puzzle->colours, sizeof *allowed, most_first);
    }
    for (size_t place = 0; place < puzzle->colours; place++) {
        if (ranked[place] <= allowed[place])
            continue;
        size_t colour = renaming ? 0 : place;
        while (found[colour] != ranked[place])
            colour++;
        *surplus =
            (pyr_surplus){.colour = colour, .found = found[colour], .allowed = allowed[place]};
        return true;
    }
    return false;
}

static size_t marked_in(const pyr_set *set, const bool *marked) {
    size_t count = 0;
    for (size_t i = 0; i < set->pieces * set->sides; i++)
        count += marked[set->stickers[i]];
    return count;
}

void pyr_puzzle_write_stickers(pyr_text *text, const pyr_puzzle *puzzle, const bool *marked) {
    const pyr_set *sets = puzzle->sets.items;
    bool whole = puzzle->sets.count > 0;
    size_t written = 0;
    for (size_t i = 0; i < puzzle->sets.count; i++) {
        const size_t count = marked_in(&sets[i], marked);
        whole = whole && (count == 0 || count == sets[i].pieces * sets[i].sides);
    }
    for (size_t i = 0; whole && i < puzzle->sets.count; i++)
        if (marked_in(&sets[i], marked) > 0)
            pyr_text_printf(text, "%s %s%s", written++ == 0 ? "the" : " and", sets[i].name,
                            puzzle->letters ? "s" : "");
    for (size_t sticker = 0; !whole && sticker < puzzle->stickers; sticker++)
        if (marked[sticker])
            pyr_text_printf(text, "%s%zu", written++ == 0 ? "stickers " : ",", sticker + 1);
}

static bool marks_whole_pieces(const pyr_set *set, const bool *marked) {
    for (size_t piece = 0; piece < set->pieces; piece++) {
        const pyr_point *stickers = pyr_set_piece(set, piece);
        for (size_t side = 1; side < set->sides; side++)
            if (marked[stickers[side]] != marked[stickers[0]])
                return false;
    }
    return true;
}

void pyr_puzzle_write_pieces(pyr_text *text, const pyr_puzzle *puzzle, const bool *marked) {
    size_t sets_left = 0;
    for (size_t i = 0; i < puzzle->sets.count; i++)
        sets_left += marked_in(pyr_puzzle_set(puzzle, i), marked) > 0;
    for (size_t i = 0; i < puzzle->sets.count; i++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, i);
        const bool whole = marks_whole_pieces(set, marked);
        size_t count = marked_in(set, marked);
        if (whole && set->sides > 1)
            count /= set->sides;
        if (count == 0)
            continue;
        pyr_text_printf(text, "%zu %s%s%s", count, set->name, whole ? "" : " sticker",
                        count == 1 ? "" : "s");
        sets_left--;
        if (sets_left > 0)
            pyr_text_put(text, sets_left == 1 ? " and " : ", ");
    }
}

void pyr_puzzle_clear(pyr_puzzle *puzzle) {
    if (puzzle->original != NULL)
        pyr_puzzle_clear(puzzle->original);
    puzzle->original = NULL;
    pyr_list_clear(&puzzle->rotations);
    pyr_list_clear(&puzzle->sets);
    pyr_list_clear(&puzzle->moves);
    pyr_list_clear(&puzzle->symmetries);
    pyr_map_clear(&puzzle->labels);
    pyr_pool_clear(&puzzle->pool);
}

void pyr_write_exponent(pyr_text *text, int64_t power) {
    if (power > 1 || power < -1)
        pyr_text_printf(text, "%" PRId64, power < 0 ? -power : power);
    if (power < 0)
        pyr_text_put(text, "'");
}

void pyr_puzzle_write_power(pyr_text *text, const pyr_puzzle *puzzle, size_t base, int64_t power) {
    const char *name = pyr_puzzle_move(puzzle, base)->name;
    if (puzzle->letters && power < 0 && name[1] == '\0') {
        pyr_text_printf(text, "%c", toupper((unsigned char)name[0]));
        power = -power;
    } else {
        pyr_text_put(text, name);
    }
    pyr_write_exponent(text, power);
}
