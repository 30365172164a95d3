/* The parts of the upper bound, each against plain permutations or a whole table.
 * tests/cli/bound.sh has the command. */
#include <stdlib.h>

#include "../support/check.h"

#include "solve/covering/covering.h"
#include "solve/solver.h"

typedef struct fixture {
    pyr_problem *problem;
    pyr_analysis analysis;
    pyr_resources resources;
    pyr_covering *covering;
} fixture;

static void fixture_init(fixture *self, pyr_rules rules) {
    *self = (fixture){.problem = open_problem(rules),
                      .resources = {.threads = 2, .memory = 400 * PYR_MIB}};
    OK(pyr_kernel_choose(&self->resources.kernel, NULL, &error));
    pyr_analysis_init(&self->analysis, self->problem, NULL);
    OK(pyr_analyse_all(&self->analysis, &error));
    OK(pyr_covering_open(&self->covering, &self->analysis, &(pyr_checkpoint_file){0},
                         &self->resources, &error));
}

static void fixture_clear(fixture *self) {
    pyr_covering_close(self->covering);
    pyr_analysis_clear(&self->analysis);
    pyr_problem_close(self->problem);
}

static pyr_turning random_turning(const pyr_turnings *turnings, pyr_random *random) {
    return turnings->by_length[pyr_random_below(random, PYR_TURNINGS)];
}

TEST(turnings_multiply_as_their_permutations_do) {
    fixture all;
    fixture_init(&all, (pyr_rules){0});
    const pyr_turnings *turnings = all.covering->turnings;
    pyr_random random = pyr_random_stream(1, 0);
    for (size_t round = 0; round < rounds(2000); round++) {
        const pyr_turning first = random_turning(turnings, &random);
        const pyr_turning second = random_turning(turnings, &random);
        pyr_point perm[PYR_TRIANGLES];
        pyr_point once[PYR_TRIANGLES];
        pyr_turning product = 0;
        pyr_perm_identity(perm, PYR_TRIANGLES);
        pyr_turning_apply(once, turnings, first, perm);
        pyr_turning_apply(perm, turnings, second, once);
        assert_true(pyr_turning_of(&product, turnings, perm));
        assert_int_equal(product, pyr_then(turnings, first, second));
        assert_int_equal(pyr_then(turnings, first, pyr_undo(turnings, first)), 0);
    }
    /* The last layers of the identity re-paint with a fixed goal, in tests/data/layers.tsv. */
    assert_int_equal(PYR_TURNINGS - turnings->within[PYR_LEAST_GLANCE], 778 + 21);
    fixture_clear(&all);
}

/* Few colours, and pieces that are copies of others, make twins, plain pieces and tied hashes. All
 * four colours are there, so that no renaming is idle. */
static void draw_awkward_colouring(pyr_colour *colouring, pyr_random *random) {
    const uint32_t colours = 1 + pyr_random_below(random, PYR_FACES);
    for (size_t i = 0; i < PYR_TRIANGLES; i++)
        colouring[i] = (pyr_colour)pyr_random_below(random, colours);
    for (size_t corner = 1; corner < PYR_CORNERS; corner++)
        if (pyr_random_below(random, 4) == 0)
            pyr_copy(colouring + corner * PYR_CORNER_SIDES, colouring, PYR_CORNER_SIDES);
    for (size_t colour = 0; colour < PYR_FACES; colour++)
        colouring[PYR_FIRST_EDGE + colour * PYR_EDGE_SIDES] = (pyr_colour)colour;
}

