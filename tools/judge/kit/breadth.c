#include "breadth.h"

/* Past this, it takes room for all the states that nine moves can reach. */
enum {
    SMALL_SEARCH = 10000
};

bool breadth_first(char *answer, const contest *rules, const instance *given) {
    game own;
    const game *moves = &own;
    side queue;
    bool found = false;
    start_game(&own, rules, given);
    start_side(&queue, moves, given->colours);
    for (uint32_t next = 0; next < queue.count && !found && !queue.full; next++) {
        unsigned char colours[TRIANGLES];
        if (next == SMALL_SEARCH)
            queue.full = !enlarge(&queue, moves, MOST_STATES);
        unpack(colours, &queue.nodes[next]);
        found = is_solved(rules, colours);
        if (found)
            write_moves(answer, &queue, moves, &queue.nodes[next], true);
        for (int move = 0; move < MOVES && queue.nodes[next].depth < rules->max_moves; move++)
            (void)grow(&queue, moves, moves->forward, next, colours, move);
    }
    if (queue.full)
        exit(EXIT_FAILURE);
    free_side(&queue);
    return found;
}
