/* The kinds of test that a suite holds, and why. */
#ifndef TOOLS_JUDGE_RECIPE_H
#define TOOLS_JUDGE_RECIPE_H

#include "judge/trial.h"

typedef enum demand {
    ANY_SOLUTIONS,
    ONE_SOLUTION,
    MANY_SOLUTIONS,
    QUICKER_THAN_TURNS /* which alone would solve it within the bound */
} demand;

enum {
    AT_BOUND = LONGEST + 1
};

typedef struct recipe {
    const char *name;
    const char *why;
    int depth; /* or AT_BOUND */
    /* As --repaint takes it, or NULL for a random one, or one of these, drawn afresh each time:
     * "cycles:A,B..." of those lengths, "turns:N", "faces" or "orbits" for a shuffle within them.
     */
    const char *repaint;
    /* Of the solution, for fill_word. The character before a '+' is repeated to reach the depth. */
    const char *pattern;
    demand wants;
    uint8_t defeats; /* a mistake that the test must expose, or 0 */
    bool sample;
} recipe;

/* In order of importance. NULL past the last. */
const recipe *recipe_at(size_t index);

pyr_status make_repaint(instance *given, const recipe *kind, const judge_context *judge,
                        pyr_random *random, pyr_error *error);

/* False if the pattern is longer than that. */
bool stretch_pattern(move_string *moves, const recipe *kind, size_t depth);

#endif
