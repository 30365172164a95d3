/* What the tests so far are sure to catch, so that the next can be chosen to add to it.
 *
 * A solution that wrongly leaves out some pattern of moves is caught only by a test whose every
 * shortest solution has that pattern. A search that meets in the middle may prune on one side only,
 * and never prunes across the meeting, so a pattern is also wanted within each half of a solution.
 *
 * A key that loses or folds triangles is caught when the two sides of a search hold states that
 * differ in just two triangles, which the key confuses. */
#ifndef TOOLS_JUDGE_SUITE_COVERAGE_H
#define TOOLS_JUDGE_SUITE_COVERAGE_H

#include "judge/trial.h"

/* Where a pattern lies in a solution. */
enum {
    ANYWHERE,
    FIRST_HALF,
    LAST_HALF,
    PARTS
};

typedef struct patterns {
    bool placed[LONGEST][MOVES];
    bool paired[PARTS][MOVES][MOVES];
    bool around[PARTS][MOVES][MOVES]; /* with a re-paint between them */
} patterns;

typedef struct coverage {
    patterns moves;
    bool confused[TRIANGLES][TRIANGLES];
} coverage;

/* Adds the only shortest solution of a test. */
void cover_moves(coverage *covered, const move_string *moves);

/* Adds a test that was built NEARLY_SOLVED, and returns how many pairs of triangles are new. */
size_t cover_triangles(coverage *covered, const trial *made, const contest *rules);

/* As fill_moves, but it seeks the moves that would add most. */
void fill_with_fresh_moves(move_string *moves, const coverage *covered, pyr_random *random);

#endif
