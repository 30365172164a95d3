#include "judge/recipe.h"

#include "base/number.h"
#include "judge/kit/mistake.h"
#include "puzzle/builtin/repaint.h"

static const recipe RECIPES[] = {
    {.name = "sample",
     .why = "a sample that uses the re-paint",
     .depth = 3,
     .repaint = "shift",
     .pattern = "t*t",
     .wants = ONE_SOLUTION,
     .sample = true},
    {.name = "unique",
     .why = "a random re-paint, and a single shortest solution",
     .depth = AT_BOUND,
     .repaint = NULL,
     .pattern = ".+",
     .wants = ONE_SOLUTION},
    {.name = "solved",
     .why = "already solved",
     .depth = 0,
     .repaint = NULL,
     .pattern = ".+",
     .defeats = NO_ZERO_MOVES,
     .sample = true},
    {.name = "only-repaints",
     .why = "the solution is nothing but re-paints",
     .depth = AT_BOUND,
     .repaint = NULL,
     .pattern = "*+",
     .wants = ONE_SOLUTION},
    {.name = "no-repaint",
     .why = "the solution has no re-paint",
     .depth = AT_BOUND,
     .repaint = NULL,
     .pattern = "t+"},
    {.name = "across-same",
     .why = "one face is turned the same way on both sides of a re-paint",
     .depth = AT_BOUND,
     .repaint = NULL,
     .pattern = "x*x*x.+",
     .wants = ONE_SOLUTION},
    {.name = "across-opposite",
     .why = "one face is turned opposite ways on both sides of a re-paint",
     .depth = AT_BOUND,
     .repaint = NULL,
     .pattern = ".+u*U*u",
     .wants = ONE_SOLUTION},
    {.name = "order-3",
     .why = "two re-paints do what one move could if the re-paint were reversible",
     .depth = AT_BOUND,
     .repaint = "cycles:3,3,3,3,3,3,3,3,3,3,3,3",
     .pattern = "t**t.+",
     .defeats = REVERSIBLE},
    {.name = "many",
     .why = "very many shortest solutions, since the re-paint is a turn",
     .depth = AT_BOUND,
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
     .depth = AT_BOUND,
     .repaint = "(1,2,3,4)",
     .pattern = "t*t+*t",
     .defeats = LOSES_FIRST_FOUR},
    {.name = "last-four",
     .why = "the re-paint moves only the last four triangles",
     .depth = AT_BOUND,
     .repaint = "(33,34,35,36)",
     .pattern = "t*t+*t",
     .defeats = LOSES_LAST_FOUR},
    {.name = "near-miss",
     .why = "a solution one move longer meets in the middle earlier",
     .depth = 7,
     .repaint = "identity",
     .pattern = "t+",
     .defeats = FIRST_MEETING},
    {.name = "within-faces",
     .why = "the re-paint leaves a solved pyramid solved, and is needed",
     .depth = AT_BOUND,
     .repaint = "faces",
     .pattern = ".+*t.",
     .wants = ONE_SOLUTION},
    {.name = "collision",
     .why = "two of the states that a search meets have the same 32-bit hash",
     .depth = AT_BOUND,
     .repaint = NULL,
     .pattern = ".+",
     .defeats = SHORT_HASH},
    {.name = "identity",
     .why = "the re-paint is the identity",
     .depth = AT_BOUND,
     .repaint = "identity",
     .pattern = "t+"},
    {.name = "involution",
     .why = "the re-paint is its own inverse",
     .depth = AT_BOUND,
     .repaint = "cycles:2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2",
     .pattern = ".+*.",
     .wants = ONE_SOLUTION},
    {.name = "high-order",
     .why = "the re-paint has order 13860, the highest there is",
     .depth = AT_BOUND,
     .repaint = "cycles:4,9,5,7,11",
     .pattern = ".*.+**.",
     .wants = ONE_SOLUTION},
    {.name = "mirror",
     .why = "the re-paint is a mirror image of the solid",
     .depth = AT_BOUND,
     .repaint = "mirror",
     .pattern = ".+"},
    {.name = "turns",
     .why = "the re-paint equals a sequence of turns",
     .depth = AT_BOUND,
     .repaint = "turns:5",
     .pattern = ".+*."},
    {.name = "merging",
     .why = "the re-paint merges tips, centres and edges with one 3-cycle",
     .depth = AT_BOUND,
     .repaint = "(6,16,15)",
     .pattern = ".*.+*.",
     .wants = ONE_SOLUTION},
    {.name = "starts",
     .why = "the solution starts with a re-paint",
     .depth = AT_BOUND,
     .repaint = NULL,
     .pattern = "*t.+t",
     .wants = ONE_SOLUTION},
    {.name = "ends",
     .why = "the solution ends with a re-paint",
     .depth = AT_BOUND,
     .repaint = NULL,
     .pattern = "t.+t*",
     .wants = ONE_SOLUTION},
    {.name = "one-turn",
     .why = "one turn solves it",
     .depth = 1,
     .repaint = NULL,
     .pattern = "t",
     .wants = ONE_SOLUTION},
    {.name = "one-repaint",
     .why = "it is two triangles from solved, and one re-paint mends them",
     .depth = 1,
     .repaint = "(1,36)",
     .pattern = "*",
     .wants = ONE_SOLUTION},
    {.name = "two",
     .why = "two moves, where a fixed split overshoots",
     .depth = 2,
     .repaint = NULL,
     .pattern = "*t",
     .wants = ONE_SOLUTION},
    {.name = "four",
     .why = "four moves: the whole of the smaller half",
     .depth = 4,
     .repaint = NULL,
     .pattern = ".+*",
     .wants = ONE_SOLUTION},
    {.name = "six",
     .why = "six moves, with longer solutions on every side",
     .depth = 6,
     .repaint = "identity",
     .pattern = "t+",
     .defeats = ANY_MEETING},
    {.name = "eight",
     .why = "eight moves, with longer solutions on every side",
     .depth = 8,
     .repaint = "turns:2",
     .pattern = ".+",
     .defeats = ANY_MEETING},
    {.name = "solved-identity",
     .why = "already solved, and the re-paint is the identity",
     .depth = 0,
     .repaint = "identity",
     .pattern = ".+"},
    {.name = "barely-quicker",
     .why = "turns alone solve it at the bound, and the re-paint is quicker",
     .depth = 8,
     .repaint = "turns:7",
     .pattern = ".+*..",
     .wants = QUICKER_THAN_TURNS},
    {.name = "order-10",
     .why = "the inverse of the re-paint would solve it at once",
     .depth = AT_BOUND,
     .repaint = "cycles:10,10,10,5",
     .pattern = "*+",
     .defeats = REVERSIBLE},
    {.name = "within-orbits",
     .why = "the re-paint shuffles tips, centres and edges each among themselves",
     .depth = AT_BOUND,
     .repaint = "orbits",
     .pattern = ".+*.",
     .wants = ONE_SOLUTION},
    {.name = "near-miss",
     .why = "a solution one move longer meets in the middle earlier",
     .depth = 7,
     .repaint = "turns:3",
     .pattern = ".+",
     .defeats = FIRST_MEETING},
    {.name = "whole-turn",
     .why = "the re-paint turns the whole solid",
     .depth = AT_BOUND,
     .repaint = "whole-turn",
     .pattern = ".+",
     .wants = MANY_SOLUTIONS}};

