/* Writing the rows of the next depth. */
#include "search/dense/reach.h"

static void copy_without_news(pyr_packed_row *row, const pyr_packed_row *old) {
    *row =
        (pyr_packed_row){.number = old->number, .seen = old->seen, .seen_words = old->seen_words};
    if (old->seen_words > 0)
        memcpy(row + 1, old + 1, old->seen_words * sizeof(uint64_t));
}

/* A row that has just filled up needs no room for anything else. Every row of a run's last layer is
 * such a row, so that layer is always known. If rows cannot fill, they have room for both sets. */
static bool wants_newest(const pyr_search *search, uint32_t seen, uint32_t newest) {
    const pyr_row_shape *shape = &search->shape;
    const size_t few = pyr_most_listed(shape->words);
    if (newest == seen)
        return false;
    if (search->contents == PYR_SEEN_AND_NEWEST || seen == shape->cells)
        return true;
    return newest <= few && (seen <= few || shape->cells - seen <= few);
}

static void pack_with_news(pyr_packed_row *row, const pyr_search *search, const pyr_slice *merged,
                           const pyr_slice *fresh) {
    const pyr_row_shape *shape = &search->shape;
    uint64_t *data = (uint64_t *)row + PYR_HEAD_WORDS;
    if (search->contents == PYR_NEWEST) {
        *row = pyr_row_offering(row->number,
                                pyr_set_pack(data, shape, pyr_words_of(fresh), row->newest));
        return;
    }
    row->seen_words = pyr_set_pack(data, shape, pyr_words_of(merged), row->seen).words;
    row->has_newest = wants_newest(search, row->seen, row->newest);
    if (row->has_newest)
        row->newest_words =
            pyr_set_pack(data + row->seen_words, shape, pyr_words_of(fresh), row->newest).words;
}

pyr_status pyr_advance_row(pyr_search *search, pyr_worker *worker, uint32_t number,
                           pyr_slice *reached, pyr_error *error) {
    const pyr_row_shape *shape = &search->shape;
    const pyr_packed_row *old = search->now.rows[number];
    const pyr_cell_set seen = pyr_row_seen(old);
    uint32_t newest = 0;
    if (reached != NULL)
        newest = (uint32_t)pyr_search_kernel(search)->merge(
            worker->merged, pyr_set_plain(worker->unpacked, shape, seen), reached, shape->tiles);
    if (newest == 0 && (old == NULL || search->contents == PYR_NEWEST)) {
        search->next.rows[number] = NULL;
        return PYR_OK;
    }
    pyr_packed_row *row = NULL;
    PYR_TRY(pyr_pile_reserve(&row, &search->pager, &worker->written, search->row_room, error));
    if (newest == 0) {
        copy_without_news(row, old);
    } else {
        *row = (pyr_packed_row){.number = number, .seen = seen.count + newest, .newest = newest};
        pack_with_news(row, search, worker->merged, reached);
    }
    pyr_pile_commit(&worker->written, row);
    pyr_directory_enter(&search->next, row);
    pyr_tally_row(&worker->tally, row);
    return PYR_OK;
}
