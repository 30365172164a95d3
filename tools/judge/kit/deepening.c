#include "deepening.h"

static bool try_paths(char *answer, const game *moves, const unsigned char *colours, int left) {
    *answer = '\0';
    if (left == 0)
        return is_solved(moves->rules, colours);
    for (int move = 0; move < MOVES; move++) {
        unsigned char next[TRIANGLES];
        pull(next, colours, moves->forward[move]);
        *answer = moves->names[move];
        if (try_paths(answer + 1, moves, next, left - 1))
            return true;
    }
    return false;
}

bool deepen(char *answer, const contest *rules, const instance *given) {
    game moves;
    start_game(&moves, rules, given);
    for (int length = 0; length <= rules->max_moves; length++)
        if (try_paths(answer, &moves, given->colours, length))
            return true;
    return false;
}