const recipe *recipe_at(size_t index) {
    return index < PYR_COUNT(RECIPES) ? &RECIPES[index] : NULL;
}

static void make_cycles(pyr_point *repaint, const char *lengths, pyr_random *random) {
    pyr_point order[TRIANGLES];
    pyr_repaint_random(order, pyr_random_next(random));
    for (size_t first = 0; *lengths++ != '\0';) {
        const size_t length = pyr_scan_digits(&lengths);
        for (size_t i = 0; i < length; i++)
            repaint[order[first + i]] = order[first + (i + 1) % length];
        first += length;
    }
}

static void make_turns(pyr_point *repaint, const char *count, const pyr_problem *pyramid,
                       pyr_random *random) {
    move_string turns = {0};
    memset(turns.text, 't', pyr_scan_digits(&count));
    fill_moves(&turns, random);
    for (const char *name = turns.text; *name != '\0'; name++)
        pyr_apply(repaint, pyramid->moves[move_named(*name)].toward, TRIANGLES);
}

static void shuffle_within(pyr_point *repaint, const uint16_t *part_of, pyr_random *random) {
    pyr_point order[TRIANGLES];
    bool used[TRIANGLES] = {false};
    pyr_repaint_random(order, pyr_random_next(random));
    for (size_t i = 0; i < TRIANGLES; i++) {
        size_t next = 0;
        while (used[next] || part_of[order[next]] != part_of[i])
            next++;
        used[next] = true;
        repaint[i] = order[next];
    }
}

pyr_status make_repaint(instance *given, const recipe *kind, const judge_context *judge,
                        pyr_random *random, pyr_error *error) {
    const pyr_problem *pyramid = judge->pyramid;
    const char *how = kind->repaint;
    pyr_point repaint[TRIANGLES];
    pyr_point orbits[TRIANGLES];
    pyr_perm_identity(repaint, TRIANGLES);
    pyr_action_orbits(orbits, &pyramid->action); /* of the turns, unless a re-paint is given */
    if (judge->repaint_given)
        pyr_copy(repaint, pyramid->puzzle.repaint, TRIANGLES);
    else if (how == NULL)
        pyr_repaint_random(repaint, pyr_random_next(random));
    else if (strncmp(how, "cycles:", 7) == 0)
        make_cycles(repaint, how + 6, random);
    else if (strncmp(how, "turns:", 6) == 0)
        make_turns(repaint, how + 6, pyramid, random);
    else if (strcmp(how, "faces") == 0 || strcmp(how, "orbits") == 0)
        shuffle_within(repaint, *how == 'f' ? pyramid->puzzle.solved : orbits, random);
    else
        PYR_TRY(pyr_repaint_parse(repaint, how, error));
    set_repaint(given, repaint);
    return PYR_OK;
}

bool stretch_pattern(move_string *moves, const recipe *kind, size_t depth) {
    const char *plus = strchr(kind->pattern, '+');
    const size_t fixed = strlen(kind->pattern) - (plus != NULL ? 2 : 0);
    if (fixed > depth)
        return false;
    const size_t head = plus != NULL ? (size_t)(plus - 1 - kind->pattern) : fixed;
    *moves = (move_string){0};
    memcpy(moves->text, kind->pattern, head);
    if (plus != NULL) {
        memset(moves->text + head, plus[-1], depth - fixed);
        memcpy(moves->text + head + depth - fixed, plus + 1, fixed - head);
    }
    return true;
}
