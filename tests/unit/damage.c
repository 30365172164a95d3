/* Results that are wrong although their checksums are right, which only a fault in the code or in
 * memory could make. */

#include <stdio.h>

#include "puzzle/catalogue/catalogue.h"
#include "search/dense/codes.h"
#include "search/dense/dense.h"
#include "search/dense/pile.h"
#include "search/sparse/sparse.h"
#include "search/table/audit.h"
#include "store/writer.h"
#include "study/study.h"

#include "../support/check.h"
#include "../support/grown.h"

static void build(grown *work, pyr_rules rules, bool dense, size_t depth) {
    grown_init(work, open_problem(rules));
    assert_true(grow_to(work, dense ? &pyr_dense_engine : &pyr_sparse_engine, depth));
}

static pyr_status audit(const grown *work, const pyr_table *table, bool all) {
    pyr_reader reader;
    OK(pyr_reader_init(&reader, &work->analysis.codec, table, &error));
    const pyr_status status =
        all ? pyr_audit_all(table, &work->analysis.codec, &work->analysis.orbit, &work->resources,
                            &error)
            : pyr_audit_sample(&reader, &work->analysis.orbit, 500, 1, NULL, &error);
    pyr_reader_clear(&reader);
    return status;
}

TEST(any_wrong_bit_of_a_matrix_is_found) {
    pyr_random random = {.state = 3};
    for (size_t depth = 4; depth < 100; depth *= 20) {
        grown work;
        build(&work, (pyr_rules){.puzzle = "pancake:7"}, true, depth);
        const pyr_table *table = &work.engine->table;
        const pyr_matrix *matrix = table->matrix;
        OK(audit(&work, table, true));
        OK(audit(&work, table, false));
        for (size_t round = 0; round < rounds(20); round++) {
            uint8_t *plane = (uint8_t *)table->parts[pyr_first_plane(table) + round % 2].data;
            pyr_cell cell = {.row = pyr_random_below(&random, (uint32_t)matrix->rows)};
            cell.band = pyr_band_of(matrix, cell.row);
            cell.column = pyr_random_below(&random, pyr_columns_of(matrix, cell.band)->count);
            const uint64_t number = pyr_cell_number(&matrix->locator, &cell);
            plane[number / 8] ^= (uint8_t)(1 << number % 8);
            REFUSED(audit(&work, table, true), PYR_DAMAGED, "the table is damaged");
            plane[number / 8] ^= (uint8_t)(1 << number % 8);
        }
        grown_clear(&work);
    }
}

TEST(the_table_of_other_moves_is_found_out) {
    grown ours;
    grown theirs;
    build(&ours, (pyr_rules){.repaint = "shift"}, false, 4);
    build(&theirs, (pyr_rules){.repaint = "scatter"}, false, 4);
    for (int all = 0; all < 2; all++) {
        OK(audit(&ours, &ours.engine->table, all));
        REFUSED(audit(&ours, &theirs.engine->table, all), PYR_DAMAGED, "the table is damaged");
    }
    grown_clear(&ours);
    grown_clear(&theirs);
}

TEST(a_changed_chunk_of_a_scratch_plane_is_noticed) {
    pyr_plane plane;
    uint64_t buffer[PYR_CHUNK_WORDS];
    uint64_t *words = NULL;
    pyr_span span = {.first = PYR_CHUNK_WORDS + 4, .count = 4, .buffer = buffer};
    OK(pyr_plane_open(&plane, 3 * PYR_COUNT(buffer), "/tmp", &error));
    OK(pyr_plane_fetch(&words, &plane, &span, &error));
    words[0] = 5;
    OK(pyr_plane_store(&plane, &span, &error));
    for (size_t chunk = 0; chunk < 3; chunk++) {
        span.first = chunk * PYR_CHUNK_WORDS + 4;
        OK(pyr_plane_fetch(&words, &plane, &span, &error));
        assert_int_equal(words[0], chunk == 1 ? 5 : 0);
        OK(pyr_spill_overwrite(&plane.file, chunk * sizeof buffer + 9, "x", 1, &error));
        REFUSED(pyr_plane_fetch(&words, &plane, &span, &error), PYR_DAMAGED, "fails its checksum");
    }
    pyr_plane_close(&plane);
}

