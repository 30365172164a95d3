/* Cancelling a sequence, and writing it out. */
#include <stdlib.h>

#include "puzzle/sequence.h"

enum {
    LOOK_BACK = 32 /* moves that one may cancel across */
};

static bool commute(const pyr_puzzle *puzzle, size_t first, size_t second) {
    const pyr_point *a = pyr_puzzle_move(puzzle, first)->perm;
    const pyr_point *b = pyr_puzzle_move(puzzle, second)->perm;
    for (size_t i = 0; i < puzzle->stickers; i++)
        if (a[b[i]] != b[a[i]])
            return false;
    return true;
}

/* The least power that does the same, and that the metric allows. */
static int32_t reduce(int32_t power, const pyr_base_move *move, pyr_metric metric) {
    if (move->order > PYR_MAX_TURNS)
        return power;
    const int32_t order = (int32_t)move->order;
    power = (power % order + order) % order;
    const bool has_inverse = move->role != PYR_ONE_WAY && metric != PYR_FORWARD;
    return has_inverse && 2 * power > order ? power - order : power;
}

static size_t moves_in(const pyr_turn *turn, const pyr_puzzle *puzzle, pyr_metric metric) {
    if (metric == PYR_HALF && pyr_puzzle_move(puzzle, turn->base)->role != PYR_ONE_WAY)
        return 1;
    return (size_t)abs(turn->power);
}

pyr_status pyr_sequence_expand(pyr_list *turns, size_t *length, const char *given,
                               const pyr_puzzle *puzzle, pyr_metric metric, const pyr_hooks *hooks,
                               pyr_error *error) {
    turns->count = 0;
    PYR_TRY(pyr_sequence_parse(turns, given, puzzle, error));
    pyr_turn *all = turns->items;
    size_t kept = 0;
    for (size_t next = 0; next < turns->count; next++) {
        pyr_turn turn = all[next];
        size_t place = kept;
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        while (place > 0 && kept - place < LOOK_BACK && all[place - 1].base != turn.base &&
               commute(puzzle, all[place - 1].base, turn.base))
            place--;
        if (place > 0 && all[place - 1].base == turn.base)
            turn.power += all[--place].power;
        else
            place = kept++;
        turn.power = reduce(turn.power, pyr_puzzle_move(puzzle, turn.base), metric);
        all[place] = turn;
        if (turn.power == 0)
            memmove(all + place, all + place + 1, (--kept - place) * sizeof *all);
    }
    turns->count = kept;
    *length = 0;
    for (size_t i = 0; i < kept; i++)
        *length += moves_in(&all[i], puzzle, metric);
    return PYR_OK;
}

void pyr_sequence_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_list *turns,
                        pyr_metric metric) {
    for (size_t i = 0; i < turns->count; i++) {
        const pyr_turn *turn = pyr_list_at(turns, i);
        const size_t times = moves_in(turn, puzzle, metric);
        for (size_t done = 0; done < times; done++) {
            pyr_text_put(text, i + done > 0 && !puzzle->letters ? " " : "");
            pyr_power_write(text, puzzle, turn->base, turn->power / (int64_t)times);
        }
    }
}
