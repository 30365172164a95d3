/* Dijkstra's search over the places of a few colours, with paths for its moves.
 *
 * A node is told apart by a 64-bit hash. That is good enough here, where nothing is counted and
 * whatever is found is replayed. */
#ifndef PYR_SOLVE_STAGED_BALL_H
#define PYR_SOLVE_STAGED_BALL_H

#include "puzzle/paths.h"

/* The colours that are followed, and the paths that move them. */
typedef struct pyr_quotient {
    const pyr_paths *moves;  /* sorted */
    const pyr_point *pushes; /* the inverse of each path's permutation */
    const pyr_colour *shown; /* by sticker of the target: 0, or 1 + which followed colour it has */
    const pyr_point *homes;  /* the stickers that have those colours */
    size_t followed;         /* how many */
    const uint64_t *hashes;  /* for each followed sticker in order, a hash for each place */
} pyr_quotient;

typedef struct pyr_ball {
    const pyr_quotient *space;
    const pyr_paths *sources; /* sorted; NULL for a ball that grows backward from the target */
    size_t next_source;
    pyr_list nodes;
    pyr_list shells; /* for each radius, the number of nodes within it */
    uint64_t *slots; /* the top half of a hash, and 1 + a node's place */
    size_t capacity;
    pyr_pool pool;
} pyr_ball;

pyr_ball pyr_ball_of(const pyr_quotient *space, const pyr_paths *sources);
void pyr_ball_clear(pyr_ball *ball);

/* The moves that the next shell would try; 0 only if there can be no more nodes. */
uint64_t pyr_ball_next_effort(const pyr_ball *ball);

/* A node of a forward ball, and the same one in a backward ball. */
typedef struct pyr_contact {
    uint32_t forward;
    uint32_t backward;
} pyr_contact;

/* Adds a shell, or as much of it as `effort` moves find. Its nodes that are in `other` go to
 * `contacts`. */
pyr_status pyr_ball_grow(pyr_ball *ball, pyr_list *contacts, const pyr_ball *other, uint64_t effort,
                         const pyr_hooks *hooks, pyr_error *error);

/* Adds the path that leads from a source, through a contact, to the target. */
pyr_status pyr_ball_join(pyr_paths *paths, const pyr_ball *forward, const pyr_ball *backward,
                         pyr_contact contact, pyr_error *error);

/* Adds the paths that lead to some nodes with the most stickers in place, the earliest first. */
pyr_status pyr_ball_nearest(pyr_paths *paths, const pyr_ball *forward, size_t count,
                            pyr_error *error);

#endif
