/* The kinds of test that a suite holds, and why. */
#ifndef TOOLS_JUDGE_SUITE_RECIPE_H
#define TOOLS_JUDGE_SUITE_RECIPE_H

#include "judge/trial.h"

typedef enum demand {
    ANY_SOLUTIONS,
    ONE_SOLUTION,
    MANY_SOLUTIONS,
    QUICKER_THAN_TURNS, /* which alone would solve it within the bound */
    /* The flaw that the test defeats brings the two sides together two moves early. A search comes
     * to that meeting before the true one, however it splits the moves between its sides. */
    EARLY_MEETING
} demand;

/* How the re-paint and the moves are made. draft.c explains all but the first. */
typedef enum construction {
    INDEPENDENTLY,
    LAST_REPAINT_SWAPS,
    NEARLY_SOLVED,
    SHORTCUT
} construction;

typedef struct recipe {
    const char *name;
    const char *why;
    int depth; /* of a pattern with a '+'; 0 for the bound */
    construction built;
    /* As --repaint takes it, or NULL for a random one, or one of these, drawn afresh each time:
     * "cycles:A,B..." of those lengths, "turns:N", "faces" or "orbits" for a shuffle within them.
     */
    const char *repaint;
    /* Of the solution, for fill_moves. The character before a '+' is repeated to reach the depth.
     */
    const char *pattern;
    demand wants;
    flaw defeats; /* which the test must expose, unless it is NO_MISTAKE */
} recipe;

/* It makes no demand. */
extern const recipe RANDOM_POSITION;

/* In order of importance. NULL past the last. */
const recipe *recipe_at(size_t index);

/* The first of these that the problem allows is its sample. NULL past the last. */
const recipe *sample_recipe_at(size_t index);

/* False for a recipe that is about its re-paint, when the re-paint is fixed. */
bool suits_problem(const recipe *kind, const judge_context *judge);

#endif
