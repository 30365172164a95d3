#include "search/dense/burnside.h"

#include <stdlib.h>

#include "search/dense/fixed_states.h"
#include "search/table/listing.h"

/* The work that may go into listing, on one thread. The search takes about 1 for each class. */
static const double LEAST_WORK = 5e7;
static const double WORK_PER_CLASS = 0.05;
static const double MOST_WORK = 3e9;

static int compare_rows(const void *first, const void *second) {
    const pyr_watched *a = first;
    const pyr_watched *b = second;
    return (a->row > b->row) - (a->row < b->row);
}

static pyr_status watch(pyr_search *search, const pyr_list *colourings, uint32_t weight,
                        pyr_error *error) {
    pyr_locator *locator = &search->matrix.locator;
    for (size_t i = 0; i < colourings->count; i++) {
        pyr_cell cell;
        PYR_TRY(pyr_locate(&cell, locator, pyr_list_at(colourings, i), error));
        if (cell.row == PYR_NO_ROW)
            return PYR_FAIL(error, PYR_INTERNAL, "a symmetric class is missing from the matrix");
        const pyr_watched watched = {
            .row = cell.row, .column = pyr_cell_column(&locator->grid, cell), .weight = weight};
        if (pyr_is_own(&search->partitions, pyr_partition_of(&search->partitions, cell.row)))
            PYR_TRY(pyr_list_append(&search->watched, &watched, 1, error));
    }
    return PYR_OK;
}

/* The listing may have the memory that the rows will take, since it gives that back first. A
 * colouring takes room in two lists and a map, all of which grow in steps. */
static pyr_fixed_budget budget_for(const pyr_engine_setup *setup) {
    const pyr_resources *resources = &setup->resources;
    const pyr_problem *problem = setup->codec->problem;
    const uint64_t each = 3 * problem->stickers * sizeof(pyr_colour) +
                          4 * (setup->codec->words + 2) * sizeof(uint64_t);
    const double memory = (double)pyr_ranks_least(resources->communicator, resources->memory) -
                          PYR_RESERVED_MEMORY - pyr_matrix_bytes(problem, &setup->split);
    const double work = PYR_MIN(LEAST_WORK + WORK_PER_CLASS * setup->extent.all, MOST_WORK);
    return (pyr_fixed_budget){.effort = pyr_effort_of((uint64_t)work, &resources->hooks),
                              .colourings = (size_t)(PYR_MAX(0, memory) / (double)each)};
}

/* Conjugate symmetries keep as many classes of each layer, so one stands for them all. */
pyr_status pyr_watch_fixed_states(pyr_search *search, pyr_error *error) {
    const pyr_engine_setup *setup = &search->engine.setup;
    const pyr_symmetries *symmetries = setup->symmetries;
    search->watched = pyr_list_of(sizeof(pyr_watched));
    if (symmetries == NULL)
        return PYR_OK;
    pyr_fixed_budget budget = budget_for(setup);
    pyr_status status = PYR_OK;
    for (size_t member = 1; member < symmetries->count && status == PYR_OK; member++) {
        if (symmetries->conjugates[member] == 0)
            continue;
        pyr_list fixed = pyr_colouring_list(symmetries->problem);
        status = pyr_list_fixed_states(&fixed, setup->codec, &symmetries->members[member], &budget,
                                       error);
        if (status == PYR_OK)
            status = watch(search, &fixed, symmetries->conjugates[member], error);
        pyr_list_clear(&fixed);
    }
    search->is_watching = status == PYR_OK;
    if (!search->is_watching)
        pyr_list_clear(&search->watched);
    if (search->watched.count > 0)
        qsort(search->watched.items, search->watched.count, sizeof(pyr_watched), compare_rows);
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

/* The place of the first watched cell in this row or a later one. */
static size_t first_from(const pyr_list *watched, size_t row) {
    size_t low = 0;
    for (size_t high = watched->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (((const pyr_watched *)pyr_list_at(watched, middle))->row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void pyr_look_for_watched(pyr_search *search, const pyr_partition *partition) {
    const size_t end = first_from(&search->watched, partition->end_row);
    for (size_t i = first_from(&search->watched, partition->first_row); i < end; i++) {
        pyr_watched *cell = pyr_list_at(&search->watched, i);
        if (cell->weight == 0)
            continue;
        if (pyr_set_holds(&search->shape, pyr_row_seen(search->next.rows[cell->row]),
                          cell->column)) {
            search->found_weight += cell->weight;
            cell->weight = 0;
        }
    }
}

uint64_t pyr_count_up_to_symmetry(pyr_search *search, uint64_t classes) {
    const pyr_engine_setup *setup = &search->engine.setup;
    if (!search->is_watching)
        return 0;
    const uint64_t kept = pyr_ranks_total(setup->resources.communicator, search->found_weight);
    search->found_weight = 0;
    return (classes + kept) / setup->symmetries->count;
}
