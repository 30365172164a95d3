/* The pyramid's problem, with its triangles numbered piece by piece.
 *
 * A corner is a tip together with the centre under it, which no turn parts: six triangles. An edge
 * has two. The four corners come first, and then the six edges. Every colouring and permutation in
 * this folder is in that order, unless it says otherwise. */
#ifndef PYR_SOLVE_ORBITS_LAYOUT_H
#define PYR_SOLVE_ORBITS_LAYOUT_H

#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/problem.h"
#include "search/kernel/kernel.h"

enum {
    PYR_TURNS = 8,
    PYR_REPAINT_STEP = PYR_TURNS, /* the re-paint is the last move */
    PYR_PYRAMID_MOVES = PYR_TURNS + 1,
    PYR_RENAMINGS = 24 /* of the four colours */
};

enum {
    PYR_CORNERS = 4,
    PYR_CORNER_SIDES = 6,
    PYR_EDGES = 6,
    PYR_EDGE_SIDES = 2,
    PYR_FIRST_EDGE = PYR_CORNERS * PYR_CORNER_SIDES /* the first triangle that is on an edge */
};

typedef struct pyr_piece_layout {
    pyr_point triangles[PYR_TRIANGLES]; /* the problem's number for each */
    pyr_point twist[PYR_CORNER_SIDES];  /* turns any one corner in its place */
    pyr_point toward[PYR_PYRAMID_MOVES][PYR_TRIANGLES];
    pyr_point away[PYR_PYRAMID_MOVES][PYR_TRIANGLES];
    pyr_colour target[PYR_TRIANGLES];
    bool renaming; /* any renaming of the target is as good */
    /* The renamings that are allowed: all of them, or else only the identity. */
    pyr_colour names[PYR_RENAMINGS][PYR_FACES];
    size_t renaming_count;
} pyr_piece_layout;

/* Whether the problem is the pyramid in four colours, with all nine moves. */
bool pyr_has_layout(const pyr_problem *problem);

/* The problem must have one. */
void pyr_piece_layout_init(pyr_piece_layout *layout, const pyr_problem *problem);

/* ---- The hash of a turn orbit ----
 *
 * A hash that is the same for all the colourings of a turn orbit.
 *
 * Turns only move and twist whole pieces. So give each piece a hash that ignores its twist, and add
 * the hashes up. To be blind to renaming too, a piece has four hashes: what it looks like to each
 * colour, which cannot tell the other three apart. That gives four sums, which a renaming only
 * permutes, and the kernel combines them in a way that ignores their order.
 *
 * The four sums do not say which colours share the edges. So the edges are also counted by how they
 * pair the colours off, which halves the false matches.
 *
 * Different orbits may share a hash, so a match has to be confirmed. */

void pyr_piece_hashes_init(pyr_piece_hashes *hashes, const pyr_piece_layout *layout);

#endif
