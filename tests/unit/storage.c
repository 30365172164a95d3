/* The pieces that hold keys: the sieve, packed sets, spill buffers and the async sink. */
#include "../support/check.h"

#include <stdlib.h>

#include "base/file.h"
#include "search/enumerate.h"
#include "search/sparse/sieve.h"

enum {
    COUNT = 3000,
    PIECE_BYTES = 300000
};

static const size_t CHECKED_BYTES[] = {(size_t)15 * PIECE_BYTES, (size_t)5 * PIECE_BYTES};

static int compare_words(const void *a, const void *b) {
    return pyr_record_compare(a, b, 1);
}

/* Includes keys that all start at the last slot, and the key of all ones. */
TEST(the_sieve_sorts_even_when_keys_collide) {
    static uint64_t records[COUNT];
    static uint64_t sorted[COUNT];
    pyr_random random = {.state = 5};
    for (unsigned spread = 4; spread < 64; spread += 11) {
        pyr_sieve sieve = pyr_sieve_of(1);
        for (size_t i = 0; i < COUNT; i++)
            sorted[i] = records[i] = ~(pyr_random_next(&random) >> (64 - spread));
        qsort(sorted, COUNT, sizeof *sorted, compare_words);
        size_t count = 0;
        for (size_t i = 0; i < COUNT; i++)
            if (sorted[i] != records[0] && sorted[i] != records[1] &&
                (count == 0 || sorted[count - 1] != sorted[i]))
                sorted[count++] = sorted[i];
        OK(pyr_sieve_start(&sieve, COUNT, 1, &error));
        pyr_sieve_add(&sieve, records, COUNT);
        pyr_sieve_strike(&sieve, records, 2);
        assert_int_equal(pyr_sieve_finish(&sieve, (uint64_t)1 << 63), count);
        assert_memory_equal(sieve.slots.items, sorted, count * sizeof *sorted);
        pyr_sieve_clear(&sieve);
    }
}

static pyr_status find_in_scratch(bool *found, const pyr_list *segment, const uint64_t *key) {
    static uint64_t offsets[513];
    for (size_t i = 1; i < PYR_COUNT(offsets); i++)
        offsets[i] = segment->count;
    const pyr_source index = pyr_source_on(offsets, sizeof offsets);
    pyr_keyset_buffers buffer = pyr_keyset_buffers_empty();
    pyr_spill spill;
    OK(pyr_spill_in_folder(&spill, "/tmp", &error));
    OK(pyr_spill_append(&spill, segment->items, segment->count, &error));
    const pyr_keyset set = {.packing = {.words = 1, .bytes = 9, .segment_bits = 9},
                            .index = &index,
                            .segments = &spill.source};
    const pyr_status status = pyr_keyset_contains(found, &set, key, &buffer, &error);
    pyr_spill_close(&spill);
    pyr_keyset_buffers_clear(&buffer);
    return status;
}

TEST(every_flipped_byte_of_a_scratch_segment_is_noticed) {
    const uint64_t records[] = {5, 77, 0x1234567890abcdefU, 0x7fffffffffffffffU};
    pyr_list segment = pyr_list_of(1);
    bool found = false;
    OK(pyr_segment_pack(&segment, &(pyr_packing){.words = 1, .bytes = 9, .segment_bits = 9},
                        records, PYR_COUNT(records), &error));
    for (size_t i = 0; i < 2 * PYR_COUNT(records); i++) {
        OK(find_in_scratch(&found, &segment, (uint64_t[]){0, records[i / 2] - i % 2}));
        assert_int_equal(found, i % 2 == 0);
    }
    for (uint8_t *byte = segment.items; byte < (uint8_t *)segment.items + segment.count; byte++) {
        *byte ^= 0x10;
        REFUSED(find_in_scratch(&found, &segment, (uint64_t[]){0, 77}), PYR_DAMAGED,
                "fails its check");
        *byte ^= 0x10;
    }
    pyr_list_clear(&segment);
}

/* A byte depends on its part and its place, so one that is lost or out of order is noticed. */
static uint8_t byte_at(size_t part, size_t place) {
    return (uint8_t)pyr_scramble(2 * place + part);
}

static pyr_status take_until_full(void *context, size_t part, const void *bytes, size_t size,
                                  pyr_error *fault) {
    size_t *taken = context;
    for (size_t i = 0; i < size && taken[part] + i < CHECKED_BYTES[part]; i++)
        if (((const uint8_t *)bytes)[i] != byte_at(part, taken[part] + i))
            return PYR_FAIL(fault, PYR_DAMAGED, "a wrong byte");
    taken[part] += size;
    return taken[part] > 5 * PYR_MIB ? PYR_FAIL(fault, PYR_IO, "full") : PYR_OK;
}

TEST(the_async_sink_passes_on_bytes_and_failures) {
    static uint8_t bytes[PIECE_BYTES];
    size_t taken[2] = {0};
    pyr_async_sink *async_sink = NULL;
    OK(pyr_async_sink_open(&async_sink,
                           (pyr_part_sink){.append = take_until_full, .context = taken},
                           2 * PYR_MIB, &error));
    const pyr_part_sink sink = pyr_async_sink_input(async_sink);
    for (size_t i = 0; i < 20; i++) {
        for (size_t place = 0; place < sizeof bytes; place++)
            bytes[place] = byte_at(i / 15, i % 15 * sizeof bytes + place);
        OK(sink.append(sink.context, i / 15, bytes, sizeof bytes, &error));
    }
    OK(pyr_async_sink_drain(async_sink, &error));
    assert_int_equal(taken[0], 15 * sizeof bytes);
    assert_int_equal(taken[1], 5 * sizeof bytes);
    pyr_status status = PYR_OK;
    for (size_t i = 0; i < 100 && status == PYR_OK; i++)
        status = sink.append(sink.context, 1, bytes, sizeof bytes, &error);
    REFUSED(status, PYR_IO, "full");
    REFUSED(pyr_async_sink_drain(async_sink, &error), PYR_IO, "full");
    pyr_async_sink_close(async_sink);
}

TEST(sizes_that_overflow_are_refused) {
    pyr_pool pool = {0};
    pyr_list list = pyr_list_of(16);
    assert_null(pyr_pool_take(&pool, SIZE_MAX / 8 + 2, 8, &error));
    REFUSED(pyr_list_reserve(&list, SIZE_MAX / 16 + 2, &error), PYR_NO_MEMORY, "out of memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sieve_sorts_even_when_keys_collide),
        cmocka_unit_test(every_flipped_byte_of_a_scratch_segment_is_noticed),
        cmocka_unit_test(the_async_sink_passes_on_bytes_and_failures),
        cmocka_unit_test(sizes_that_overflow_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
