/* The Magic Pyramid, derived from its geometry. */
#ifndef PYR_PUZZLE_BUILTIN_TETRAHEDRON_H
#define PYR_PUZZLE_BUILTIN_TETRAHEDRON_H

#include "puzzle/puzzle.h"

enum {

    PYR_FACES = 4
};

/* The moves are x, u, v, w and the one-way `*`. */
pyr_status pyr_tetrahedron_init(pyr_puzzle *puzzle, const pyr_point *repaint, pyr_error *error);

/* ---- Re-paints ----
 *
 * The ways to give the pyramid's re-paint. */

/* Reads a name, 36 integers, cycles, random:SEED, or @FILE holding one of those. */
pyr_status pyr_repaint_parse(pyr_point *repaint, const char *given, pyr_error *error);

/* The same for a cell of a sheet, which may not name a file. */
pyr_status pyr_repaint_in_cell(pyr_point *repaint, const char *cell, pyr_error *error);

/* Is given each cell of a row that has no headings. One that is written like a re-paint must be
 * one, and must agree with any that has been *found before. */
pyr_status pyr_repaint_notice(pyr_point *repaint, bool *found, const char *cell, pyr_error *error);

/* What a sheet may call a column of re-paints, as formats/sheet.h takes it. */
extern const char *const pyr_repaint_headings[];

/* What random:SEED means. */
void pyr_repaint_random(pyr_point *repaint, uint64_t seed);

/* NULL if it has no name. */
const char *pyr_repaint_name(const pyr_point *repaint);

#endif
