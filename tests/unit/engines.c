/* Both engines, both kernels and several thread counts, against the naive search. */
#include "../support/check.h"
#include "../support/grown.h"
#include "../support/naive.h"

#include <stdlib.h>
#include <xxhash.h>

#include "search/dense/dense.h"
#include "search/enumerate.h"
#include "search/sparse/sparse.h"
#include "search/table/reader.h"

typedef struct trial {
    const naive *search;
    uint64_t digest; /* of the instances that were published, in any order */
    size_t depth;
} trial;

static void check_instance(trial *self, const pyr_instance *instance) {
    const naive_state *state = naive_find(self->search, instance->colouring);
    pyr_step path[NAIVE_MAX_DEPTH];
    pyr_text solution = {0};
    assert_non_null(state);
    assert_int_equal(instance->depth, state->depth);
    assert_int_equal(strtoull(instance->solutions, NULL, 10), state->paths);
    naive_first_path(path, self->search, instance->colouring);
    pyr_problem_write_path(&solution, self->search->problem, path, state->depth);
    assert_string_equal(instance->solution, pyr_text_string(&solution));
    pyr_text_clear(&solution);
    if (instance->role != PYR_HARDEST || instance->depth == self->search->depth)
        self->digest += XXH3_64bits(instance->state, strlen(instance->state));
}

/* Looks up a spread of the states, as they would be read from a stored table. Those past its last
 * layer must be absent, and so must a shuffled colouring that the naive search did not reach. */
static void check_table(const naive *search, pyr_table table) {
    const size_t stickers = search->problem->stickers;
    pyr_random random = {.state = search->count};
    pyr_codec codec;
    pyr_reader reader;
    size_t index = 0;
    table.matrix = NULL;
    if (table.parts[table.part_count - 1].size == 0) { /* the last layer was not kept */
        table.depth--;
        table.part_count -= 2;
    }
    OK(pyr_codec_init(&codec, search->problem, &error));
    OK(pyr_reader_init(&reader, &codec, &table, &error));
    for (const naive_state *state = search->first; state != NULL; state = state->next) {
        if (index++ % (1 + search->count / 200) != 0 && state->next != NULL)
            continue;
        pyr_colour colouring[PYR_MAX_POINTS];
        pyr_copy(colouring, state->colouring, stickers);
        for (int shuffled = 0; shuffled < 2; shuffled++) {
            const naive_state *known = naive_find(search, colouring);
            const bool held = known != NULL && known->depth <= table.depth;
            size_t depth = 0;
            OK(pyr_reader_depth(&depth, &reader, colouring, 0, &error));
            assert_int_equal(depth, held ? known->depth : PYR_NO_DEPTH);
            pyr_shuffle(colouring, stickers, &random);
        }
    }
    pyr_reader_clear(&reader);
    pyr_codec_clear(&codec);
}

static pyr_status check_checkpoint(void *context, const pyr_checkpoint *checkpoint,
                                   pyr_error *unused) {
    trial *self = context;
    const pyr_table *table = checkpoint->table;
    (void)unused;
    self->depth = table->depth;
    assert_memory_equal(table->layers, self->search->layers, (table->depth + 1) * sizeof(uint64_t));
    if (self->search->complete)
        assert_int_equal(table->complete, table->depth == self->search->depth);
    size_t hardest = 0;
    for (size_t i = 0; i < checkpoint->instances->list.count; i++) {
        const pyr_instance *instance = pyr_list_at(&checkpoint->instances->list, i);
        if (instance->role == PYR_HARDEST)
            hardest++;
        check_instance(self, instance);
    }
    assert_int_equal(hardest, PYR_MIN(25, table->layers[table->depth]));
    check_table(self->search, *table);
    return PYR_OK;
}

/* Tries every way to enumerate, closes the problem, and tells whether the dense engine took part.
 */
