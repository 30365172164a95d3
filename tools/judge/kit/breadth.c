#include "breadth.h"

/* Past this many states, it takes room for all that nine moves can reach. */
enum {
    SMALL_SEARCH = 1 << 19
};

/* Adds a state's neighbours, and returns one that is solved, or NULL. */
static const node *visit(side *queue, const game *moves, uint32_t place) {
    unsigned char colours[TRIANGLES];
    unsigned char moved[TRIANGLES];
    unpack(colours, &queue->nodes[place]);
    for (int move = 0; move < MOVES; move++) {
        const node *child = grow(queue, moves, moves->forward, place, colours, move);
        pull(moved, colours, moves->forward[move]);
        if (child != NULL && is_solved(moves->rules, moved))
            return child;
    }
    return NULL;
}

bool breadth_first(char *answer, const contest *rules, const instance *given) {
    game moves;
    side queue;
    start_game(&moves, rules, given);
    start_side(&queue, &moves, given->colours);
    if (queue.nodes == NULL)
        exit(EXIT_FAILURE);
    const node *goal = is_solved(rules, given->colours) ? queue.nodes : NULL;
    for (uint32_t next = 0; next < queue.count && goal == NULL; next++) {
        if (queue.capacity > SMALL_SEARCH && queue.capacity < MOST_STATES)
            queue.full = !enlarge(&queue, &moves, MOST_STATES);
        if (queue.full)
            exit(EXIT_FAILURE);
        if (queue.nodes[next].depth < rules->max_moves)
            goal = visit(&queue, &moves, next);
    }
    const bool found = goal != NULL;
    if (found)
        write_moves(answer, &queue, &moves, goal, true);
    free_side(&queue);
    return found;
}
