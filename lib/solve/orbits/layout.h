/* The pyramid's problem, with its triangles numbered piece by piece.
 *
 * A corner is a tip together with the centre under it, which no turn parts: six triangles. An edge
 * has two. The four corners come first, and then the six edges. Every colouring and permutation in
 * this folder is in that order, unless it says otherwise. */
#ifndef PYR_SOLVE_ORBITS_LAYOUT_H
#define PYR_SOLVE_ORBITS_LAYOUT_H

#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/problem.h"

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

typedef struct pyr_layout {
    pyr_point triangles[PYR_TRIANGLES]; /* the problem's number for each */
    pyr_point twist[PYR_CORNER_SIDES];  /* turns any one corner in its place */
    pyr_point toward[PYR_PYRAMID_MOVES][PYR_TRIANGLES];
    pyr_point away[PYR_PYRAMID_MOVES][PYR_TRIANGLES];
    pyr_colour target[PYR_TRIANGLES];
    bool renaming; /* any renaming of the target is as good */
    /* The renamings that are allowed: all of them, or else only the identity. */
    pyr_colour names[PYR_RENAMINGS][PYR_FACES];
    size_t renaming_count;
} pyr_layout;

/* Whether the problem is the pyramid in four colours, with all nine moves. */
bool pyr_has_layout(const pyr_problem *problem);

/* The problem must have one. */
void pyr_layout_init(pyr_layout *layout, const pyr_problem *problem);

#endif
