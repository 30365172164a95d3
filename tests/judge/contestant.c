/* A contestant's program with a choice of faults. It shares no code with the judge's kit, and takes
 * the turns from the statement.
 *
 *   contestant SEARCH NAMING ORDER FAULT NUMBER...
 *
 *   SEARCH  balanced   breadth first from both ends, a layer of the smaller side at a time
 *           table4     four moves from the goal, then breadth first from the position
 *           table5     the same with five
 *           descent    four moves from the goal, then iterative deepening from the position
 *           checked    as balanced, but it compares the colours before it trusts a meeting
 *           deepening  iterative deepening alone
 *   NAMING  classes    colours are renamed in order of first appearance
 *           goals      they are not, and the search starts from all 24 goals
 *   ORDER   the nine moves
 *   FAULT   none
 *           omit A B C D           the key lacks these triangles
 *           fold A B C D E F G H   the first four are XORed onto the last four
 *           hash BASE MODULUS      the key is a polynomial hash
 *           pair A B               move number B of xuvwXUVW* never follows move number A
 *           cap N                  at most so many re-paints in a half
 *           bound K                a move is taken to mend at most K triangles */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 36,
    BOUND = 9,
    MOST_STATES = 1 << 20
};

static const char NAMES[] = "xuvwXUVW*";
static const char SOLVED[] = "aaaaabcccccaaabbbcccabbbbbcddddddddd";
static const int TURNS[4][SIZE] = {
    {21, 13, 12, 2, 1, 11, 36, 34, 33, 29, 28, 14, 4,  3,  9,  10, 17, 18,
     19, 20, 5,  7, 8, 24, 25, 26, 27, 6,  16, 30, 31, 32, 15, 23, 35, 22},
    {1, 2,  3,  29, 28, 22, 21, 13, 9, 10, 11, 12, 31, 30, 24, 23, 15, 14,
     4, 20, 32, 26, 25, 17, 16, 6,  5, 27, 19, 18, 8,  7,  33, 34, 35, 36},
    {6,  16, 17, 25, 26, 32, 27, 19, 18, 8,  7,  12, 13, 14, 15, 31, 35, 20,
     10, 9,  21, 22, 23, 24, 34, 36, 11, 28, 29, 30, 2,  1,  33, 4,  3,  5},
    {27, 19, 3,  4, 5, 6,  7,  8,  9,  25, 26, 20, 10, 14, 15, 16, 17, 18,
     23, 24, 11, 1, 2, 12, 13, 21, 22, 36, 34, 33, 29, 28, 35, 31, 30, 32}};

typedef struct state {
    unsigned char colours[SIZE];
    char path[2 * BOUND + 2]; /* in the order of the solution */
    uint64_t key[2];
} state;

typedef struct side {
    state *states;
    uint32_t *slots;
    size_t count, expanded, mask;
} side;

static int moves[2][9][SIZE]; /* forward, and backward */
static side sides[2];
static const char *order;
static bool by_class;
static bool checks;
static char fault; /* its first letter */
static uint64_t numbers[8];

static void make_key(state *one) {
    unsigned char colours[SIZE];
    int names[4] = {-1, -1, -1, -1};
    for (int i = 0, next = 0; i < SIZE; i++) {
        if (names[one->colours[i]] < 0)
            names[one->colours[i]] = by_class ? next++ : one->colours[i];
        colours[i] = (unsigned char)names[one->colours[i]];
    }
    for (int i = 0; i < 4 && fault == 'f'; i++)
        colours[numbers[4 + i] - 1] ^= colours[numbers[i] - 1];
    for (int i = 0; i < 4 && (fault == 'f' || fault == 'o'); i++)
        colours[numbers[i] - 1] = 0;
    one->key[0] = one->key[1] = 0;
    for (int i = 0; i < SIZE; i++) {
        if (fault == 'h')
            one->key[0] = (one->key[0] * numbers[0] + colours[i]) % numbers[1];
        else
            one->key[i % 2] = 4 * one->key[i % 2] + colours[i];
    }
}

static uint32_t *slot_of(const side *own, const state *one) {
    for (uint64_t at = (one->key[0] * 1000000007 + one->key[1]) * 0x9e3779b97f4a7c15U >> 40;;
         at++) {
        uint32_t *slot = &own->slots[at & own->mask];
        if (*slot == 0 || memcmp(own->states[*slot - 1].key, one->key, sizeof one->key) == 0)
            return slot;
    }
}

static bool is_renaming(const state *one, const state *other) {
    int names[4] = {-1, -1, -1, -1};
    for (int i = 0; i < SIZE; i++) {
        if (names[one->colours[i]] < 0)
            names[one->colours[i]] = other->colours[i];
        if (names[one->colours[i]] != other->colours[i])
            return false;
    }
    return true;
}

static void meet_if_found(const state *one, int backward) {
    const side *other = &sides[!backward];
    const uint32_t slot = *slot_of(other, one);
    if (slot == 0)
        return;
    const state *met = &other->states[slot - 1];
    if (checks && !is_renaming(one, met))
        return;
    printf("%s%s\n", (backward ? met : one)->path, (backward ? one : met)->path);
    exit(0);
}

