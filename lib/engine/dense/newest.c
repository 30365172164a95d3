#include "engine/dense/newest.h"

#include "engine/dense/search.h"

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
    const size_t column = cell.panel * search->matrix.locator.grid.panel_cells + cell.place;
    *held = pyr_set_holds(&search->shape, pyr_row_offer(row), (uint32_t)column);
    return PYR_OK;
}

static pyr_status list_page(bool *more, const pyr_search *search, const pyr_page *page,
                            const pyr_state_visitor *visitor, pyr_error *error) {
    const pyr_worker *worker = search->workers;
    pyr_colour colouring[PYR_MAX_POINTS];
    pyr_row_cursor rows;
    PYR_TRY(pyr_page_view(&rows, search->messages, &search->pager, page, error));
    for (const pyr_packed_row *row = NULL; *more && (row = pyr_next_row(&rows)) != NULL;) {
        const size_t count =
            pyr_set_cells(worker->listed, worker->unpacked, &search->shape, pyr_row_offer(row));
        for (size_t i = 0; *more && i < count; i++) {
            pyr_matrix_colouring(colouring, &search->matrix, row->number, worker->listed[i]);
            PYR_TRY(visitor->visit(visitor->context, more, colouring, error));
        }
    }
    return PYR_OK;
}

pyr_status pyr_dense_list(pyr_engine *engine, const pyr_state_visitor *visitor,
                          const pyr_hooks *hooks, pyr_error *error) {
    const pyr_search *search = (pyr_search *)engine;
    bool more = true;
    for (size_t round = 0; more && round < pyr_round_count(&search->partitions); round++) {
        const pyr_pile *pile = &pyr_own_partition(&search->partitions, round)->rows;
        for (size_t i = 0; more && i < pile->count; i++) {
            PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
            PYR_TRY(list_page(&more, search, pyr_list_at(pile, i), visitor, error));
        }
    }
    return PYR_OK;
}
