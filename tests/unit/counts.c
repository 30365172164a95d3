/* Exact counts and solvability, against listing every state. */
#include "../support/check.h"
#include "../support/naive.h"

#include "algebra/large_groups.h"

static size_t listed(uint64_t seed, made_up shape, const char *goal) {
    pyr_problem *problem = seeded_puzzle(seed, shape, (pyr_rules){.goal = goal});
    naive search = naive_search(problem, SIZE_MAX);
    naive_free(&search);
    pyr_problem_close(problem);
    return search.count;
}

static made_up small_shape(pyr_random *random) {
    static const size_t sizes[] = {7, 4, 3, 3, 2, 2};
    const size_t orbits = 1 + pyr_random_below(random, PYR_COUNT(sizes));
    return (made_up){.orbits = orbits,
                     .size = sizes[orbits - 1],
                     .colours = 1 + pyr_random_below(random, 5),
                     .two_way = pyr_random_below(random, 3),
                     .one_way = 1};
}

TEST(counts_match_a_listing) {
    pyr_random random = {.state = 2};
    for (uint64_t seed = 0; seed < rounds(120); seed++) {
        made_up shape = small_shape(&random);
        pyr_problem *problem = seeded_puzzle(seed, shape, (pyr_rules){.goal = "any"});
        pyr_counts counts;
        pyr_counts_init(&counts);
        PYR_SCOPED(pyr_orbit) orbit = {0};
        OK(pyr_orbit_init(&orbit, &problem->action, pyr_effort_usual(NULL), &error));
        pyr_counts_copy(&counts, &orbit.counts);
        assert_int_equal(mpz_get_ui(counts.classes), listed(seed, shape, "any"));
        assert_int_equal(mpz_get_ui(counts.reachable), listed(seed, shape, "fixed"));
        shape.colours = problem->stickers;
        assert_int_equal(mpz_get_ui(counts.order), listed(seed, shape, "fixed"));
        pyr_counts_clear(&counts);
        pyr_problem_close(problem);
    }
}

/* Returns whether it was found, after checking the element if it was. */
static bool transported(pyr_orbit *orbit, const pyr_problem *problem, const pyr_colour *given) {
    pyr_colour colouring[PYR_MAX_POINTS];
    pyr_point element[PYR_MAX_POINTS];
    bool found = false;
    OK(pyr_stabiliser_transport(&found, element, &orbit->components->stabiliser, given, &error));
    if (found) {
        pyr_pull(colouring, given, element, problem->stickers);
        assert_true(pyr_chain_contains(&orbit->chain, element));
        assert_true(pyr_problem_is_solved_by(problem, colouring, NULL, 0));
    }
    return found;
}

TEST(solvability_matches_a_listing) {
    pyr_random random = {.state = 3};
    size_t verdicts[2] = {0};
    for (uint64_t seed = 0; seed < rounds(80); seed++) {
        const made_up shape = small_shape(&random);
        pyr_problem *problem =
            seeded_puzzle(seed, shape, (pyr_rules){.goal = seed % 2 ? "any" : "fixed"});
        naive search = naive_search(problem, SIZE_MAX);
        pyr_orbit orbit;
        pyr_colour colouring[PYR_MAX_POINTS];
        OK(pyr_orbit_init(&orbit, &problem->action, pyr_effort_usual(NULL), &error));
        pyr_copy(colouring, problem->puzzle.solved, problem->stickers);
        for (size_t trial = 0; trial < 30; trial++) {
            pyr_shuffle(colouring + trial % shape.orbits * shape.size, shape.size, &random);
            const bool found = transported(&orbit, problem, colouring);
            assert_int_equal(found, naive_find(&search, colouring) != NULL);
            verdicts[found]++;
        }
        pyr_orbit_clear(&orbit);
        naive_free(&search);
        pyr_problem_close(problem);
    }
    assert_true(verdicts[0] > 100 && verdicts[1] > 100);
}

/* The allowance is deterministic, and stands for well under a second. */
TEST(structured_repaints_need_little_effort) {
    static const uint64_t allowance = 200000000;
    pyr_random random = {.state = 4};
    for (uint64_t seed = 0; seed < rounds(150); seed++) {
        pyr_problem *problem = seeded_pyramid(seed, (pyr_rules){0});
        pyr_orbit orbit;
        pyr_colour colouring[36];
        OK(pyr_orbit_init(&orbit, &problem->action, pyr_effort_usual(NULL), &error));
        assert_in_range(orbit.chain.effort.left - orbit.components->stabiliser.effort.left, 0,
                        allowance);
        orbit.chain.effort.left = allowance;
        pyr_copy(colouring, problem->puzzle.solved, 36);
        for (size_t move = 0; move < 100; move++)
            pyr_apply(colouring, problem->moves[pyr_random_below(&random, 9)].toward, 36);
        assert_true(transported(&orbit, problem, colouring));
        for (size_t trial = 0; trial < 10; trial++) {
            pyr_chain_apply_random(colouring, &orbit.chain, &random);
            pyr_shuffle(colouring + pyr_random_below(&random, 34), 3, &random);
            const bool verdict = transported(&orbit, problem, colouring);
            pyr_chain_apply_random(colouring, &orbit.chain, &random);
            assert_int_equal(transported(&orbit, problem, colouring), verdict);
        }
        pyr_orbit_clear(&orbit);
        pyr_problem_close(problem);
    }
}

