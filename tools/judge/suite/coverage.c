#include "judge/suite/coverage.h"

enum {
    CLIMBING_STEPS = 1000,
    WIDEST_BALL = 3, /* every search of nine moves holds three moves from each end */

    /* What it is worth to be the first test with each kind of pattern. */
    PLACED_WEIGHT = 6,
    PAIRED_WEIGHT = 12,
    SAME_FACE_AROUND_WEIGHT = 24,
    AROUND_WEIGHT = 3
};

/* ---- Patterns of moves ---- */

static size_t mark(bool *covered, size_t weight) {
    const size_t gain = *covered ? 0 : weight;
    *covered = true;
    return gain;
}

static bool lies_in(int part, size_t first, size_t last, size_t length) {
    if (part == FIRST_HALF)
        return last < length / 2;
    return part == ANYWHERE || first >= length - length / 2;
}

/* Returns the worth of what was new. */
static size_t mark_patterns(patterns *seen, const move_string *moves) {
    const size_t length = strlen(moves->text);
    size_t gain = 0;
    for (size_t i = 0; i < length; i++) {
        const int move = move_named(moves->text[i]);
        gain += mark(&seen->placed[i][move], PLACED_WEIGHT);
        for (int part = 0; part < PARTS && i >= 1; part++) {
            const int last = move_named(moves->text[i - 1]);
            if (lies_in(part, i - 1, i, length))
                gain += mark(&seen->paired[part][last][move], PAIRED_WEIGHT);
            if (last != REPAINT || i < 2 || !lies_in(part, i - 2, i, length))
                continue;
            const int before = move_named(moves->text[i - 2]);
            if (same_face(before, move))
                gain += mark(&seen->around[part][before][move], SAME_FACE_AROUND_WEIGHT);
            else if (part == ANYWHERE)
                gain += mark(&seen->around[part][before][move], AROUND_WEIGHT);
        }
    }
    return gain;
}

void cover_moves(coverage *covered, const move_string *moves) {
    (void)mark_patterns(&covered->moves, moves);
}

/* Two things break ties. Most programs try W and the re-paint late, and the later that a search
 * comes to the solution, the likelier it is that a short hash has confused two states by then. And
 * a re-paint at the very end makes the most of LAST_REPAINT_SWAPS. */
static size_t worth_of(const move_string *moves, const coverage *covered) {
    patterns seen = covered->moves;
    const bool comes_late = moves->text[0] == 'W' || moves->text[0] == '*';
    const char *last_repaint = strrchr(moves->text, '*');
    const bool ends_in_repaint = last_repaint != NULL && last_repaint[1] == '\0';
    return mark_patterns(&seen, moves) + (comes_late ? 1 : 0) + (ends_in_repaint ? 1 : 0);
}

/* Each step draws two neighbouring moves afresh, and is kept if it does no harm. */
void fill_with_fresh_moves(move_string *moves, const coverage *covered, pyr_random *random) {
    const move_string pattern = *moves;
    const uint32_t length = (uint32_t)strlen(pattern.text);
    fill_moves(moves, random);
    size_t best = worth_of(moves, covered);
    for (size_t step = 0; step < CLIMBING_STEPS && length > 0; step++) {
        move_string next = *moves;
        const size_t place = pyr_random_below(random, length);
        memcpy(next.text + place, pattern.text + place, 2);
        fill_moves(&next, random);
        const size_t worth = worth_of(&next, covered);
        if (worth >= best) {
            best = worth;
            *moves = next;
        }
    }
}

/* ---- Pairs of triangles ---- */

typedef struct twins {
    unsigned char position[TRIANGLES];
    unsigned char goal[TRIANGLES];
} twins;

/* In the order in which they first appear. */
static void rename_colours(unsigned char *renamed, const unsigned char *colours) {
    unsigned char names[FACES] = {0};
    unsigned char named = 0;
    for (size_t i = 0; i < TRIANGLES; i++) {
        if (names[colours[i]] == 0)
            names[colours[i]] = ++named;
        renamed[i] = names[colours[i]];
    }
}

/* A search by class renames the colours, and that can make the two differ in many places. */
static size_t mark_difference(coverage *covered, const twins *pair) {
    unsigned char position[TRIANGLES];
    unsigned char goal[TRIANGLES];
    size_t places[TRIANGLES];
    size_t count = 0;
    rename_colours(position, pair->position);
    rename_colours(goal, pair->goal);
    for (size_t i = 0; i < TRIANGLES; i++)
        if (position[i] != goal[i])
            places[count++] = i;
    return count == 2 ? mark(&covered->confused[places[0]][places[1]], 1) : 0;
}

static size_t mark_differences(coverage *covered, const twins *pair, const game *moves,
                               size_t left) {
    size_t gain = mark_difference(covered, pair);
    for (int move = 0; left > 0 && move < MOVES; move++) {
        twins next;
        pull(next.position, pair->position, moves->forward[move]);
        pull(next.goal, pair->goal, moves->forward[move]);
        gain += mark_differences(covered, &next, moves, left - 1);
    }
    return gain;
}

size_t cover_triangles(coverage *covered, const trial *made, const contest *rules) {
    game moves;
    twins pair;
    start_game(&moves, rules, &made->given);
    memcpy(pair.position, made->given.colours, TRIANGLES);
    memcpy(pair.goal, rules->face_of, TRIANGLES);
    return mark_differences(covered, &pair, &moves, PYR_MIN(depth_of(made) / 2, WIDEST_BALL));
}
