/* Parts of the dense engine and of long runs. engines.c holds whole runs to the naive search. */
#include "../support/check.h"
#include "../support/grown.h"

#include "search/dense/dense.h"
#include "search/dense/row.h"
#include "search/enumerate.h"

enum {
    PANELS = 3,
    PANEL_COLUMNS = 1500,
    PANEL_CELLS = 1536,
    ROW_WORDS = PANELS * PANEL_CELLS / 64
};

/* Flips runs of cells in an empty or a full row, and returns how many cells it then has. */
static uint32_t make_row(uint64_t *plain, const pyr_row_shape *shape, pyr_random *random) {
    const size_t runs = pyr_random_below(random, 1U << pyr_random_below(random, 11));
    const size_t length = pyr_random_below(random, 2) ? 1 : 150;
    uint32_t count = 0;
    memcpy(plain, pyr_random_below(random, 2) ? shape->full : shape->empty, 8 * shape->words);
    for (size_t run = 0; run < runs; run++) {
        const size_t first = pyr_random_below(random, (uint32_t)(64 * shape->words - length));
        for (size_t cell = first; cell < first + length; cell++)
            plain[cell / 64] ^= (uint64_t)1 << cell % 64;
    }
    for (size_t word = 0; word < shape->words; word++) {
        plain[word] &= shape->full[word];
        count += (uint32_t)__builtin_popcountll(plain[word]);
    }
    return count;
}

static void check_lists(const pyr_row_shape *shape, pyr_cell_set set, const uint64_t *plain) {
    uint32_t cells[64 * ROW_WORDS + PYR_LISTING_SLACK];
    uint32_t holes[64 * ROW_WORDS + PYR_LISTING_SLACK];
    uint64_t buffer[ROW_WORDS];
    const uint32_t *cell = cells;
    const uint32_t *hole = holes;
    assert_int_equal(pyr_set_cells(cells, buffer, shape, set), set.count);
    assert_int_equal(pyr_set_holes(holes, buffer, shape, set), shape->cells - set.count);
    for (uint32_t column = 0; column < 64 * ROW_WORDS; column++) {
        if (!pyr_has_cell(shape->full, column))
            continue;
        const bool held = pyr_has_cell(plain, column);
        assert_int_equal(pyr_set_holds(shape, set, column), held);
        assert_int_equal(held ? *cell++ : *hole++, column);
    }
}

TEST(every_form_of_a_set_gives_its_cells_back) {
    uint64_t full[ROW_WORDS] = {0};
    const uint64_t empty[ROW_WORDS] = {0};
    pyr_row_shape shape = {.words = ROW_WORDS,
                           .tiles = ROW_WORDS / PYR_SLICE_WORDS,
                           .cells = PANELS * PANEL_COLUMNS,
                           .squeezed = true,
                           .full = full,
                           .empty = empty};
    pyr_random random = {.state = 12};
    pyr_pool pool = {0};
    size_t squeezed = 0;
    for (size_t cell = 0; cell < shape.cells; cell++)
        pyr_add_cell(full, cell / PANEL_COLUMNS * PANEL_CELLS + cell % PANEL_COLUMNS);
    uint64_t *room = pyr_pool_take(&pool, pyr_packing_room(ROW_WORDS), sizeof *room, &error);
    for (size_t round = 0; round < rounds(300); round++) {
        uint64_t plain[ROW_WORDS];
        uint64_t buffer[ROW_WORDS];
        OK(pyr_kernel_choose(&shape.kernel, round % 2 ? "portable" : NULL, &error));
        const uint32_t count = make_row(plain, &shape, &random);
        const uint32_t fewer = PYR_MIN(count, shape.cells - count);
        const pyr_cell_set set = pyr_set_pack(room, &shape, plain, count);
        assert_true(set.words <= ROW_WORDS);
        if (fewer <= pyr_most_listed(ROW_WORDS))
            assert_int_equal(set.words, (fewer + 1) / 2);
        else
            squeezed += set.words < ROW_WORDS;
        assert_memory_equal(pyr_set_plain(buffer, &shape, set), plain, sizeof plain);
        check_lists(&shape, set, plain);
    }
    assert_true(squeezed >= 20);
    pyr_pool_clear(&pool);
}

/* The turns move the tips and centres in 324 ways, which is 3,732,480 / 11,520. */
TEST(the_turns_are_found_to_be_local) {
    grown work;
    grown_init(&work, open_problem((pyr_rules){.repaint = "tip-swap"}));
    pyr_engine_setup setup = {0};
    OK(pyr_dense_engine.prepare(&setup, &work.analysis, NULL, &error));
    assert_int_equal(setup.local_order, 324);
    assert_int_equal(setup.far_moves, 1);
    grown_clear(&work);
}

TEST(an_outlook_comes_to_the_total) {
    pyr_outlook outlook = {.layers = {1, 4, 16, 64, 256}, .count = 5};
    pyr_outlook_extend(&outlook, 8, 1e30);
    assert_int_equal(outlook.count, 9);
    assert_float_equal(outlook.layers[8], 65536, 1);
    pyr_outlook_extend(&outlook, SIZE_MAX, 1e9);
    assert_float_equal(pyr_outlook_before(&outlook, outlook.count), 1e9, 100);

    outlook = (pyr_outlook){.layers = {1, 1, 1, 1, 1}, .count = 5};
    pyr_outlook_extend(&outlook, SIZE_MAX, 1e30);
    assert_int_equal(outlook.count, PYR_OUTLOOK_LAYERS);
    assert_true(pyr_outlook_before(&outlook, outlook.count) > 0.99e30);
}

TEST(a_slow_small_checkpoint_does_not_put_off_the_large_ones) {
    pyr_spacing spacing = pyr_spacing_default();
    pyr_spacing_learn(&spacing, 4e6, 0.5);
    assert_true(pyr_spacing_interval(&spacing, 3e9) < 120);
    pyr_spacing_learn(&spacing, 3e9, 10.5);
    assert_float_equal(pyr_spacing_interval(&spacing, 6e9), 20 * 20.5, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_a_set_gives_its_cells_back),
        cmocka_unit_test(the_turns_are_found_to_be_local),
        cmocka_unit_test(a_slow_small_checkpoint_does_not_put_off_the_large_ones),
        cmocka_unit_test(an_outlook_comes_to_the_total)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
