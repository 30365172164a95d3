/* Symmetries against a trial of every permutation, and reduced searches against the naive one. */
#include "../support/check.h"
#include "../support/grown.h"
#include "../support/naive.h"

#include <stdio.h>

#include "puzzle/symmetry/match.h"
#include "puzzle/symmetry/symmetries.h"
#include "search/dense/dense.h"
#include "search/sparse/sparse.h"
#include "search/table/audit.h"
#include "search/table/reader.h"

enum {
    MOST_TRIED = 8 /* stickers, whose every permutation is tried */
};

/* ---- The oracle, which shares no code with lib/symmetry ---- */

typedef struct oracle {
    naive search;
    size_t symmetries;
    uint64_t up_to_symmetry[NAIVE_MAX_DEPTH + 1];
    size_t self_symmetric; /* classes besides the target */
} oracle;

static bool keeps_moves(const pyr_problem *problem, const pyr_point *perm) {
    for (size_t move = 0; move < problem->move_count; move++) {
        bool found = false;
        for (size_t other = 0; other < problem->move_count && !found; other++) {
            found = true;
            for (size_t i = 0; i < problem->stickers && found; i++)
                found =
                    problem->moves[move].toward[perm[i]] == perm[problem->moves[other].toward[i]];
        }
        if (!found)
            return false;
    }
    return true;
}

static bool keeps_target(const pyr_problem *problem, const pyr_point *perm) {
    const pyr_colour *target = problem->action.colouring;
    for (size_t i = 0; i < problem->stickers; i++)
        for (size_t j = 0; j < i; j++)
            if ((target[i] == target[j]) != (target[perm[i]] == target[perm[j]]))
                return false;
    return true;
}

static const naive_state *image_of(const naive *search, const pyr_point *perm,
                                   const naive_state *state) {
    const pyr_problem *problem = search->problem;
    pyr_colour names[PYR_MAX_POINTS];
    pyr_colour image[PYR_MAX_POINTS];
    for (size_t i = 0; i < problem->stickers; i++)
        names[problem->action.colouring[perm[i]]] = problem->action.colouring[i];
    for (size_t i = 0; i < problem->stickers; i++) {
        const pyr_colour colour = state->colouring[perm[i]];
        image[i] = problem->action.renaming ? colour : names[colour];
    }
    const naive_state *found = naive_find(search, image);
    assert_non_null(found);
    assert_int_equal(found->depth, state->depth);
    return found;
}

static bool act_alike(const naive *search, const pyr_point *one, const pyr_point *other) {
    for (const naive_state *state = search->first; state != NULL; state = state->next)
        if (image_of(search, one, state) != image_of(search, other, state))
            return false;
    return true;
}

static void add_if_new(pyr_list *perms, const naive *search, const pyr_point *perm) {
    if (!keeps_target(search->problem, perm) || !keeps_moves(search->problem, perm))
        return;
    for (size_t i = 0; i < perms->count; i++)
        if (act_alike(search, pyr_list_at(perms, i), perm))
            return;
    OK(pyr_list_append(perms, perm, 1, &error));
}

/* A larger puzzle has too many permutations, so only those that the library claims are tried. */
static oracle consult(const pyr_symmetries *claimed, size_t enough) {
    const pyr_problem *problem = claimed->problem;
    oracle truth = {.search = naive_search(problem, enough)};
    pyr_list perms = pyr_list_of(problem->stickers * sizeof(pyr_point));
    size_t trials = problem->stickers <= MOST_TRIED ? 1 : claimed->count;
    for (size_t factor = 2; factor <= problem->stickers && problem->stickers <= MOST_TRIED;
         factor++)
        trials *= factor;
    for (size_t trial = 0; trial < trials; trial++) {
        pyr_point perm[MOST_TRIED];
        if (problem->stickers <= MOST_TRIED)
            pyr_perm_numbered(perm, trial, problem->stickers);
        add_if_new(&perms, &truth.search,
                   problem->stickers <= MOST_TRIED ? perm : claimed->members[trial].stickers);
    }
    truth.symmetries = perms.count;
    for (const naive_state *state = truth.search.first; state != NULL; state = state->next) {
        size_t keeping = 0;
        bool is_first = true;
        for (size_t i = 0; i < perms.count; i++) {
            const naive_state *image = image_of(&truth.search, pyr_list_at(&perms, i), state);
            keeping += image == state;
            is_first = is_first && (uintptr_t)image >= (uintptr_t)state;
        }
        assert_int_equal(pyr_stabiliser_order(claimed, state->colouring), keeping);
        truth.up_to_symmetry[state->depth] += is_first;
        truth.self_symmetric += keeping > 1 && state->depth > 0;
    }
    pyr_list_clear(&perms);
    return truth;
}