/* Shuffles sets of pieces, and twists each at random. */
static void shuffle_pieces(pyr_point *perm, size_t sets, size_t pieces, pyr_random *random) {
    for (size_t set = 0, first = 0; set < sets; set++) {
        const size_t sides = 1 + set % 3;
        pyr_point from[PYR_MAX_POINTS];
        pyr_perm_identity(from, pieces);
        pyr_shuffle(from, pieces, random);
        for (size_t piece = 0; piece < pieces; piece++) {
            const size_t twist = pyr_random_below(random, (uint32_t)sides);
            for (size_t side = 0; side < sides; side++)
                perm[first + piece * sides + side] =
                    (pyr_point)(first + from[piece] * sides + (side + twist) % sides);
        }
        first += pieces * sides;
    }
}

/* With few generators the sets obey many laws. Those of twists are not in the bound. */
TEST(a_large_chain_is_what_sifting_every_schreier_generator_gives) {
    pyr_random random = {.state = 5};
    size_t verdicts[2] = {0};
    for (size_t round = 0; round < rounds(12); round++) {
        const size_t sets = round % 2 ? 6 : 12;
        const size_t degree = 120;
        pyr_point generators[4 * 120];
        pyr_colour colouring[120];
        pyr_point base[120];
        const pyr_action action = {.degree = degree,
                                   .colours = 5,
                                   .colouring = colouring,
                                   .generator_count = 2 + round % 3,
                                   .generators = generators};
        pyr_chain plain;
        pyr_stabiliser stabiliser;
        pyr_orbit orbit;
        mpz_t number;
        mpz_init(number);
        for (size_t point = 0; point < degree; point++)
            colouring[point] = (pyr_colour)pyr_random_below(&random, 5);
        OK(pyr_chain_init(&plain, degree, pyr_effort_usual(NULL), &error));
        for (size_t g = 0; g < action.generator_count; g++) {
            shuffle_pieces(generators + g * degree, sets, degree / sets / 2, &random);
            OK(pyr_chain_add(&plain, generators + g * degree, &error));
        }
        OK(pyr_orbit_init(&orbit, &action, pyr_effort_usual(NULL), &error));
        pyr_chain_order(number, &plain);
        assert_int_equal(mpz_cmp(number, orbit.counts.order), 0);
        OK(pyr_stabiliser_init(&stabiliser, &plain, colouring, action.colours, false, &error));
        pyr_stabiliser_index(number, &stabiliser);
        assert_int_equal(mpz_cmp(number, orbit.counts.reachable), 0);
        OK(pyr_bound_order(number, base, &action, pyr_effort_usual(NULL), &error));
        assert_true(mpz_sgn(number) > 0 && mpz_divisible_p(number, orbit.counts.order));
        verdicts[mpz_cmp(number, orbit.counts.order) == 0]++;
        mpz_clear(number);
        pyr_stabiliser_clear(&stabiliser);
        pyr_chain_clear(&plain);
        pyr_orbit_clear(&orbit);
    }
    assert_true(verdicts[0] >= 2 && verdicts[1] >= 2);
}

TEST(running_out_of_effort_is_giving_up) {
    pyr_problem *problem = open_problem((pyr_rules){.repaint = "shift"});
    pyr_chain chain;
    OK(pyr_chain_init(&chain, 36, pyr_effort_of(1000000, NULL), &error));
    OK(pyr_chain_add(&chain, problem->moves[0].toward, &error));
    REFUSED(pyr_chain_add(&chain, problem->puzzle.repaint, &error), PYR_GAVE_UP, "too large");
    pyr_chain_clear(&chain);
    pyr_problem_close(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_match_a_listing), cmocka_unit_test(solvability_matches_a_listing),
        cmocka_unit_test(structured_repaints_need_little_effort),
        cmocka_unit_test(a_large_chain_is_what_sifting_every_schreier_generator_gives),
        cmocka_unit_test(running_out_of_effort_is_giving_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
