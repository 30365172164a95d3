#include "judge/recipe.h"

#include "base/number.h"
#include "judge/kit/mistake.h"
#include "puzzle/builtin/repaint.h"

static const recipe RECIPES[] = {
    {"sample", "a sample that uses the re-paint", 3, "shift", "t*t", ONE_SOLUTION, .sample = true},
    {"unique", "a random re-paint, and a single shortest solution", AT_BOUND, NULL, ".+",
     ONE_SOLUTION},
    {"solved", "already solved", 0, NULL, ".+", .defeats = NO_ZERO_MOVES, .sample = true},
    {"only-repaints", "the solution is nothing but re-paints", AT_BOUND, NULL, "*+", ONE_SOLUTION},
    {"no-repaint", "the solution has no re-paint", AT_BOUND, NULL, "t+"},
    {"across-same", "one face is turned the same way on both sides of a re-paint", AT_BOUND, NULL,
     "x*x*x.+", ONE_SOLUTION},
    {"across-opposite", "one face is turned opposite ways on both sides of a re-paint", AT_BOUND,
     NULL, ".+u*U*u", ONE_SOLUTION},
    {"order-3", "two re-paints do what one move could if the re-paint were reversible", AT_BOUND,
     "cycles:3,3,3,3,3,3,3,3,3,3,3,3", "t**t.+", .defeats = REVERSIBLE},
    {"many", "very many shortest solutions, since the re-paint is a turn", AT_BOUND, "turns:1",
     ".+", MANY_SOLUTIONS},
    {"quicker", "turns alone solve it within the bound, but the re-paint is quicker", 5, "turns:6",
     ".+*.", QUICKER_THAN_TURNS},
    {"first-four", "the re-paint moves only the first four triangles", AT_BOUND, "(1,2,3,4)",
     "t*t+*t", .defeats = LOSES_FIRST_FOUR},
    {"last-four", "the re-paint moves only the last four triangles", AT_BOUND, "(33,34,35,36)",
     "t*t+*t", .defeats = LOSES_LAST_FOUR},
    {"near-miss", "a solution one move longer meets in the middle earlier", 7, "identity", "t+",
     .defeats = FIRST_MEETING},
    {"within-faces", "the re-paint leaves a solved pyramid solved, and is needed", AT_BOUND,
     "faces", ".+*t.", ONE_SOLUTION},
    {"collision", "two of the states that a search meets have the same 32-bit hash", AT_BOUND, NULL,
     ".+", .defeats = SHORT_HASH},
    {"identity", "the re-paint is the identity", AT_BOUND, "identity", "t+"},
    {"involution", "the re-paint is its own inverse", AT_BOUND,
     "cycles:2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2", ".+*.", ONE_SOLUTION},
    {"high-order", "the re-paint has order 13860, the highest there is", AT_BOUND,
     "cycles:4,9,5,7,11", ".*.+**.", ONE_SOLUTION},
    {"mirror", "the re-paint is a mirror image of the solid", AT_BOUND, "mirror", ".+"},
    {"turns", "the re-paint equals a sequence of turns", AT_BOUND, "turns:5", ".+*."},
    {"merging", "the re-paint merges tips, centres and edges with one 3-cycle", AT_BOUND,
     "(6,16,15)", ".*.+*.", ONE_SOLUTION},
    {"starts", "the solution starts with a re-paint", AT_BOUND, NULL, "*t.+t", ONE_SOLUTION},
    {"ends", "the solution ends with a re-paint", AT_BOUND, NULL, "t.+t*", ONE_SOLUTION},
    {"one-turn", "one turn solves it", 1, NULL, "t", ONE_SOLUTION},
    {"one-repaint", "it is two triangles from solved, and one re-paint mends them", 1, "(1,36)",
     "*", ONE_SOLUTION},
    {"two", "two moves, where a fixed split overshoots", 2, NULL, "*t", ONE_SOLUTION},
    {"four", "four moves: the whole of the smaller half", 4, NULL, ".+*", ONE_SOLUTION},
    {"six", "six moves, with longer solutions on every side", 6, "identity", "t+",
     .defeats = ANY_MEETING},
    {"eight", "eight moves, with longer solutions on every side", 8, "turns:2", ".+",
     .defeats = ANY_MEETING},
    {"solved-identity", "already solved, and the re-paint is the identity", 0, "identity", ".+"},
    {"barely-quicker", "turns alone solve it at the bound, and the re-paint is quicker", 8,
     "turns:7", ".+*..", QUICKER_THAN_TURNS},
    {"order-10", "the inverse of the re-paint would solve it at once", AT_BOUND,
     "cycles:10,10,10,5", "*+", .defeats = REVERSIBLE},
    {"within-orbits", "the re-paint shuffles tips, centres and edges each among themselves",
     AT_BOUND, "orbits", ".+*.", ONE_SOLUTION},
    {"near-miss", "a solution one move longer meets in the middle earlier", 7, "turns:3", ".+",
     .defeats = FIRST_MEETING},
    {"whole-turn", "the re-paint turns the whole solid", AT_BOUND, "whole-turn", ".+",
     MANY_SOLUTIONS}};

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
    word turns = {0};
    memset(turns.text, 't', pyr_scan_digits(&count));
    fill_word(&turns, random);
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

pyr_status make_repaint(instance *given, const recipe *kind, const workshop *shop,
                        pyr_random *random, pyr_error *error) {
    const pyr_problem *pyramid = shop->pyramid;
    const char *how = kind->repaint;
    pyr_point repaint[TRIANGLES];
    pyr_point orbits[TRIANGLES];
    pyr_perm_identity(repaint, TRIANGLES);
    pyr_action_orbits(orbits, &pyramid->action); /* of the turns, unless a re-paint is given */
    if (shop->repaint_given)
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

bool stretch_pattern(word *moves, const recipe *kind, size_t depth) {
    const char *plus = strchr(kind->pattern, '+');
    const size_t fixed = strlen(kind->pattern) - (plus != NULL ? 2 : 0);
    if (fixed > depth)
        return false;
    const size_t head = plus != NULL ? (size_t)(plus - 1 - kind->pattern) : fixed;
    *moves = (word){0};
    memcpy(moves->text, kind->pattern, head);
    if (plus != NULL) {
        memset(moves->text + head, plus[-1], depth - fixed);
        memcpy(moves->text + head + depth - fixed, plus + 1, fixed - head);
    }
    return true;
}