static bool compare_engines(pyr_problem *problem, size_t enough) {
    naive search = naive_search(problem, enough);
    pyr_analysis analysis;
    uint64_t expected = 0;
    bool dense = false;
    pyr_analysis_init(&analysis, problem, NULL);
    for (size_t way = 0; way < 6; way++) {
        const bool is_dense = way == 2 || way == 3;
        const bool may_reduce = way >= 4; /* and so may choose other positions */
        pyr_plan plan = {.analysis = &analysis,
                         .job = {.max_depth = search.complete ? PYR_ANY_DEPTH : search.depth,
                                 .with_table = true,
                                 .engine = is_dense ? "dense" : "sparse",
                                 .hardest = 25,
                                 .samples = 3,
                                 .seed = 5,
                                 .symmetry = may_reduce ? "auto" : "off"},
                         .resources = {.threads = 1 + way % 2 * (way + 1), .memory = 100 * PYR_MIB},
                         .lists_last_layer = way != 1};
        OK(pyr_kernel_choose(&plan.resources.kernel,
                             way == 0 || way == 3 || way == 5 ? "portable" : NULL, &error));
        const pyr_status status = pyr_plan_make(&plan, &error);
        if (is_dense && (status == PYR_LIMIT || !pyr_plan_fits(&plan)))
            continue;
        OK(status);
        dense = dense || is_dense;
        if (may_reduce && !plan.setup.reduced)
            continue;
        trial self = {.search = &search};
        OK(pyr_enumerate(&plan, &(pyr_sink){.publish = check_checkpoint, .context = &self},
                         &error));
        assert_int_equal(self.depth, search.depth);
        if (way == 0 || way == 4)
            expected = self.digest;
        assert_int_equal(self.digest, expected);
    }
    pyr_analysis_clear(&analysis);
    naive_free(&search);
    pyr_problem_close(problem);
    return dense;
}

static pyr_rules varied_rules(uint64_t seed) {
    return (pyr_rules){.goal = seed % 3 == 1 ? "fixed" : "any",
                       .from = seed % 7 == 6 ? "solved" : NULL,
                       .metric = seed % 5 == 4 ? "forward" : NULL};
}

TEST(pyramids_with_seeded_repaints) {
    size_t dense = 0;
    for (uint64_t seed = 0; seed < rounds(40); seed++)
        dense +=
            compare_engines(seeded_pyramid(seed, varied_rules(seed)), seed % 8 == 0 ? 20000 : 2000);
    assert_true(dense >= 3);
}

TEST(complete_runs_with_several_one_way_moves) {
    static const made_up shapes[] = {{2, 5, 4, 1, 1}, {2, 5, 5, 0, 2}, {3, 4, 3, 2, 0},
                                     {2, 6, 2, 1, 3}, {1, 8, 6, 0, 2}, {4, 3, 3, 1, 1}};
    size_t dense = 0;
    for (uint64_t seed = 0; seed < rounds(42); seed++)
        dense += compare_engines(
            seeded_puzzle(seed, shapes[seed % PYR_COUNT(shapes)], varied_rules(seed / 2)),
            SIZE_MAX);
    assert_true(dense >= 20);
}

TEST(hundreds_of_stickers_and_many_colours) {
    static const made_up shapes[] = {
        {60, 5, 300, 2, 1}, {25, 4, 16, 1, 2}, {100, 3, 4, 2, 1}, {1, 25, 7, 1, 1}};
    for (uint64_t seed = 0; seed < rounds(4); seed++)
        (void)compare_engines(
            seeded_puzzle(seed, shapes[seed % 4], (pyr_rules){.goal = seed % 4 ? "any" : "fixed"}),
            1500);
}

TEST(puzzles_with_almost_no_states) {
    (void)compare_engines(
        seeded_puzzle(1,
                      (made_up){.orbits = 1, .size = 1, .colours = 1, .two_way = 1, .one_way = 0},
                      (pyr_rules){0}),
        SIZE_MAX);
    (void)compare_engines(open_problem((pyr_rules){.moves = "*"}), SIZE_MAX);
    assert_true(
        compare_engines(open_problem((pyr_rules){.moves = "x", .goal = "fixed"}), SIZE_MAX));
    assert_true(compare_engines(open_problem((pyr_rules){.moves = "x,u"}), SIZE_MAX));
}

