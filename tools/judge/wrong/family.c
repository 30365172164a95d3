/* Families of wrong solutions: one mistake, with any values of its parameters, in a program that
 * searches in any of several ways. */
#include "judge/wrong/wrong.h"

enum {
    EXCESS_TRIANGLES = 4, /* 36 triangles of two bits are this many too many for 64 bits */
    MOST_MISPLACED = 24,  /* each face has at least three triangles of its commonest colour */
    DEEPEST_DEEPENING = 6 /* a deeper test would take seconds for each member */
};

/* Adds triangles that are in neither set to the first. */
static void draw_triangles(int64_t *set, int64_t taken, pyr_random *random) {
    for (size_t count = 0; count < EXCESS_TRIANGLES;) {
        const int64_t triangle = INT64_C(1) << pyr_random_below(random, TRIANGLES);
        if (((*set | taken) & triangle) == 0) {
            *set |= triangle;
            count++;
        }
    }
}

static void draw_omission(flaw *member, int max_moves, pyr_random *random) {
    (void)max_moves;
    draw_triangles(&member->lost, 0, random);
}

static void draw_folding(flaw *member, int max_moves, pyr_random *random) {
    draw_omission(member, max_moves, random);
    draw_triangles(&member->onto, member->lost, random);
}

/* An even base loses the first triangles altogether, which is another family. */
static void draw_hash(flaw *member, int max_moves, pyr_random *random) {
    (void)max_moves;
    member->base = (int64_t)(pyr_random_next(random) >> 32 | 1);
}

/* It is no mistake to forbid two turns of one face. */
static void draw_pair(flaw *member, int max_moves, pyr_random *random) {
    move_string pair = {.text = ".."};
    (void)max_moves;
    fill_moves(&pair, random);
    member->first = move_named(pair.text[0]);
    member->second = move_named(pair.text[1]);
}

/* The cap is less than the longer half of the bound. */
static void draw_cap(flaw *member, int max_moves, pyr_random *random) {
    member->most_repaints = pyr_random_below(random, (uint32_t)(max_moves + 1) / 2);
}

static void draw_bound(flaw *member, int max_moves, pyr_random *random) {
    (void)max_moves;
    member->mended_by_move = 1 + pyr_random_below(random, MOST_MISPLACED - 1);
}

static const family ALL[FAMILIES] = {
    {.name = "key-omits",
     .what = "leave four triangles out of a 64-bit key",
     .mistake = LOSES_TRIANGLES,
     .draw = draw_omission,
     .deepest = DEEPEST_DRAFTED},
    {.name = "key-folds",
     .what = "fold four triangles onto four others in a 64-bit key",
     .mistake = FOLDS_TRIANGLES,
     .draw = draw_folding,
     .deepest = DEEPEST_DRAFTED},
    {.name = "hash",
     .what = "take a polynomial hash modulo 2^32 for the state",
     .mistake = TRUSTS_A_HASH,
     .draw = draw_hash,
     .deepest = DEEPEST_DRAFTED},
    {.name = "forbidden-pair",
     .what = "never let one particular move follow another",
     .mistake = FORBIDS_A_PAIR,
     .draw = draw_pair,
     .deepest = DEEPEST_DRAFTED},
    {.name = "repaint-cap",
     .what = "cap the re-paints on each side of the search",
     .mistake = CAPS_REPAINTS,
     .draw = draw_cap,
     .deepest = DEEPEST_DRAFTED},
    {.name = "overestimate",
     .what = "deepen under a bound that overestimates the moves left",
     .mistake = OVERESTIMATES,
     .draw = draw_bound,
     .deepest = DEEPEST_DEEPENING}};

const family *family_at(size_t index) {
    return &ALL[index];
}

flaw draw_member(const family *kind, int max_moves, pyr_random *random) {
    const int table_depths[] = {0, max_moves / 2, max_moves / 2 + 1};
    flaw member = {.mistake = kind->mistake};
    member.order = USUAL_ORDERS[pyr_random_below(random, ORDERS)];
    member.table_depth = table_depths[pyr_random_below(random, PYR_COUNT(table_depths))];
    kind->draw(&member, max_moves, random);
    return member;
}
