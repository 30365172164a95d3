#include "puzzle/pieces.h"

void pyr_slots_identity(pyr_slot *slots, const pyr_set *sets, size_t count, uint16_t first) {
    for (const pyr_set *set = sets; set < sets + count; set++)
        for (size_t piece = 0; piece < set->pieces; piece++)
            *slots++ = (pyr_slot){
                .piece = (uint16_t)(first + piece), .twist = 0, .period = (uint16_t)set->sides};
}

static uint64_t label_key(size_t set, uint16_t label) {
    return (uint64_t)set << 16 | label;
}

/* The colour of a label's side 0, or the number of colours if there is no such label. */
static size_t colour_of(const pyr_puzzle *puzzle, size_t set, uint16_t label) {
    const uint64_t key = label_key(set, label);
    const uint64_t found = pyr_map_get(&puzzle->labels, &key);
    return found != 0 ? found - 1 : puzzle->colours;
}

static pyr_status add_colours(pyr_puzzle *puzzle, const pyr_slot *goal, pyr_error *error) {
    puzzle->colours = 0;
    pyr_map_clear(&puzzle->labels);
    for (size_t set = 0; set < puzzle->sets.count; set++) {
        for (size_t piece = 0; piece < pyr_puzzle_set(puzzle, set)->pieces; piece++, goal++) {
            if (colour_of(puzzle, set, goal->piece) < puzzle->colours)
                continue;
            const uint64_t key = label_key(set, goal->piece);
            PYR_TRY(pyr_map_put(&puzzle->labels, &key, 1 + puzzle->colours, error));
            for (uint16_t side = 0; side < goal->period; side++)
                puzzle->facets[puzzle->colours++] = (pyr_facet){.set = (uint16_t)set,
                                                                .label = goal->piece,
                                                                .side = side,
                                                                .period = goal->period};
        }
    }
    return pyr_puzzle_number_colours(puzzle, error);
}

pyr_status pyr_pieces_set_goal(pyr_puzzle *puzzle, const pyr_slot *goal, pyr_error *error) {
    PYR_TRY(add_colours(puzzle, goal, error));
    return pyr_slots_to_colouring(puzzle->solved, puzzle, goal, error);
}

pyr_status pyr_pieces_init(pyr_puzzle *puzzle, const char *name, const pyr_set *sets, size_t count,
                           const pyr_slot *goal, pyr_error *error) {
    pyr_slot plain[PYR_MAX_POINTS] = {0};
    size_t stickers = 0;
    for (size_t set = 0; set < count; set++)
        stickers += sets[set].pieces * sets[set].sides;
    PYR_TRY(pyr_puzzle_init(puzzle, name, stickers, stickers, error));
    PYR_TAKE(puzzle->facets, &puzzle->pool, stickers, error);
    puzzle->metric = PYR_HALF;
    for (size_t set = 0; set < count; set++)
        PYR_TRY(pyr_puzzle_add_set(puzzle, sets[set].name, sets[set].pieces, sets[set].sides, NULL,
                                   error));
    pyr_slots_identity(plain, sets, count, 1);
    return pyr_pieces_set_goal(puzzle, goal != NULL ? goal : plain, error);
}

pyr_status pyr_slots_to_move(pyr_point *perm, const pyr_puzzle *puzzle, const pyr_slot *slots,
                             pyr_error *error) {
    for (size_t index = 0; index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        bool taken[PYR_MAX_POINTS];
        memset(taken, 0, set->pieces);
        for (size_t piece = 0; piece < set->pieces; piece++, slots++) {
            if (slots->piece >= set->pieces || taken[slots->piece])
                return PYR_FAIL(
                    error, PYR_BAD_INPUT, "the row of %s is not a permutation: entry %zu %s",
                    set->name, piece + 1,
                    slots->piece >= set->pieces ? "is out of range" : "repeats an earlier one");
            taken[slots->piece] = true;
            for (size_t side = 0; side < set->sides; side++)
                perm[pyr_set_piece(set, piece)[side]] =
                    pyr_set_piece(set, slots->piece)[(side + slots->twist) % set->sides];
        }
    }
    return PYR_OK;
}

void pyr_slots_of_move(pyr_slot *slots, const pyr_puzzle *puzzle, const pyr_point *perm) {
    for (size_t index = 0; index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        for (size_t piece = 0; piece < set->pieces; piece++) {
            const size_t from = (size_t)(perm[*pyr_set_piece(set, piece)] - *set->stickers);
            *slots++ = (pyr_slot){.piece = (uint16_t)(from / set->sides),
                                  .twist = (uint16_t)(from % set->sides)};
        }
    }
}

pyr_status pyr_slots_to_colouring(pyr_colour *colouring, const pyr_puzzle *puzzle,
                                  const pyr_slot *slots, pyr_error *error) {
    for (size_t index = 0; index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        for (size_t piece = 0; piece < set->pieces; piece++, slots++) {
            const size_t first = colour_of(puzzle, index, slots->piece);
            if (first == puzzle->colours)
                return PYR_FAIL(error, PYR_BAD_INPUT, "entry %zu of %s is not one of its pieces",
                                piece + 1, set->name);
            const size_t period = puzzle->facets[first].period;
            if (slots->period != 0 && slots->period != period)
                return PYR_FAIL(error, PYR_BAD_INPUT,
                                "entry %zu of %s must ignore its orientation just as the goal's "
                                "pieces with that label do",
                                piece + 1, set->name);
            for (size_t side = 0; side < set->sides; side++)
                colouring[pyr_set_piece(set, piece)[side]] =
                    (pyr_colour)(first + (side + slots->twist) % period);
        }
    }
    pyr_surplus surplus;
    if (!pyr_find_surplus(&surplus, puzzle, colouring, puzzle->solved, NULL,
                          puzzle->renamed_states))
        return PYR_OK;
    const pyr_set *set = pyr_puzzle_set(puzzle, puzzle->facets[surplus.colour].set);
    size_t place = 0;
    while (colouring[set->stickers[place]] != surplus.colour)
        place++;
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "the piece at entry %zu of %s appears more often than in the goal",
                    place / set->sides + 1, set->name);
}

size_t pyr_period_of(const pyr_puzzle *puzzle, size_t set, uint16_t label) {
    const size_t colour = colour_of(puzzle, set, label);
    return colour < puzzle->colours ? puzzle->facets[colour].period : 0;
}

void pyr_slots_of_colouring(pyr_slot *slots, const pyr_puzzle *puzzle,
                            const pyr_colour *colouring) {
    for (size_t index = 0; index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        for (size_t piece = 0; piece < set->pieces; piece++)
            *slots++ = pyr_slot_of(&puzzle->facets[colouring[*pyr_set_piece(set, piece)]]);
    }
}