static void add(state *one, int backward) {
    side *own = &sides[backward];
    make_key(one);
    meet_if_found(one, backward);
    uint32_t *slot = slot_of(own, one);
    if (*slot == 0) {
        own->states[own->count++] = *one;
        *slot = (uint32_t)own->count;
    }
}

static bool is_allowed(const char *path) {
    uint64_t repaints = 0;
    for (const char *at = path; *at != '\0'; at++) {
        repaints += *at == '*';
        if (*at != '*' && (at[0] | 32) == (at[1] | 32))
            return false;
        if (fault == 'p' && at[0] == NAMES[numbers[0]] && at[1] == NAMES[numbers[1]])
            return false;
    }
    return fault != 'c' || repaints <= numbers[0];
}

static bool step(state *next, const state *from, char name, int backward) {
    const int *move = moves[backward][strchr(NAMES, name) - NAMES];
    const size_t length = strlen(from->path);
    memset(next->path, 0, sizeof next->path);
    memcpy(next->path + backward, from->path, length);
    next->path[backward ? 0 : length] = name;
    for (int i = 0; i < SIZE; i++)
        next->colours[i] = from->colours[move[i]];
    return is_allowed(next->path);
}

static void add_layer(int backward) {
    side *own = &sides[backward];
    for (const size_t end = own->count; own->expanded < end; own->expanded++) {
        state next;
        for (const char *name = order; *name != '\0'; name++)
            if (step(&next, &own->states[own->expanded], *name, backward))
                add(&next, backward);
    }
}

static void descend(state *from, int left) {
    state next;
    if (left == 0) {
        make_key(from);
        meet_if_found(from, 0);
    }
    for (const char *name = order; left > 0 && *name != '\0'; name++)
        if (step(&next, from, *name, 0))
            descend(&next, left - 1);
}

static void deepen(const state *from, uint64_t left) {
    uint64_t counts[4][4] = {{0}};
    uint64_t misplaced = SIZE;
    state next;
    for (int i = 0; i < SIZE; i++)
        counts[SOLVED[i] - 'a'][from->colours[i]]++;
    for (int face = 0; face < 4; face++) {
        uint64_t most = 0;
        for (int colour = 0; colour < 4; colour++)
            most = counts[face][colour] > most ? counts[face][colour] : most;
        misplaced -= most;
    }
    if (misplaced == 0) {
        puts(from->path);
        exit(0);
    }
    const uint64_t mended = fault == 'b' ? numbers[0] : SIZE;
    for (const char *name = order; misplaced <= left * mended && *name != '\0'; name++)
        if (step(&next, from, *name, 0))
            deepen(&next, left - 1);
}

static void read_input(state *start) {
    char word[SIZE + 1] = {0};
    if (scanf("%36s", word) != 1)
        exit(2);
    for (int i = 0; i < SIZE; i++)
        start->colours[i] = (unsigned char)(word[i] - 'a');
    for (int i = 0; i < SIZE && scanf("%36s", word) == 1; i++) {
        moves[0][8][i] = (int)strtol(word, NULL, 10) - 1;
        for (int face = 0; face < 4; face++) {
            moves[0][face][i] = TURNS[face][i] - 1;
            moves[0][4 + face][TURNS[face][i] - 1] = i;
        }
    }
    for (int move = 0; move < 9; move++)
        for (int i = 0; i < SIZE; i++)
            moves[1][move][moves[0][move][i]] = i;
}

static void start_sides(state *start) {
    for (int i = 0; i < 2; i++) {
        sides[i].mask = by_class ? (1 << 17) - 1 : 2 * MOST_STATES - 1;
        sides[i].states = calloc(MOST_STATES, sizeof(state));
        sides[i].slots = calloc(sides[i].mask + 1, sizeof(uint32_t));
        if (sides[i].states == NULL || sides[i].slots == NULL)
            exit(2);
    }
    for (int code = 0; code < 256; code++) {
        state goal = {0};
        int used = 0;
        for (int i = 0; i < SIZE; i++) {
            goal.colours[i] = (unsigned char)(code >> 2 * (SOLVED[i] - 'a') & 3);
            used |= 1 << goal.colours[i];
        }
        if (used == 15)
            add(&goal, 1);
    }
    add(start, 0);
}

int main(int argc, char **argv) {
    state start = {0};
    if (argc < 5 || argc > 13)
        return 2;
    const char *search = argv[1];
    by_class = strcmp(argv[2], "classes") == 0;
    checks = strcmp(search, "checked") == 0;
    order = argv[3];
    fault = *argv[4];
    for (int i = 5; i < argc; i++)
        numbers[i - 5] = strtoull(argv[i], NULL, 10);
    read_input(&start);
    if (strcmp(search, "deepening") == 0) {
        for (uint64_t limit = 0; limit <= (uint64_t)2 * BOUND; limit++)
            deepen(&start, limit);
        puts("?");
        return 0;
    }
    start_sides(&start);
    const int table = strcmp(search, "table5") == 0 ? 5 : 4;
    for (int layer = 0; layer < BOUND; layer++) {
        if (checks || strcmp(search, "balanced") == 0)
            add_layer(sides[1].count - sides[1].expanded < sides[0].count - sides[0].expanded);
        else if (strcmp(search, "descent") == 0 && layer >= table)
            descend(&start, layer - table + 1);
        else
            add_layer(layer < table);
    }
    puts("?");
    return 0;
}