/* ---- Searches ---- */

static void check_listing(const naive *search, pyr_engine *engine) {
    pyr_list colourings = pyr_colouring_list(search->problem);
    pyr_map listed = pyr_map_of(1);
    uint64_t bookmark = 0;
    do {
        OK(engine->type->list(engine, &colourings, &bookmark, &error));
        for (size_t i = 0; i < colourings.count; i++) {
            const naive_state *state = naive_find(search, pyr_list_at(&colourings, i));
            const uint64_t name = (uintptr_t)state;
            assert_true(state != NULL && state->depth == engine->table.depth);
            assert_int_equal(pyr_map_get(&listed, &name), 0);
            OK(pyr_map_put(&listed, &name, 1, &error));
        }
    } while (colourings.count > 0);
    assert_int_equal(listed.count, search->layers[engine->table.depth]);
    pyr_map_clear(&listed);
    pyr_list_clear(&colourings);
}

/* Shuffled colourings are mostly unsolvable, and may have their pieces torn apart. */
static void check_depths(const naive *search, const grown *work) {
    pyr_random random = {.state = search->count};
    pyr_reader reader;
    size_t index = 0;
    OK(pyr_reader_init(&reader, &work->analysis.codec, &work->engine->table, &error));
    for (const naive_state *state = search->first; state != NULL; state = state->next) {
        pyr_colour colouring[PYR_MAX_POINTS];
        if (index++ % (1 + search->count / 100) != 0)
            continue;
        pyr_copy(colouring, state->colouring, work->problem->stickers);
        for (int shuffled = 0; shuffled < 2; shuffled++) {
            const naive_state *known = naive_find(search, colouring);
            size_t depth = 0;
            OK(pyr_reader_depth(&depth, &reader, colouring, 0, &error));
            assert_int_equal(depth, known != NULL ? known->depth : PYR_NO_DEPTH);
            pyr_shuffle(colouring, work->problem->stickers, &random);
        }
    }
    pyr_reader_clear(&reader);
}

static void check_layers(const oracle *truth, const pyr_table *table) {
    const size_t bytes = (table->depth + 1) * sizeof(uint64_t);
    assert_int_equal(table->depth, truth->search.depth);
    assert_memory_equal(table->layers, truth->search.layers, bytes);
    assert_memory_equal(table->up_to_symmetry, truth->up_to_symmetry, bytes);
}

typedef struct coverage {
    size_t reduced;
    size_t self_symmetric;
    size_t one_way;
    size_t dense;
} coverage;

/* Reduces with each kernel, and then counts up to symmetry without reducing, in each engine.
 * Returns the number of symmetries. */
static size_t check_problem(coverage *seen, pyr_problem *problem, size_t enough) {
    grown work;
    grown_init(&work, problem);
    const pyr_symmetries *symmetries = work.analysis.symmetries;
    oracle truth = consult(symmetries, enough);
    assert_true(symmetries->complete);
    assert_int_equal(symmetries->count, truth.symmetries);
    work.symmetries = symmetries;
    for (size_t way = 0; way < 3; way++) {
        work.reduced = way < 2;
        OK(pyr_kernel_choose(&work.resources.kernel, way == 0 ? "portable" : NULL, &error));
        assert_true(grow_to(&work, &pyr_sparse_engine, truth.search.depth));
        check_layers(&truth, &work.engine->table);
        check_listing(&truth.search, work.engine);
        check_depths(&truth.search, &work);
        if (way == 0)
            OK(pyr_audit_all(&work.engine->table, &work.analysis.codec, NULL, &work.resources,
                             &error));
    }
    if (work.analysis.total < 10000000 && grow_to(&work, &pyr_dense_engine, truth.search.depth)) {
        check_layers(&truth, &work.engine->table);
        seen->dense += truth.symmetries > 1;
    }
    seen->reduced += truth.symmetries > 1;
    seen->self_symmetric += truth.self_symmetric > 0;
    seen->one_way += truth.symmetries > 1 && pyr_problem_one_way_moves(problem) > 0;
    naive_free(&truth.search);
    grown_clear(&work);
    return truth.symmetries;
}

static pyr_rules varied_rules(uint64_t seed) {
    return (pyr_rules){.goal = seed % 2 ? "fixed" : "any", .from = seed % 5 == 4 ? "solved" : NULL};
}

