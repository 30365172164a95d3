/* The wrong solutions are the reference solution with one statement added. Each such statement is
 * written under `if (MISTAKE(NAME))`. The tool decides that as it runs; a packaged program has its
 * own statement and none of the others (judge/sources.c). This file never goes into a package,
 * nor does any line that is marked TOOL_ONLY. */
#ifndef KIT_MISTAKE_H
#define KIT_MISTAKE_H

/* A name, and what it is that the program gets wrong. */
#define EACH_MISTAKE(DO)                                                                           \
    DO(REVERSIBLE, "takes the inverse of the re-paint for a move")                                 \
    DO(WRONG_WAY_ROUND, "applies p the wrong way round")                                           \
    DO(BACKWARD_WITH_P, "searches backward with p instead of its inverse")                         \
    DO(ANTICLOCKWISE, "swaps clockwise and anticlockwise")                                         \
    DO(ONE_FACE_BACKWARDS, "turns face W the wrong way")                                           \
    DO(ONE_GOAL, "knows only one solved colouring")                                                \
    DO(UNMIRRORED_GOALS, "knows only the 12 solved colourings that are not mirrored")              \
    DO(STOPS_SHORT, "stops one move short of the bound")                                           \
    DO(NO_DOUBLE_REPAINT, "never re-paints twice running")                                         \
    DO(FEW_REPAINTS, "never re-paints more than three times running")                              \
    DO(NO_LAST_REPAINT, "never ends with a re-paint")                                              \
    DO(PRUNES_ACROSS_REPAINT, "never turns one face on both sides of a re-paint")                  \
    DO(CANCELS_ACROSS_REPAINT, "takes a turn and its inverse to cancel across a re-paint")         \
    DO(FACES_COMMUTE, "takes two of the turns to commute, as opposite faces do on a cube")         \
    DO(TURNS_FIRST, "uses the re-paint only if turns alone fail")                                  \
    DO(IGNORES_HARMLESS_REPAINT, "drops a re-paint that leaves a solved pyramid solved")           \
    DO(FIRST_MEETING, "grows each side by one state at a time, and returns the first meeting")     \
    DO(ANY_MEETING, "searches both sides in full, and returns any meeting")                        \
    DO(LOSES_FIRST_FOUR, "packs a state into 64 bits, losing the first four triangles")            \
    DO(LOSES_LAST_FOUR, "packs a state into 64 bits, losing the last four triangles")              \
    DO(SHORT_HASH, "takes states with the same 32-bit hash to be the same")                        \
    DO(NO_ZERO_MOVES, "misses the case that needs no move")                                        \
    DO(SECOND_HALF_REVERSED, "prints the second half of the solution in reverse")

#define DECLARE_MISTAKE(name, what) name,

enum {
    NO_MISTAKE,
    EACH_MISTAKE(DECLARE_MISTAKE) MISTAKES_END
};

#define ASKED_TO_STOP(rules)                                                                       \
    ((rules)->should_stop != NULL && (rules)->should_stop((rules)->context))

#define MISTAKE(name) (moves->rules->mistake == (name))

#endif
