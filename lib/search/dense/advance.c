/* Writing the rows of the next depth. */
#include "search/dense/search.h"

static void copy_without_news(pyr_packed_row *row, const pyr_packed_row *old) {
    *row =
        (pyr_packed_row){.number = old->number, .seen = old->seen, .seen_words = old->seen_words};
    if (old->seen_words > 0)
        memcpy(row + 1, old + 1, old->seen_words * sizeof(uint64_t));
}

/* A row that has just filled up needs no room for anything else. Every row of a run's last layer is
 * such a row, so that layer is always known. If rows cannot fill, they have room for both sets. */
static bool wants_newest(const pyr_block_task *task, uint32_t seen, uint32_t newest) {
    const pyr_row_shape *shape = task->shape;
    const size_t few = pyr_most_listed(shape->words);
    if (newest == seen)
        return false;
    if (task->search->contents == PYR_SEEN_AND_NEWEST || seen == shape->cells)
        return true;
    return newest <= few && (seen <= few || shape->cells - seen <= few);
}

/* `merged` may be where the row's own words begin. */
static void pack_with_news(pyr_packed_row *row, const pyr_block_task *task, const uint64_t *merged,
                           const pyr_slice *fresh) {
    const pyr_row_shape *shape = task->shape;
    uint64_t *data = (uint64_t *)row + PYR_HEAD_WORDS;
    if (task->search->contents == PYR_NEWEST) {
        *row = pyr_row_offering(row->number,
                                pyr_set_pack(data, shape, pyr_words_of(fresh), row->newest));
        return;
    }
    if (merged == data && !pyr_is_always_plain(shape, row->seen))
        merged = memcpy(task->worker->merged, data, shape->words * sizeof *data);
    row->seen_words = merged == data ? (uint32_t)shape->words
                                     : pyr_set_pack(data, shape, merged, row->seen).words;
    if (wants_newest(task, row->seen, row->newest))
        row->newest_words =
            pyr_set_pack(data + row->seen_words, shape, pyr_words_of(fresh), row->newest).words;
}

/* A row that was plain is likely to stay so, and is merged where it is to lie. */
static pyr_status write_row(const pyr_block_task *task, uint64_t number, const pyr_packed_row *old,
                            pyr_slice *reached, pyr_error *error) {
    pyr_search *search = task->search;
    pyr_worker *worker = task->worker;
    const pyr_row_shape *shape = task->shape;
    const pyr_cell_set seen = pyr_row_seen(old);
    pyr_packed_row *row = NULL;
    uint32_t newest = 0;
    PYR_TRY(pyr_pile_reserve(&row, &search->pager, &worker->written,
                             pyr_row_room(shape->words, search->has_room_for_newest), error));
    uint64_t *merged =
        pyr_is_always_plain(shape, seen.count) ? (uint64_t *)(row + 1) : worker->merged;
    if (reached != NULL)
        newest = (uint32_t)shape->kernel->merge(
            merged, pyr_set_plain(worker->unpacked, shape, seen), reached, shape->tiles);
    if (newest > 0) {
        *row = (pyr_packed_row){.number = number, .seen = seen.count + newest, .newest = newest};
        pack_with_news(row, task, merged, reached);
    } else if (old != NULL && search->contents != PYR_NEWEST) {
        copy_without_news(row, old);
    } else {
        return PYR_OK;
    }
    pyr_pile_commit(&worker->written, row);
    pyr_directory_enter(&search->next, pyr_place_in(task->partition, number), row);
    pyr_tally_row(&worker->tally, shape, row);
    return PYR_OK;
}

pyr_status pyr_advance_row(const pyr_block_task *task, uint64_t row, pyr_slice *reached,
                           pyr_error *error) {
    const pyr_packed_row *old = pyr_old_row(task, row);
    task->search->next.rows[pyr_place_in(task->partition, row)] = NULL;
    return old != NULL || reached != NULL ? write_row(task, row, old, reached, error) : PYR_OK;
}
