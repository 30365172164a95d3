#include "deepening.h"

static bool try_paths(char *answer, const game *moves, const unsigned char *colours, int left) {
    *answer = '\0';
    if (left == 0)
        return is_solved(moves->rules, colours);
    if (MISTAKE(OVERESTIMATES)) {
        int counts[FACES][FACES] = {{0}};
        int most[FACES] = {0};
        for (int i = 0; i < TRIANGLES; i++) {
            const int face = moves->rules->face_of[i];
            if (++counts[face][colours[i]] > most[face])
                most[face]++;
        }
        const int64_t misplaced = TRIANGLES - most[0] - most[1] - most[2] - most[3];
        if (misplaced == 0 || misplaced > left * FLAW(mended_by_move))
            return misplaced == 0;
    }
    for (int place = 0; place < MOVES; place++) {
        unsigned char next[TRIANGLES];
        int move = place;
        move = MOVE_IN_PLACE(move); /* TOOL_ONLY */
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