TEST(layers_that_miss_the_exact_count_are_an_error) {
    pyr_problem *problem = open_problem((pyr_rules){.moves = "x,u"});
    pyr_analysis analysis;
    pyr_analysis_init(&analysis, problem, NULL);
    OK(pyr_analyse_all(&analysis, &error));
    for (int way = 0; way < 4; way++) {
        pyr_engine_setup setup = {
            .codec = &analysis.codec,
            .resources = {.kernel = &pyr_kernel_portable, .threads = 1, .memory = 100 * PYR_MIB},
            .total = way % 2 ? analysis.total + 1 : 4};
        pyr_engine *engine = NULL;
        const pyr_engine_type *type = way / 2 ? &pyr_dense_engine : &pyr_sparse_engine;
        OK(type->prepare(&setup, &analysis, NULL, &error));
        pyr_status status = pyr_engine_open(&engine, type, &setup, &error);
        while (status == PYR_OK && !engine->table.complete)
            status = pyr_engine_grow(engine, true, &error);
        REFUSED(status, PYR_INTERNAL, way % 2 ? "but the exact count is" : "layer");
        pyr_engine_close(engine);
    }
    pyr_analysis_clear(&analysis);
    pyr_problem_close(problem);
}

/* Pearson's statistic has 7 degrees of freedom here, and passes 24 once in a thousand times. */
TEST(every_state_of_a_layer_is_as_likely_to_be_picked) {
    enum {
        SEEDS = 4000
    };
    grown work;
    pyr_map counts = pyr_map_of(2);
    double statistic = 0;
    grown_init(&work, open_problem((pyr_rules){0}));
    assert_true(grow_to(&work, &pyr_sparse_engine, 1));
    work.engine->picked = NULL;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        pyr_picker picker = pyr_picker_of(&work.analysis.codec, 1, seed);
        OK(pyr_engine_pick(work.engine, &picker, NULL, &error));
        const uint64_t before = pyr_map_get(&counts, pyr_picked_key(&picker.heap, 0));
        OK(pyr_map_put(&counts, pyr_picked_key(&picker.heap, 0), before + 1, &error));
        statistic += (double)(2 * before + 1) * 8 / (double)SEEDS; /* sums the squares */
        pyr_list_clear(&picker.heap);
    }
    assert_int_equal(counts.count, 8);
    assert_true(statistic - (double)SEEDS < 24);
    pyr_map_clear(&counts);
    grown_clear(&work);
}

/* The sizes are those of orbit-shuffle at depth 10, and of (1,10) at depths 16 and 26. */
TEST(only_a_layer_that_is_soon_hit_is_sampled_by_drawing) {
    assert_false(pyr_is_sampled_by_drawing(347292740, 2103704064000000, 10));
    assert_true(pyr_is_sampled_by_drawing(620642447, 3822059520, 10));
    assert_true(pyr_is_sampled_by_drawing(620642447, 3822059520, 100000));
    assert_false(pyr_is_sampled_by_drawing(9, 3822059520, 10));
}

/* Without an exact count, a run that stops at its last layer does not know that it is complete. */
TEST(a_run_without_counts_resumes_at_its_last_layer) {
    grown work;
    grown_init(&work, open_problem((pyr_rules){.moves = "x,u"}));
    naive search = naive_search(work.problem, SIZE_MAX);
    assert_true(grow_to(&work, &pyr_sparse_engine, search.depth));
    pyr_analysis uncounted;
    pyr_analysis_init(&uncounted, work.problem, NULL);
    uncounted.tried_group = true;
    pyr_plan plan = {.analysis = &uncounted,
                     .job = {.max_depth = PYR_ANY_DEPTH, .with_table = true, .hardest = 25},
                     .resources = work.resources,
                     .stored = &work.engine->table};
    plan.resources.memory = UINT64_MAX / 2;
    OK(pyr_plan_make(&plan, &error));
    assert_true(plan.resumes);
    trial self = {.search = &search};
    OK(pyr_enumerate(&plan, &(pyr_sink){.publish = check_checkpoint, .context = &self}, &error));
    assert_int_equal(self.depth, search.depth);

    pyr_analysis_clear(&uncounted);
    naive_free(&search);
    grown_clear(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pyramids_with_seeded_repaints),
        cmocka_unit_test(complete_runs_with_several_one_way_moves),
        cmocka_unit_test(hundreds_of_stickers_and_many_colours),
        cmocka_unit_test(puzzles_with_almost_no_states),
        cmocka_unit_test(every_state_of_a_layer_is_as_likely_to_be_picked),
        cmocka_unit_test(only_a_layer_that_is_soon_hit_is_sampled_by_drawing),
        cmocka_unit_test(a_run_without_counts_resumes_at_its_last_layer),
        cmocka_unit_test(layers_that_miss_the_exact_count_are_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
