/* Making a failing instance simpler: fewer moves, and then a re-paint that moves fewer triangles.
 */
#ifndef TOOLS_JUDGE_RUN_SHRINK_H
#define TOOLS_JUDGE_RUN_SHRINK_H

#include "judge/suite/recipe.h"

/* An instance, and where it came from. */
typedef struct candidate {
    trial made;
    const recipe *kind;
    size_t goal;
} candidate;

typedef struct shrinker {
    pyr_status (*still_fails)(void *context, bool *fails, const trial *made, pyr_error *error);
    void *context;
    const judge_context *judge;
    pyr_random *random;
} shrinker;

/* `best` is always the last instance that failed, even if this is stopped. It takes a few seconds
 * at most, and may miss a simpler instance. */
pyr_status shrink(candidate *best, const shrinker *self, pyr_error *error);

#endif