TEST(small_puzzles_have_just_the_symmetries_that_a_trial_of_all_finds) {
    coverage seen = {0};
    size_t spoiled = 0;
    for (uint64_t seed = 0; seed < rounds(90); seed++) {
        planted shape = {.order = 2 + seed % 3, .one_way = seed / 3 % 3, .goal = seed / 9 % 4};
        shape.cycles = shape.order == 2 ? 3 : 2;
        shape.fixed = shape.order < 4 ? seed / 2 % 2 : 0;
        const size_t found =
            check_problem(&seen, planted_puzzle(seed, shape, varied_rules(seed)), SIZE_MAX);
        spoiled += shape.goal == ANY_COLOURS && found < shape.order;
    }
    assert_true(seen.reduced >= 50 && seen.self_symmetric >= 40 && seen.one_way >= 20);
    assert_true(seen.dense >= 15 && spoiled >= 5);
}

TEST(larger_puzzles_have_the_symmetries_that_were_planted) {
    coverage seen = {0};
    for (uint64_t seed = 0; seed < rounds(12); seed++) {
        const planted shape = {.order = 2 + seed % 5,
                               .cycles = seed % 2 ? 40 : 8,
                               .fixed = seed % 3,
                               .one_way = seed % 3,
                               .goal = seed % 2 ? OWN_COLOURS : COLOUR_BY_PLACE};
        const size_t found =
            check_problem(&seen, planted_puzzle(seed, shape, varied_rules(seed)), 1500);
        assert_int_equal(found % shape.order, 0);
    }
}

TEST(pyramids_and_puzzles_of_pieces_reduce) {
    coverage seen = {0};
    assert_int_equal(check_problem(&seen, open_problem((pyr_rules){.puzzle = "3x3x3"}), 1000), 48);
    assert_int_equal(
        check_problem(&seen, open_problem((pyr_rules){.puzzle = "2x2x2", .moves = "U,R"}), 3000),
        4);
    assert_int_equal(check_problem(&seen, open_problem((pyr_rules){.puzzle = "pyraminx"}), 1000),
                     24);
    /* A mirror turns the other way, which is no move in this metric. */
    assert_int_equal(check_problem(&seen, open_problem((pyr_rules){.metric = "forward"}), 1000),
                     12);
    assert_int_equal(check_problem(&seen, open_problem((pyr_rules){.from = "solved"}), 1000), 24);
    assert_int_equal(check_problem(&seen, open_problem((pyr_rules){.repaint = "(1,26)"}), 3000), 4);
    for (uint64_t seed = 0; seed < rounds(12); seed++)
        (void)check_problem(&seen, seeded_pyramid(seed, varied_rules(seed)), 1000);
}

/* The symmetry exchanges two pieces of two sides with four of one. */
static const char TORN[] = "Name torn\nSet A 2 2\nSet B 4 1\n"
                           "Solved\nA\n1 2\n0 0\nB\n1 2 3 4\nEnd\n"
                           "Move P\nA\n2 1\n0 1\nEnd\nMove Q\nB\n3 4 2 1\nEnd\n";

/* Two of the pieces show no orientation, and two are the same. */
static const char PLAIN_PIECES[] = "Name plain\nSet A 4 2\nSet B 4 3\n"
                                   "Solved\nA\n1 2 3 4\n? 0 ? 0\nB\n1 1 2 2\n0 0 0 0\nEnd\n"
                                   "Move P\nA\n2 1 3 4\n0 1 0 0\nB\n3 2 1 4\n1 0 0 0\nEnd\n"
                                   "Move Q\nA\n1 2 4 3\n0 0 0 1\nB\n1 4 3 2\n0 1 0 0\nEnd\n"
                                   "Move R\nA\n3 4 1 2\n0 0 0 0\nB\n2 1 4 3\n0 0 0 0\nEnd\n";

TEST(a_symmetry_need_not_respect_the_pieces) {
    coverage seen = {0};
    pyr_problem *torn = open_problem((pyr_rules){.puzzle = "torn.tws", .source = TORN});
    assert_int_equal(check_problem(&seen, torn, SIZE_MAX), 8);
    pyr_problem *plain = open_problem((pyr_rules){.puzzle = "plain.tws", .source = PLAIN_PIECES});
    assert_true(check_problem(&seen, plain, 5000) > 1);
}

