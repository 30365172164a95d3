#include "judge/suite/recipe.h"

#include "judge/wrong/wrong.h"

const recipe RANDOM_POSITION = {.name = "random", .why = "a random position", .pattern = ".+"};

/* A sample's answer has turns in both cases, and does not read the same backward. */
static const recipe SAMPLES[] = {{.name = "sample",
                                  .why = "a sample that uses the re-paint",
                                  .repaint = "shift",
                                  .pattern = "u*W",
                                  .wants = ONE_SOLUTION},
                                 {.name = "sample",
                                  .why = "a sample that uses the re-paint",
                                  .repaint = "shift",
                                  .pattern = "v*X",
                                  .wants = ONE_SOLUTION},
                                 {.name = "sample", .why = "a sample", .pattern = "uW"},
                                 {.name = "sample", .why = "a sample", .pattern = "W"},
                                 {.name = "sample", .why = "a sample", .pattern = ""}};

/* A suite has several tests of each of these kinds. */
#define NEARLY_SOLVED_TEST                                                                         \
    {                                                                                              \
        .name = "nearly-solved",                                                                   \
        .why = "the two sides of a search hold many states that differ in only two triangles",     \
        .built = NEARLY_SOLVED, .pattern = ".+"                                                    \
    }

#define SWAPPING_TEST                                                                              \
    {                                                                                              \
        .name = "swapping",                                                                        \
        .why = "the re-paint swaps two triangles, and is needed again and again",                  \
        .repaint = "cycles:2", .pattern = "*t*t+*t*", .wants = ONE_SOLUTION                        \
    }

/* The longer solution begins with the first move of the order. Whatever a program's own order is,
 * it comes to the longer one first in one of the two tests that begin with x and u. */
#define SHORTCUT_TEST(moves, first_to_last)                                                        \
    {                                                                                              \
        .name = "shortcut",                                                                        \
        .why = "the last move mends a thoroughly mixed pyramid, and turns take one move more",     \
        .built = SHORTCUT, .pattern = (moves), .defeats = {                                        \
            .mistake = OVERESTIMATES,                                                              \
            .mended_by_move = 23,                                                                  \
            .order = (first_to_last)                                                               \
        }                                                                                          \
    }

#define EARLY_COLLISION_TEST(multiplier)                                                           \
    {                                                                                              \
        .name = "collision",                                                                       \
        .why = "a popular 32-bit hash brings the two sides together too early", .pattern = ".+",   \
        .wants = EARLY_MEETING, .defeats = {                                                       \
            .mistake = TRUSTS_A_HASH,                                                              \
            .base = (multiplier)                                                                   \
        }                                                                                          \
    }

