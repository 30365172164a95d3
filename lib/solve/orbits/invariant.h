/* A hash that is the same for all the colourings of a turn orbit.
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
#ifndef PYR_SOLVE_ORBITS_INVARIANT_H
#define PYR_SOLVE_ORBITS_INVARIANT_H

#include "search/kernel/kernel.h"
#include "solve/orbits/layout.h"

void pyr_piece_hashes_init(pyr_piece_hashes *hashes, const pyr_layout *layout);

#endif