/* Holds Pearson's statistic to a bound that it passes once in a thousand times. */
static void check_picks(pyr_rules rules, size_t depth, size_t classes, double bound) {
    enum {
        SEEDS = 600,
        PICKS = 5
    };
    grown work;
    grown_init(&work, open_problem(rules));
    pyr_map counts = pyr_map_of(1 + work.analysis.codec.words);
    const double expected = (double)SEEDS * PICKS / (double)classes;
    double statistic = -(double)SEEDS * PICKS;
    work.symmetries = work.analysis.symmetries;
    work.reduced = true;
    work.picks = PICKS;
    for (work.seed = 0; work.seed < SEEDS; work.seed++) {
        assert_true(grow_to(&work, &pyr_sparse_engine, depth));
        assert_int_equal(work.engine->picked->count, PICKS);
        for (size_t i = 0; i < PICKS; i++) {
            const uint64_t *key = pyr_picked_key(work.engine->picked, i);
            const uint64_t before = pyr_map_get(&counts, key);
            OK(pyr_map_put(&counts, key, before + 1, &error));
            statistic += (double)(2 * before + 1) / expected; /* sums the squares */
        }
    }
    assert_int_equal(counts.count, classes);
    assert_true(statistic < bound);
    pyr_map_clear(&counts);
    grown_clear(&work);
}

TEST(every_class_of_a_reduced_layer_is_as_likely_to_be_picked) {
    check_picks((pyr_rules){0}, 2, 48, 83);
    check_picks((pyr_rules){.puzzle = "3x3x3"}, 1, 18, 41); /* in symmetry classes of 12 and 6 */
}

/* ---- Two problems ---- */

static bool are_related(pyr_problem *one, pyr_problem *other) {
    pyr_relabelling relabelling;
    pyr_pool pool = {0};
    uint64_t fingerprints[2];
    bool found = false;
    OK(pyr_match_problems(&found, &relabelling, &pool, one, other, NULL, &error));
    OK(pyr_problem_fingerprint(&fingerprints[0], one, NULL, &error));
    OK(pyr_problem_fingerprint(&fingerprints[1], other, NULL, &error));
    assert_true(!found || fingerprints[0] == fingerprints[1]);
    pyr_pool_clear(&pool);
    return found;
}

/* There are 23, as a separate search under the pyramid's 48 relabellings found. */
TEST(the_swaps_are_of_23_kinds) {
    pyr_problem *kinds[PYR_MAX_MOVES];
    size_t count = 0;
    for (int first = 1; first <= 36; first++) {
        for (int second = first + 1; second <= 36; second++) {
            char swap[16];
            (void)snprintf(swap, sizeof swap, "(%d,%d)", first, second);
            kinds[count] = open_problem((pyr_rules){.repaint = swap});
            size_t kind = 0;
            while (kind < count && !are_related(kinds[kind], kinds[count]))
                kind++;
            if (kind < count)
                pyr_problem_close(kinds[count]);
            else
                count++;
        }
    }
    assert_int_equal(count, 23);
    while (count > 0)
        pyr_problem_close(kinds[--count]);
}

TEST(stored_symmetries_are_verified_when_they_are_read) {
    grown work;
    const pyr_symmetries *read = NULL;
    pyr_pool pool = {0};
    grown_init(&work, open_problem((pyr_rules){0}));
    json_t *json = pyr_symmetries_json(work.analysis.symmetries);
    OK(pyr_symmetries_read(&read, &pool, work.problem, json, &error));
    assert_int_equal(read->count, 24);
    for (size_t i = 0; i < read->count; i++)
        assert_true(pyr_equal(read->members[i].stickers,
                              work.analysis.symmetries->members[i].stickers, 36));
    pyr_problem *other = open_problem((pyr_rules){.repaint = "scatter"});
    REFUSED(pyr_symmetries_read(&read, &pool, other, json, &error), PYR_DAMAGED, "not those of");
    json_t *generator = json_array_get(json_object_get(json, "generators"), 0);
    assert_int_equal(json_array_set(generator, 0, json_array_get(generator, 1)), 0);
    REFUSED(pyr_symmetries_read(&read, &pool, work.problem, json, &error), PYR_DAMAGED,
            "not those of");
    json_decref(json);
    pyr_problem_close(other);
    pyr_pool_clear(&pool);
    grown_clear(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_puzzles_have_just_the_symmetries_that_a_trial_of_all_finds),
        cmocka_unit_test(larger_puzzles_have_the_symmetries_that_were_planted),
        cmocka_unit_test(pyramids_and_puzzles_of_pieces_reduce),
        cmocka_unit_test(a_symmetry_need_not_respect_the_pieces),
        cmocka_unit_test(every_class_of_a_reduced_layer_is_as_likely_to_be_picked),
        cmocka_unit_test(the_swaps_are_of_23_kinds),
        cmocka_unit_test(stored_symmetries_are_verified_when_they_are_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