static const recipe RECIPES[] = {
    {.name = "unique",
     .why = "a random re-paint, and a single shortest solution",
     .pattern = ".+",
     .wants = ONE_SOLUTION},
    {.name = "solved", .why = "already solved", .pattern = ""},
    {.name = "only-repaints",
     .why = "the solution is nothing but re-paints",
     .pattern = "*+",
     .wants = ONE_SOLUTION},
    NEARLY_SOLVED_TEST,
    {.name = "no-repaint", .why = "the solution has no re-paint", .pattern = "t+"},
    {.name = "across-same",
     .why = "one face is turned the same way on both sides of a re-paint",
     .pattern = "x*x*x.+",
     .wants = ONE_SOLUTION},
    {.name = "across-opposite",
     .why = "one face is turned opposite ways on both sides of a re-paint",
     .pattern = ".+u*U*u",
     .wants = ONE_SOLUTION},
    {.name = "order-3",
     .why = "two re-paints do what one move could if the re-paint were reversible",
     .repaint = "cycles:3,3,3,3,3,3,3,3,3,3,3,3",
     .pattern = "t**t.+",
     .defeats = {.mistake = REVERSIBLE}},
    NEARLY_SOLVED_TEST,
    SHORTCUT_TEST("utt*", "xuvwXUVW*"),
    SHORTCUT_TEST("xtt*", "uxvwXUVW*"),
    {.name = "many",
     .why = "very many shortest solutions, since the re-paint is a turn",
     .repaint = "turns:1",
     .pattern = ".+",
     .wants = MANY_SOLUTIONS},
    {.name = "quicker",
     .why = "turns alone solve it within the bound, but the re-paint is quicker",
     .depth = 5,
     .repaint = "turns:6",
     .pattern = ".+*.",
     .wants = QUICKER_THAN_TURNS},
    {.name = "first-four",
     .why = "the re-paint moves only the first four triangles",
     .repaint = "(1,2,3,4)",
     .pattern = "t*t+*t",
     .defeats = {.mistake = LOSES_TRIANGLES, .lost = FIRST_FOUR}},
    {.name = "last-four",
     .why = "the re-paint moves only the last four triangles",
     .repaint = "(33,34,35,36)",
     .pattern = "t*t+*t",
     .defeats = {.mistake = LOSES_TRIANGLES, .lost = LAST_FOUR}},
    NEARLY_SOLVED_TEST,
    SWAPPING_TEST,
    {.name = "near-miss",
     .why = "a solution one move longer meets in the middle earlier",
     .depth = 7,
     .repaint = "identity",
     .pattern = "t+",
     .defeats = {.mistake = FIRST_MEETING}},
    {.name = "within-faces",
     .why = "the re-paint leaves a solved pyramid solved, and is needed",
     .repaint = "faces",
     .pattern = ".+*t.",
     .wants = ONE_SOLUTION},
    {.name = "collision",
     .why = "two of the states that a search meets have the same 32-bit hash",
     .pattern = ".+",
     .defeats = {.mistake = TRUSTS_A_HASH, .base = USUAL_BASE}},
    {.name = "identity",
     .why = "the re-paint is the identity",
     .repaint = "identity",
     .pattern = "t+"},
    {.name = "involution",
     .why = "the re-paint is its own inverse",
     .repaint = "cycles:2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2",
     .pattern = ".+*.",
     .wants = ONE_SOLUTION},
    {.name = "high-order",
     .why = "the re-paint has order 13860, the highest there is",
     .repaint = "cycles:4,9,5,7,11",
     .pattern = ".*.+**.",
     .wants = ONE_SOLUTION},
    {.name = "mirror",
     .why = "the re-paint is a mirror image of the solid",
     .repaint = "mirror",
     .pattern = ".+"},
    {.name = "turns",
     .why = "the re-paint equals a sequence of turns",
     .repaint = "turns:5",
     .pattern = ".+*."},
    {.name = "merging",
     .why = "the re-paint merges tips, centres and edges with one 3-cycle",
     .repaint = "(6,16,15)",
     .pattern = ".*.+*.",
     .wants = ONE_SOLUTION},
    {.name = "starts",
     .why = "the solution starts with a re-paint",
     .pattern = "*t.+t",
     .wants = ONE_SOLUTION},
    {.name = "ends",
     .why = "the solution ends with a re-paint",
     .pattern = "t.+t*",
     .wants = ONE_SOLUTION},
    {.name = "one-turn", .why = "one turn solves it", .pattern = "t", .wants = ONE_SOLUTION},
    {.name = "one-repaint",
     .why = "it is two triangles from solved, and one re-paint mends them",
     .repaint = "(1,36)",
     .pattern = "*",
     .wants = ONE_SOLUTION},
    {.name = "two",
     .why = "two moves, where a fixed split overshoots",
     .pattern = "*t",
     .wants = ONE_SOLUTION},
    {.name = "four",
     .why = "four moves: the whole of the smaller half",
     .depth = 4,
     .pattern = ".+*",
     .wants = ONE_SOLUTION},
    {.name = "six",
     .why = "six moves, with longer solutions on every side",
     .depth = 6,
     .repaint = "identity",
     .pattern = "t+",
     .defeats = {.mistake = ANY_MEETING}},
    {.name = "eight",
     .why = "eight moves, with longer solutions on every side",
     .depth = 8,
     .repaint = "turns:2",
     .pattern = ".+",
     .defeats = {.mistake = ANY_MEETING}},
    {.name = "solved-identity",
     .why = "already solved, and the re-paint is the identity",
     .repaint = "identity",
     .pattern = ""},
    {.name = "barely-quicker",
     .why = "turns alone solve it at the bound, and the re-paint is quicker",
     .depth = 8,
     .repaint = "turns:7",
     .pattern = ".+*..",
     .wants = QUICKER_THAN_TURNS},
    {.name = "order-10",
     .why = "the inverse of the re-paint would solve it at once",
     .repaint = "cycles:10,10,10,5",
     .pattern = "*+",
     .defeats = {.mistake = REVERSIBLE}},
    {.name = "within-orbits",
     .why = "the re-paint shuffles tips, centres and edges each among themselves",
     .repaint = "orbits",
     .pattern = ".+*.",
     .wants = ONE_SOLUTION},
    {.name = "near-miss",
     .why = "a solution one move longer meets in the middle earlier",
     .depth = 7,
     .repaint = "turns:3",
     .pattern = ".+",
     .defeats = {.mistake = FIRST_MEETING}},
    NEARLY_SOLVED_TEST,
    NEARLY_SOLVED_TEST,
    NEARLY_SOLVED_TEST,
    SWAPPING_TEST,
    EARLY_COLLISION_TEST(USUAL_BASE),
    EARLY_COLLISION_TEST(131),
    EARLY_COLLISION_TEST(31),
    {.name = "whole-turn",
     .why = "the re-paint turns the whole solid",
     .repaint = "whole-turn",
     .pattern = ".+",
     .wants = MANY_SOLUTIONS}};

const recipe *recipe_at(size_t index) {
    return index < PYR_COUNT(RECIPES) ? &RECIPES[index] : NULL;
}

const recipe *sample_recipe_at(size_t index) {
    return index < PYR_COUNT(SAMPLES) ? &SAMPLES[index] : NULL;
}

bool suits_problem(const recipe *kind, const judge_context *judge) {
    if (!judge->repaint_fixed)
        return true;
    if (kind->built != INDEPENDENTLY || kind->wants == EARLY_MEETING)
        return false;
    return kind->repaint == NULL || kind->defeats.mistake != NO_MISTAKE;
}