static void check_names(const char *goal) {
    fixture all;
    fixture_init(&all, (pyr_rules){.goal = goal});
    const pyr_covering *covering = all.covering;
    pyr_list taking = pyr_list_of(sizeof(pyr_turning));
    pyr_random random = pyr_random_stream(2, 0);
    for (size_t round = 0; round < rounds(300); round++) {
        pyr_colour state[PYR_TRIANGLES];
        pyr_colour base[PYR_TRIANGLES];
        pyr_colour other[PYR_TRIANGLES];
        draw_awkward_colouring(state, &random);
        if (round == 0)
            pyr_copy(state, covering->layout.target, PYR_TRIANGLES);
        const pyr_location location = pyr_locate_colouring(covering->namer, state);
        pyr_orbit_base(base, covering->namer, location.name);
        pyr_turning_apply(other, covering->turnings, location.turning, base);
        assert_int_equal(pyr_turn_distance(&covering->group, other, state, 0), 0);
        OK(pyr_list_turnings(&taking, covering->turnings, base, state, &error));
        assert_int_equal(location.turnings, taking.count);

        /* Exchanging two triangles or two edges, or renaming, may or may not leave the orbit. */
        pyr_turning_apply(base, covering->turnings, random_turning(covering->turnings, &random),
                          state);
        const size_t from = pyr_random_below(&random, PYR_TRIANGLES - 3);
        pyr_reverse(base + from, 1 + pyr_random_below(&random, 4));
        pyr_colour names[PYR_FACES];
        pyr_perm_numbered(names, round % 2 * pyr_random_below(&random, PYR_RENAMINGS), PYR_FACES);
        pyr_pull(other, names, base, PYR_TRIANGLES);
        assert_int_equal(pyr_locate_colouring(covering->namer, other).name == location.name,
                         pyr_turn_distance(&covering->group, other, state, SIZE_MAX) !=
                             PYR_TOO_FAR);
    }
    pyr_list_clear(&taking);
    fixture_clear(&all);
}

TEST(names_are_equal_just_within_an_orbit) {
    check_names("any");
    check_names("fixed");
}

/* The deepest state by these entries, and how many of the states are past the bound. */
static size_t try_every_state(size_t *left, const pyr_turnings *turnings, const pyr_list *list,
                              size_t bound) {
    const pyr_entry *entries = list->items;
    size_t deepest = 0;
    *left = 0;
    for (size_t i = 0; i < PYR_TURNINGS; i++) {
        size_t least = SIZE_MAX;
        for (size_t j = 0; j < list->count && least > PYR_MIN(bound, deepest); j++)
            least = PYR_MIN(least, pyr_moves_through(turnings, entries[j], turnings->by_length[i]));
        deepest = PYR_MAX(deepest, least);
        *left += least > bound;
    }
    return deepest;
}

TEST(covers_leave_just_the_states_that_are_too_far) {
    static const size_t bound = 14;
    static const size_t counts[PYR_COVER_LANES] = {1, 2, 3, 4, 5, 6, 7, 9};
    fixture all;
    fixture_init(&all, (pyr_rules){0});
    const pyr_turnings *turnings = all.covering->turnings;
    pyr_cover *cover = &all.covering->threads[0].cover;
    pyr_random random = pyr_random_stream(3, 0);
    size_t left[PYR_COVER_LANES];
    size_t outcomes = 0;
    for (size_t lane = 0; lane < PYR_COVER_LANES; lane++) {
        pyr_list *entries = &cover->lanes[lane].entries;
        cover->lanes[lane].is_used = true;
        for (size_t i = 0; i < counts[lane]; i++) {
            const pyr_entry entry =
                pyr_make_entry(random_turning(turnings, &random), 3 + lane / 2 * 2 / 3 + i / 6);
            OK(pyr_list_append(entries, &entry, 1, &error));
        }
        const size_t deepest = try_every_state(&left[lane], turnings, entries, bound);
        const size_t least = pyr_entry_moves(*(pyr_entry *)entries->items) + PYR_LEAST_GLANCE;
        assert_int_equal(pyr_glance_at_entries(turnings, entries->items, entries->count),
                         PYR_MAX(deepest, least));
        outcomes |= left[lane] == 0 ? 1 : 2;
    }
    assert_int_equal(outcomes, 3);
    const pyr_kernel *kernels[] = {all.resources.kernel, &pyr_kernel_portable};
    for (size_t kernel = 0; kernel < 2; kernel++) {
        cover->kernel = kernels[kernel];
        pyr_cover_lanes(cover, bound);
        for (size_t lane = 0; lane < PYR_COVER_LANES; lane++) {
            const pyr_cover_lane *found = &cover->lanes[lane];
            assert_int_equal(found->left_count, PYR_MIN(left[lane], PYR_MOST_LEFT));
            for (size_t i = 0; i < found->left_count * counts[lane]; i++)
                assert_true(
                    pyr_moves_through(turnings,
                                      *(pyr_entry *)pyr_list_at(&found->entries, i % counts[lane]),
                                      found->left[i / counts[lane]]) > bound);
        }
    }
    fixture_clear(&all);
}

