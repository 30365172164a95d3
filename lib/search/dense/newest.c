#include "search/dense/newest.h"

#include "search/dense/search.h"

/* The row must have a cell seen. */
static pyr_status find_evicted(const pyr_packed_row **found, const pyr_search *search,
                               const pyr_partition *partition, uint32_t number, pyr_error *error) {
    for (size_t i = 0; i < partition->rows.count; i++) {
        const pyr_page *page = pyr_list_at(&partition->rows, i);
        pyr_row_cursor rows;
        if (number < page->least_row || number > page->greatest_row)
            continue;
        PYR_TRY(pyr_page_view(&rows, search->messages, &search->pager, page, error));
        while ((*found = pyr_next_row(&rows)) != NULL)
            if ((*found)->number == number)
                return PYR_OK;
    }
    return PYR_FAIL(error, PYR_INTERNAL, "a row is missing from its partition");
}

pyr_status pyr_dense_holds(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                           pyr_error *error) {
    pyr_search *search = (pyr_search *)engine;
    pyr_cell cell;
    *held = false;
    PYR_TRY(pyr_locate(&cell, &search->matrix.locator, colouring, error));
    if (cell.row == PYR_NO_ROW || search->now.offers[cell.row] == 0)
        return PYR_OK;
    const pyr_partition *partition = pyr_partition_of(&search->partitions, cell.row);
    const pyr_packed_row *row = search->now.rows[cell.row];
    if (!partition->resident)
        PYR_TRY(find_evicted(&row, search, partition, cell.row, error));
    *held = pyr_set_holds(&search->shape, pyr_row_offer(row),
                          pyr_cell_column(&search->matrix.locator.grid, cell));
    return PYR_OK;
}

/* These two give the partition's next row, or NULL. Rows in memory are taken in the order of their
 * numbers, which does not depend on the threads that wrote them. */
static const pyr_packed_row *next_resident_row(pyr_search *search, const pyr_partition *partition) {
    pyr_listing_place *place = &search->listing;
    while (partition->first_row + place->passed < partition->end_row) {
        const size_t number = partition->first_row + place->passed++;
        if (search->now.offers[number] > 0)
            return search->now.rows[number];
    }
    return NULL;
}

static pyr_status next_evicted_row(const pyr_packed_row **row, pyr_search *search,
                                   const pyr_partition *partition, pyr_error *error) {
    pyr_listing_place *place = &search->listing;
    while ((*row = pyr_next_row(&place->rows)) == NULL && place->passed < partition->rows.count)
        PYR_TRY(pyr_page_view(&place->rows, search->messages, &search->pager,
                              pyr_list_at(&partition->rows, place->passed++), error));
    return PYR_OK;
}

static pyr_status list_row(pyr_list *colourings, const pyr_search *search,
                           const pyr_packed_row *row, pyr_error *error) {
    const pyr_worker *worker = search->workers;
    const size_t count =
        pyr_set_cells(worker->listed, worker->unpacked, &search->shape, pyr_row_offer(row));
    PYR_TRY(pyr_list_reserve(colourings, count, error));
    for (size_t i = 0; i < count; i++)
        pyr_matrix_colouring(pyr_list_at(colourings, colourings->count++), &search->matrix,
                             row->number, worker->listed[i]);
    return PYR_OK;
}

pyr_status pyr_dense_list(pyr_engine *engine, pyr_list *colourings, uint64_t *bookmark,
                          pyr_error *error) {
    pyr_search *search = (pyr_search *)engine;
    pyr_listing_place *place = &search->listing;
    if ((*bookmark)++ == 0)
        *place = (pyr_listing_place){0};
    colourings->count = 0;
    while (colourings->count == 0 && place->round < pyr_round_count(&search->partitions)) {
        const pyr_partition *partition = pyr_own_partition(&search->partitions, place->round);
        const pyr_packed_row *row = NULL;
        if (partition->resident)
            row = next_resident_row(search, partition);
        else
            PYR_TRY(next_evicted_row(&row, search, partition, error));
        if (row != NULL)
            PYR_TRY(list_row(colourings, search, row, error));
        else
            *place = (pyr_listing_place){.round = place->round + 1};
    }
    return PYR_OK;
}
