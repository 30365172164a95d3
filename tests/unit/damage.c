/* Results that are wrong although their checksums are right, which only a fault in the code or in
 * memory could make. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/dense/dense.h"
#include "engine/dense/plane.h"
#include "engine/sparse/sparse.h"
#include "store/merge.h"
#include "store/writer.h"
#include "table/audit.h"

#include "../support/check.h"

typedef struct bench {
    pyr_problem *problem;
    pyr_analysis analysis;
    pyr_engine *engine;
} bench;

static void build(bench *work, pyr_rules rules, bool dense, size_t depth) {
    work->problem = open_problem(rules);
    OK(pyr_analysis_init(&work->analysis, work->problem, &error));
    pyr_engine_setup setup = {.codec = &work->analysis.codec,
                              .resources = {.threads = 2, .memory = 200 * PYR_MIB},
                              .total = work->analysis.total,
                              .tabled = true};
    OK(pyr_kernel_choose(&setup.resources.kernel, NULL, &error));
    OK(dense ? pyr_dense_open(&work->engine, &setup, &work->analysis.split, depth, &error)
             : pyr_sparse_open(&work->engine, &setup, &error));
    while (work->engine->table.depth < depth && !work->engine->table.complete)
        OK(pyr_engine_grow(work->engine, true, &error));
}

static void clear(bench *work) {
    pyr_engine_close(work->engine);
    pyr_analysis_clear(&work->analysis);
    pyr_problem_close(work->problem);
}

static pyr_status audit(const bench *work, const pyr_table *table, bool all) {
    pyr_reader reader;
    OK(pyr_reader_init(&reader, &work->analysis.codec, table, &error));
    const pyr_status status =
        all ? pyr_audit_all(table, &work->analysis, &work->engine->setup.resources, &error)
            : pyr_audit_sample(&reader, &work->analysis, 500, 1, &error);
    pyr_reader_clear(&reader);
    return status;
}

TEST(any_wrong_bit_of_a_matrix_is_found) {
    pyr_random random = {.state = 3};
    for (size_t depth = 4; depth < 100; depth *= 20) {
        bench work;
        build(&work, (pyr_rules){.puzzle = "pancake:7"}, true, depth);
        const pyr_table *table = &work.engine->table;
        const pyr_grid *grid = &table->matrix->locator.grid;
        OK(audit(&work, table, true));
        OK(audit(&work, table, false));
        for (size_t round = 0; round < rounds(20); round++) {
            uint8_t *plane = (uint8_t *)table->parts[PYR_MATRIX_PARTS + round % 2].data;
            const pyr_cell cell = {
                .row = pyr_random_below(&random, (uint32_t)grid->rows),
                .panel = 0,
                .place = pyr_random_below(&random, (uint32_t)table->matrix->panel_columns)};
            const uint64_t number = pyr_cell_number(grid, cell);
            plane[number / 8] ^= (uint8_t)(1 << number % 8);
            REFUSED(audit(&work, table, true), PYR_DAMAGED, "the table is damaged");
            plane[number / 8] ^= (uint8_t)(1 << number % 8);
        }
        clear(&work);
    }
}

TEST(the_table_of_other_moves_is_found_out) {
    bench ours;
    bench theirs;
    build(&ours, (pyr_rules){.repaint = "shift"}, false, 4);
    build(&theirs, (pyr_rules){.repaint = "scatter"}, false, 4);
    for (int all = 0; all < 2; all++) {
        OK(audit(&ours, &ours.engine->table, all));
        REFUSED(audit(&ours, &theirs.engine->table, all), PYR_DAMAGED, "the table is damaged");
    }
    clear(&ours);
    clear(&theirs);
}

TEST(a_changed_row_of_a_scratch_plane_is_noticed) {
    pyr_plane plane;
    pyr_slice buffer[2] = {{{5}}};
    OK(pyr_plane_open(&plane, 3, 1, "/tmp", &error));
    OK(pyr_plane_write(&plane, 1, buffer, &error));
    for (size_t row = 0; row < 3; row++) {
        OK(pyr_plane_read(buffer, &plane, row, &error));
        assert_int_equal(buffer->word[0], row == 1 ? 5 : 0);
        OK(pyr_spill_overwrite(&plane.spill, row * (sizeof *buffer + 8) + 9, "x", 1, &error));
        REFUSED(pyr_plane_read(buffer, &plane, row, &error), PYR_DAMAGED, "fails its checksum");
    }
    pyr_plane_close(&plane);
}

static pyr_store *store_with(char *path, const bench *work, pyr_table layers) {
    pyr_store *store = NULL;
    pyr_writer *writer = NULL;
    pyr_description description;
    const pyr_instances none = pyr_instances_empty();
    assert_int_equal(close(mkstemp(path)), 0);
    OK(pyr_description_init(&description, work->problem, &error));
    OK(pyr_store_open(&store, path, PYR_CREATE, &error));
    OK(pyr_writer_open(&writer, store,
                       &(pyr_record){.analysis = &work->analysis, .description = &description},
                       &error));
    const pyr_sink sink = pyr_writer_sink(writer);
    OK(sink.publish(sink.context,
                    &(pyr_checkpoint){.table = &layers, .tabled = false, .instances = &none},
                    &error));
    pyr_writer_close(writer);
    pyr_description_clear(&description);
    return store;
}

TEST(sound_files_that_disagree_are_not_merged) {
    static const uint64_t right[] = {1, 8, 48, 288};
    static const uint64_t wrong[] = {1, 8, 47};
    const pyr_table others[] = {{.depth = 2, .complete = false, .layers = wrong},
                                {.depth = 2, .complete = true, .layers = right}};
    bench work;
    build(&work, (pyr_rules){0}, false, 0);
    for (size_t i = 0; i < PYR_COUNT(others); i++) {
        char paths[2][32] = {"/tmp/pyramid-test-XXXXXX", "/tmp/pyramid-test-XXXXXX"};
        pyr_store *stores[] = {
            store_with(paths[0], &work,
                       (pyr_table){.depth = 3, .complete = false, .layers = right}),
            store_with(paths[1], &work, others[i])};
        for (size_t way = 0; way < 2; way++)
            REFUSED(pyr_merge(&(pyr_merged){0}, stores[way], stores[!way], &error), PYR_DAMAGED,
                    "disagree");
        for (size_t way = 0; way < 2; way++) {
            pyr_store_close(stores[way]);
            assert_int_equal(remove(paths[way]), 0);
        }
    }
    clear(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_wrong_bit_of_a_matrix_is_found),
        cmocka_unit_test(the_table_of_other_moves_is_found_out),
        cmocka_unit_test(a_changed_row_of_a_scratch_plane_is_noticed),
        cmocka_unit_test(sound_files_that_disagree_are_not_merged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