TEST(a_changed_page_of_a_pile_is_noticed) {
    pyr_pager pager = {
        .page_words = PYR_DISK_BLOCK_WORDS, .frames = 2, .folder = "/tmp", .threads = 1};
    pyr_pile pile = pyr_pile_empty();
    const uint64_t list = 7;
    const pyr_packed_row head = pyr_row_offering(3, (pyr_cell_set){.count = 1, .words = 1});
    OK(pyr_pager_open(&pager, &error));
    OK(pyr_pile_add(&pager, &pile, &head, &list, &error));
    OK(pyr_pile_evict(&pager, &pile, &error));
    OK(pyr_pile_load(&pager, &pile, &error));
    assert_int_equal(((pyr_page *)pile.items)->words[PYR_HEAD_WORDS], list);
    OK(pyr_pile_evict(&pager, &pile, &error));
    OK(pyr_spill_overwrite(&pager.files[0], 9, "x", 1, &error));
    REFUSED(pyr_pile_load(&pager, &pile, &error), PYR_DAMAGED, "fails its checksum");
    pyr_list_clear(&pile);
    pyr_pager_close(&pager);
}

static temporary store_with(const grown *work, pyr_table layers) {
    const temporary file = temporary_file();
    const pyr_instances none = pyr_instances_empty();
    pyr_store *store = NULL;
    pyr_writer *writer = NULL;
    pyr_description description;
    OK(pyr_description_init(&description, work->problem, &error));
    OK(pyr_store_open(&store, file.path, PYR_CREATE, NULL, &error));
    OK(pyr_writer_open(&writer, store, description.definition, "it", &error));
    OK(pyr_writer_enrol(writer, &work->analysis, &(pyr_origin){0}, &error));
    const pyr_sink sink = pyr_writer_sink(writer);
    OK(sink.publish(sink.context, &(pyr_checkpoint){.table = &layers, .instances = &none}, &error));
    pyr_writer_close(writer);
    pyr_store_close(store);
    pyr_description_clear(&description);
    return file;
}

static pyr_status merge_into(const char *into, const char *from) {
    pyr_handle *handle = NULL;
    OK(pyr_open(&handle, NULL, &(pyr_options){.database = into}, &error));
    const pyr_status status = pyr_db_merge(handle, (pyr_strings){&from, 1}, &error);
    pyr_close(handle);
    return status;
}

TEST(sound_files_that_disagree_are_not_merged) {
    static const uint64_t right[] = {1, 8, 48, 288};
    static const uint64_t wrong[] = {1, 8, 47};
    const pyr_table others[] = {{.depth = 2, .complete = false, .layers = wrong},
                                {.depth = 2, .complete = true, .layers = right}};
    grown work;
    build(&work, (pyr_rules){0}, false, 0);
    for (size_t i = 0; i < PYR_COUNT(others); i++) {
        temporary files[] = {store_with(&work, (pyr_table){.depth = 3, .layers = right}),
                             store_with(&work, others[i])};
        for (size_t way = 0; way < 2; way++)
            REFUSED(merge_into(files[way].path, files[!way].path), PYR_DAMAGED, "disagree");
        for (size_t way = 0; way < 2; way++)
            assert_int_equal(remove(files[way].path), 0);
    }
    grown_clear(&work);
}

TEST(a_wrong_layer_of_a_run_with_no_table_is_found) {
    static const uint64_t wrong[] = {1, 8, 47};
    grown work;
    pyr_store *store = NULL;
    pyr_verdict verdict;
    build(&work, (pyr_rules){0}, false, 0);
    const temporary file = store_with(&work, (pyr_table){.depth = 2, .layers = wrong});
    OK(pyr_store_open(&store, file.path, PYR_REQUIRED, NULL, &error));
    REFUSED(pyr_verify_run(&verdict, store, "it", &(pyr_verification){.samples = 10},
                           &work.resources, &error),
            PYR_DAMAGED, "its layer 2");
    pyr_store_close(store);
    assert_int_equal(remove(file.path), 0);
    grown_clear(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_wrong_bit_of_a_matrix_is_found),
        cmocka_unit_test(the_table_of_other_moves_is_found_out),
        cmocka_unit_test(a_changed_chunk_of_a_scratch_plane_is_noticed),
        cmocka_unit_test(a_changed_page_of_a_pile_is_noticed),
        cmocka_unit_test(a_wrong_layer_of_a_run_with_no_table_is_found),
        cmocka_unit_test(sound_files_that_disagree_are_not_merged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
