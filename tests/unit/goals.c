/* Rotated goals on seeded rings of beads, against a search over every colouring. The search knows
 * only the text of the puzzle, and the library is used through pyramid.h. */
#include "../support/check.h"

#include <stdlib.h>

enum {
    BEADS = 8,
    BITS = 2, /* for a colour */
    CODES = 1 << (BITS * BEADS),
    MOVES = 2,
    UNREACHED = 255,
    QUESTIONS = 12
};

typedef struct ring {
    pyr_colour solved[BEADS];
    pyr_point moves[2 * MOVES][BEADS]; /* and then their inverses */
    pyr_point rotation[BEADS];
    uint8_t depths[CODES];
    uint16_t found[CODES];
    size_t count;
    uint64_t layers[UNREACHED];
} ring;

static uint16_t code_of(const pyr_colour *beads) {
    unsigned code = 0;
    for (size_t i = 0; i < BEADS; i++)
        code |= (unsigned)beads[i] << (BITS * i);
    return (uint16_t)code;
}

static uint16_t moved(uint16_t code, const pyr_point *perm) {
    pyr_colour beads[BEADS];
    for (size_t i = 0; i < BEADS; i++)
        beads[i] = code >> (BITS * perm[i]) & ((1 << BITS) - 1);
    return code_of(beads);
}

static void reach(ring *self, uint16_t code, size_t depth) {
    if (self->depths[code] != UNREACHED)
        return;
    self->depths[code] = (uint8_t)depth;
    self->found[self->count++] = code;
    self->layers[depth]++;
}

/* From the solved colouring and so many of its rotations. */
static void search(ring *self, size_t rotations) {
    memset(self->depths, UNREACHED, sizeof self->depths);
    memset(self->layers, 0, sizeof self->layers);
    self->count = 0;
    uint16_t goal = code_of(self->solved);
    for (size_t i = 0; i <= rotations; i++, goal = moved(goal, self->rotation))
        reach(self, goal, 0);
    for (size_t next = 0; next < self->count; next++)
        for (size_t move = 0; move < PYR_COUNT(self->moves); move++)
            reach(self, moved(self->found[next], self->moves[move]),
                  self->depths[self->found[next]] + 1U);
}

/* Half of the colourings are renamed by the rotation. Half of the moves leave beads out, which puts
 * the goals in several components. */
static void draw_ring(ring *self, uint64_t seed) {
    pyr_random random = pyr_random_stream(seed, 0);
    for (size_t i = 0; i < BEADS; i++) {
        self->solved[i] = (pyr_colour)(seed % 2 == 0 ? i / 2 : pyr_random_below(&random, 3));
        self->rotation[i] = (pyr_point)((i + 2) % BEADS);
    }
    for (size_t move = 0; move < MOVES; move++) {
        pyr_perm_identity(self->moves[move], BEADS);
        pyr_shuffle(self->moves[move], seed % 4 < 2 ? BEADS : BEADS - 3, &random);
        pyr_perm_invert(self->moves[MOVES + move], self->moves[move], BEADS);
    }
}

static void write_row(pyr_text *text, const uint16_t *values) {
    for (size_t i = 0; i < BEADS; i++)
        pyr_text_number(text, " ", values[i] + 1U);
}

static void write_block(pyr_text *text, const char *opening, const uint16_t *values) {
    pyr_text_printf(text, "%s\nB\n", opening);
    write_row(text, values);
    pyr_text_put(text, "\nEnd\n");
}

static pyr_handle *open_ring(const ring *self, const char *kernel) {
    pyr_text text = {0};
    pyr_handle *handle = NULL;
    pyr_text_printf(&text, "Set B %d 1\n", BEADS);
    write_block(&text, "Solved", self->solved);
    write_block(&text, "Move P", self->moves[0]);
    write_block(&text, "Move Q", self->moves[1]);
    write_block(&text, "Move x", self->rotation);
    const pyr_rules rules = {.puzzle = "ring",
                             .source = pyr_text_string(&text),
                             .goal = "rotations",
                             .metric = "quarter"};
    OK(pyr_open(&handle, &rules, &(pyr_options){.kernel = kernel}, &error));
    pyr_text_clear(&text);
    return handle;
}

static void take_layer(void *context, size_t depth, uint64_t classes) {
    ((uint64_t *)context)[depth] = classes;
}

/* Leaves the search from all the goals in the ring. */
static void check_counts_and_layers(ring *self, pyr_handle *handle, bool renames) {
    pyr_counts counts;
    pyr_counts_init(&counts);
    OK(pyr_handle_count(&counts, handle, &error));
    search(self, 0);
    assert_int_equal(mpz_get_ui(counts.reachable), self->count);
    size_t goals = 0;
    uint16_t goal = code_of(self->solved);
    do {
        goals += self->depths[goal] != UNREACHED;
        goal = moved(goal, self->rotation);
    } while (goal != code_of(self->solved));
    assert_int_equal(mpz_get_ui(counts.goals), goals);

    search(self, BEADS);
    const uint64_t class_size = mpz_cmp(counts.classes, counts.solvable) == 0 ? 1 : self->layers[0];
    assert_int_equal(mpz_get_ui(counts.classes) * class_size, self->count);
    assert_int_equal(mpz_get_ui(counts.solvable), self->count);
    assert_true(class_size == self->layers[0] || !renames);
    pyr_counts_clear(&counts);

    uint64_t layers[UNREACHED] = {0};
    pyr_job job = pyr_job_default();
    job.on_layer = take_layer;
    job.context = layers;
    OK(pyr_handle_enumerate(handle, &job, &error));
    for (size_t depth = 0; depth < UNREACHED; depth++)
        assert_int_equal(layers[depth] * class_size, self->layers[depth]);
}

static void check_position(const ring *self, pyr_handle *handle, const pyr_colour *beads) {
    const size_t depth = self->depths[code_of(beads)];
    pyr_text state = {0};
    pyr_solution solution;
    write_row(&state, beads);
    const pyr_status status =
        pyr_handle_solve(&solution, handle, pyr_text_string(&state), NULL, &error);
    assert_int_equal(status, depth == UNREACHED ? PYR_UNSOLVABLE : PYR_OK);
    if (status == PYR_OK)
        assert_int_equal(solution.length, depth);
    pyr_text_clear(&state);
}

TEST(counts_layers_and_depths_are_those_of_a_naive_search) {
    ring *self = calloc(1, sizeof *self);
    assert_non_null(self);
    for (uint64_t seed = 0; seed < rounds(60); seed++) {
        pyr_random random = pyr_random_stream(seed, 1);
        draw_ring(self, seed);
        pyr_handle *handle = open_ring(self, seed % 3 == 0 ? "portable" : NULL);
        check_counts_and_layers(self, handle, seed % 2 == 0);
        for (size_t i = 0; i < QUESTIONS; i++) {
            pyr_colour beads[BEADS];
            const uint16_t code = self->found[pyr_random_below(&random, (uint32_t)self->count)];
            for (size_t bead = 0; bead < BEADS; bead++)
                beads[bead] = code >> (BITS * bead) & ((1 << BITS) - 1);
            check_position(self, handle, beads);
            pyr_shuffle(beads, BEADS, &random);
            check_position(self, handle, beads);
        }
        pyr_close(handle);
    }
    free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_layers_and_depths_are_those_of_a_naive_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
