#include "engine/picker.h"

pyr_picker pyr_picker_of(const pyr_codec *codec, size_t limit, uint64_t seed) {
    pyr_random random = pyr_random_stream(seed, 0);
    return (pyr_picker){.words = codec->words,
                        .limit = limit,
                        .pivot = pyr_random_next(&random),
                        .heap = pyr_list_of((codec->words + 2) * sizeof(uint64_t))};
}

static uint64_t *entry(const pyr_picker *picker, size_t index) {
    return pyr_list_at(&picker->heap, index);
}

static bool is_further(const pyr_picker *picker, const uint64_t *a, const uint64_t *b) {
    return pyr_record_compare(a, b, picker->words + 2) > 0;
}

static bool could_keep(const pyr_picker *picker, uint64_t distance) {
    return picker->heap.count < picker->limit ||
           (picker->limit > 0 && distance <= entry(picker, 0)[0]);
}

bool pyr_picker_wants(const pyr_picker *picker, pyr_prefix prefix) {
    const unsigned rest = 64 - prefix.bits;
    const bool holds_pivot = picker->pivot >> rest == prefix.number;
    return could_keep(picker, holds_pivot ? 0 : (prefix.number << rest) - picker->pivot);
}

/* Puts `item` in place of the root of the heap's first `count` entries. */
static void replace_root(pyr_picker *picker, const uint64_t *item, size_t count) {
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child +=
            child + 1 < count && is_further(picker, entry(picker, child + 1), entry(picker, child));
        if (!is_further(picker, entry(picker, child), item))
            break;
        memcpy(entry(picker, hole), entry(picker, child), picker->heap.size);
    }
    memcpy(entry(picker, hole), item, picker->heap.size);
}

pyr_status pyr_picker_offer(pyr_picker *picker, uint64_t top, const uint64_t *record,
                            pyr_error *error) {
    uint64_t item[PYR_MAX_KEY_WORDS + 1];
    item[0] = pyr_key_head(top, record[0]) - picker->pivot;
    if (!could_keep(picker, item[0]))
        return PYR_OK;
    item[1] = top;
    memcpy(item + 2, record, picker->words * sizeof *record);
    if (picker->heap.count == picker->limit) {
        if (is_further(picker, entry(picker, 0), item))
            replace_root(picker, item, picker->heap.count);
        return PYR_OK;
    }
    PYR_TRY(pyr_list_reserve(&picker->heap, 1, error));
    size_t hole = picker->heap.count++;
    for (; hole > 0 && is_further(picker, item, entry(picker, (hole - 1) / 2));
         hole = (hole - 1) / 2)
        memcpy(entry(picker, hole), entry(picker, (hole - 1) / 2), picker->heap.size);
    memcpy(entry(picker, hole), item, picker->heap.size);
    return PYR_OK;
}

void pyr_picker_sort(pyr_picker *picker) {
    uint64_t last[PYR_MAX_KEY_WORDS + 1];
    for (size_t count = picker->heap.count; count-- > 1;) {
        memcpy(last, entry(picker, count), picker->heap.size);
        memcpy(entry(picker, count), entry(picker, 0), picker->heap.size);
        replace_root(picker, last, count);
    }
}

void pyr_picker_clear(pyr_picker *picker) {
    pyr_list_clear(&picker->heap);
}