/* Every entry is a claim that a state can be solved in so many moves. */
TEST(no_gathered_entry_is_shallower_than_its_state) {
    static const pyr_rules rules[] = {{.repaint = "tip-twist"},
                                      {.repaint = "(3,12,17)", .goal = "fixed"},
                                      {.repaint = "(3,14,9,20)", .from = "solved"}};
    for (size_t i = 0; i < PYR_COUNT(rules); i++) {
        fixture all;
        pyr_solver *solver = NULL;
        fixture_init(&all, rules[i]);
        pyr_covering *covering = all.covering;
        pyr_gatherer *gatherer = &covering->threads[0].gatherer;
        pyr_random random = pyr_random_stream(4, i);
        while (covering->bound == 0)
            OK(pyr_covering_advance(covering, &error));
        OK(pyr_solver_open(&solver, &all.analysis, NULL, NULL, &all.resources, &error));
        for (uint64_t at = 0; at < covering->ledger.capacity; at++) {
            const pyr_slot *slot = &covering->ledger.slots[at];
            if (pyr_first_depth(slot) > 8)
                continue;
            OK(pyr_gather(gatherer, slot,
                          &(pyr_wanted_entries){.count = 300, .deepest = 9, .level = 2}, &error));
            const pyr_entry entry = *(pyr_entry *)pyr_list_at(
                &gatherer->entries, pyr_random_below(&random, (uint32_t)gatherer->entries.count));
            const pyr_query query = {.max_depth = pyr_entry_moves(entry), .length_only = true};
            pyr_colour position[PYR_TRIANGLES];
            pyr_position_in_orbit(position, covering, slot, pyr_entry_turning(entry));
            OK(pyr_solver_solve(&(pyr_answer){0}, solver, position, &query, &error));
        }
        pyr_solver_close(solver);
        fixture_clear(&all);
    }
}

TEST(a_bound_that_the_entries_do_not_bear_out_is_caught) {
    fixture all;
    fixture_init(&all, (pyr_rules){.repaint = "edge-flip"});
    pyr_covering *covering = all.covering;
    pyr_list steps = pyr_list_of(sizeof(pyr_step));
    pyr_random random = pyr_random_stream(5, 0);
    pyr_colour position[PYR_TRIANGLES];
    while (covering->bound == 0)
        OK(pyr_covering_advance(covering, &error));
    pyr_problem_random_state(position, all.problem, &all.analysis.orbit, &random);
    OK(pyr_covering_solve(&steps, covering, position, &error));
    memset(covering->ledger.bounds, 3, covering->ledger.capacity);
    REFUSED(pyr_covering_solve(&steps, covering, position, &error), PYR_INTERNAL,
            "within its bound");
    pyr_list_clear(&steps);
    fixture_clear(&all);
}

TEST(a_wrong_count_of_classes_is_caught) {
    fixture all;
    fixture_init(&all, (pyr_rules){.repaint = "tip-twist"});
    pyr_status status = PYR_OK;
    all.covering->classes +=
        (uint64_t)PYR_TURNINGS * 4; /* so that it stops before it has every orbit */
    while (status == PYR_OK && all.covering->bound == 0)
        status = pyr_covering_advance(all.covering, &error);
    REFUSED(status, PYR_INTERNAL, "and the group has 75582720");
    fixture_clear(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turnings_multiply_as_their_permutations_do),
        cmocka_unit_test(names_are_equal_just_within_an_orbit),
        cmocka_unit_test(covers_leave_just_the_states_that_are_too_far),
        cmocka_unit_test(no_gathered_entry_is_shallower_than_its_state),
        cmocka_unit_test(a_bound_that_the_entries_do_not_bear_out_is_caught),
        cmocka_unit_test(a_wrong_count_of_classes_is_caught)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
