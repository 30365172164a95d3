/* A problem as a graph whose automorphisms are its relabellings.
 *
 * The vertices are the moves, then the stickers, then the colours. An arc joins a move to a sticker
 * that it moves and to the sticker that it pulls there. Each sticker is joined to its colour in the
 * target. A move that is listed twice has one vertex.
 *
 * Vertices are told apart by labels, which are hashes of what surrounds them. A relabelling can
 * only take a vertex to one with the same label; the vertices that share a label are a cell. If two
 * hashes collide, a search has more to try, and misses nothing. */
#ifndef PYR_PUZZLE_SYMMETRY_GRAPH_H
#define PYR_PUZZLE_SYMMETRY_GRAPH_H

#include "puzzle/problem.h"

typedef struct pyr_graph {
    const pyr_problem *problem;
    size_t first_sticker; /* the vertex; those before it are moves */
    size_t first_colour;
    size_t vertices;
    const pyr_point **moves; /* by vertex */
    bool *is_moved;          /* by sticker */
    pyr_list arcs;
    uint64_t *labels; /* refined, with no vertex singled out */
    uint64_t *scratch;
    pyr_pool pool;
} pyr_graph;

/* Clear the graph even if this fails. A zeroed graph may be cleared too. */
pyr_status pyr_graph_init(pyr_graph *graph, const pyr_problem *problem, pyr_effort *effort,
                          pyr_error *error);
void pyr_graph_clear(pyr_graph *graph);

/* Copies labels, gives one vertex a label of its own, and lets that news spread. */
pyr_status pyr_graph_single_out(uint64_t *labels, pyr_graph *graph, const uint64_t *given,
                                size_t vertex, pyr_effort *effort, pyr_error *error);

/* A hash of the labels in any order. Where two differ, no relabelling respects the labels. */
uint64_t pyr_graph_digest(const pyr_graph *graph, const uint64_t *labels);

#endif
