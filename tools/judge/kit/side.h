/* One side of a breadth-first search: a queue of states that is also a hash set. Renaming the
 * colours changes nothing that matters, so a state has them in order of first appearance. */
#ifndef KIT_SIDE_H
#define KIT_SIDE_H

#include "contest.h"

typedef struct node {
    uint64_t low, high; /* the two bits of each colour */
    uint32_t parent;
    unsigned char move, depth;
} node;

enum {
    BYTES_PER_STATE = sizeof(node) + 2 * sizeof(uint32_t),
    MOST_STATES = 1 << 26
};

typedef struct side {
    node *nodes;
    uint32_t *slots; /* twice the capacity; each is 1 + a node's place, or 0 */
    uint32_t count, capacity;
    uint32_t expanded;
    bool full; /* a state was lost for want of memory */
} side;

/* The side holds one state. */
void start_side(side *own, const game *moves, const unsigned char *colours);
void free_side(side *own);

/* `capacity` is a power of two. False if there is no memory for it. */
bool enlarge(side *own, const game *moves, size_t capacity);

void unpack(unsigned char *colours, const node *state);

/* Returns the side's node for the same state, or NULL. */
const node *find(const side *own, const game *moves, const node *state);

/* Adds the state that `move` makes of a node, whose colours are given, and returns it if it is
 * new. `table` is the game's forward or backward moves. */
const node *grow(side *own, const game *moves, const unsigned char (*table)[TRIANGLES],
                 uint32_t parent, const unsigned char *colours, int move);

/* Writes the moves between a node and the root, in the order of the search or in the other. */
void write_moves(char *answer, const side *own, const game *moves, const node *state,
                 bool from_root);

#endif
