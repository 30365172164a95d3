#include "search/engine/picker.h"

/* What one random draw costs, in states offered to a picker. The dense engine has to list its layer
 * for that. The sparse one offers its states almost for nothing, as it makes them. */
static const double DRAW_AGAINST_DENSE_OFFER = 4;
static const double DRAW_AGAINST_SPARSE_OFFER = 256;
static const double FEW_DRAWS = 1 << 18; /* about half a second's worth */

pyr_picker pyr_picker_of(const pyr_codec *codec, size_t limit, uint64_t seed) {
    pyr_random random = pyr_random_stream(seed, 0);
    return (pyr_picker){.words = codec->words,
                        .limit = limit,
                        .salt = pyr_random_next(&random),
                        .heap = pyr_list_of((codec->words + 2) * sizeof(uint64_t))};
}

static uint64_t *entry(const pyr_picker *picker, size_t index) {
    return pyr_list_at(&picker->heap, index);
}

/* Equal tickets are told apart by their keys. */
static bool is_higher(const pyr_picker *picker, const uint64_t *a, const uint64_t *b) {
    return pyr_record_compare(a, b, picker->words + 2) > 0;
}

uint64_t pyr_picker_highest_wanted(const pyr_picker *picker) {
    return picker->heap.count < picker->limit ? UINT64_MAX : entry(picker, 0)[0];
}

static void replace_highest(pyr_picker *picker, const uint64_t *item) {
    const size_t count = picker->heap.count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count && is_higher(picker, entry(picker, child + 1), entry(picker, child)))
            child++;
        if (!is_higher(picker, entry(picker, child), item))
            break;
        memcpy(entry(picker, hole), entry(picker, child), picker->heap.size);
        hole = child;
    }
    memcpy(entry(picker, hole), item, picker->heap.size);
}

/* The heap must have room for the item. */
static void insert(pyr_picker *picker, const uint64_t *item) {
    size_t hole = picker->heap.count++;
    while (hole > 0 && is_higher(picker, item, entry(picker, (hole - 1) / 2))) {
        memcpy(entry(picker, hole), entry(picker, (hole - 1) / 2), picker->heap.size);
        hole = (hole - 1) / 2;
    }
    memcpy(entry(picker, hole), item, picker->heap.size);
}

pyr_status pyr_picker_offer(pyr_picker *picker, uint64_t top, const uint64_t *record,
                            pyr_error *error) {
    const uint64_t ticket = pyr_ticket(picker->salt, top, record, picker->words);
    return pyr_picker_offer_ticket(picker, ticket, top, record, error);
}

pyr_status pyr_picker_offer_ticket(pyr_picker *picker, uint64_t ticket, uint64_t top,
                                   const uint64_t *record, pyr_error *error) {
    if (picker->limit == 0 || ticket > pyr_picker_highest_wanted(picker))
        return PYR_OK;
    const bool is_full = picker->heap.count == picker->limit;
    if (!is_full)
        PYR_TRY(pyr_list_reserve(&picker->heap, 1, error));
    uint64_t item[PYR_MAX_KEY_WORDS + 1];
    item[0] = ticket;
    item[1] = top;
    memcpy(item + 2, record, picker->words * sizeof *record);
    if (!is_full)
        insert(picker, item);
    else if (is_higher(picker, entry(picker, 0), item))
        replace_highest(picker, item);
    return PYR_OK;
}

pyr_status pyr_picker_offer_all(pyr_picker *picker, const pyr_list *heap, pyr_error *error) {
    for (size_t i = 0; i < heap->count; i++) {
        const uint64_t *item = pyr_list_at(heap, i);
        PYR_TRY(pyr_picker_offer_ticket(picker, item[0], item[1], item + 2, error));
    }
    return PYR_OK;
}

void pyr_picker_clear(pyr_picker *picker) {
    pyr_list_clear(&picker->heap);
}

/* The engines must choose alike, so the answer cannot depend on which one asks. */
bool pyr_is_sampled_by_drawing(double size, uint64_t total, size_t count) {
    if (total == UINT64_MAX || count == 0 || size <= 0)
        return false;
    const double draws = (double)count * (double)total / size;
    if (draws <= FEW_DRAWS)
        return draws * DRAW_AGAINST_DENSE_OFFER <= size;
    return draws * DRAW_AGAINST_SPARSE_OFFER <= size;
}
