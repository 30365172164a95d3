#include "search/dense/partitions.h"

#include "search/kernel/kernel.h"

/* A bundle works on the whole group for each of its orbits, however small they are. */
static const double MOST_UNFOLDING = 1.5;

static pyr_status cut_blocks(pyr_partitions *self, size_t rows, pyr_error *error) {
    for (size_t first = 0; first < rows; first += PYR_LANES) {
        const pyr_row_block block = {.first_row = (uint32_t)first,
                                     .end_row = (uint32_t)PYR_MIN(rows, first + PYR_LANES)};
        PYR_TRY(pyr_list_append(&self->blocks, &block, 1, error));
    }
    return PYR_OK;
}

static pyr_status cut_bundles(pyr_partitions *self, size_t rows, pyr_error *error) {
    const uint32_t *starts = self->orbit_starts.items;
    const size_t orbits = self->orbit_starts.count;
    for (size_t first = 0; first < orbits; first += PYR_GROUP) {
        const size_t end = PYR_MIN(orbits, first + PYR_GROUP);
        const pyr_row_block block = {.first_row = starts[first],
                                     .end_row = end < orbits ? starts[end] : (uint32_t)rows,
                                     .orbit_starts = starts + first,
                                     .orbits = end - first};
        PYR_TRY(pyr_list_append(&self->blocks, &block, 1, error));
    }
    return PYR_OK;
}

/* Each partition ends with the block that completes its share of the rows. */
static void deal_blocks(pyr_partitions *self, size_t rows) {
    const size_t ranks = pyr_rank_count(self->communicator);
    const pyr_row_block *next = self->blocks.items;
    size_t rows_of_rank[PYR_MAX_RANKS] = {0};
    size_t row = 0;
    for (size_t index = 0; index < self->count; index++) {
        pyr_partition *partition = &self->items[index];
        *partition = (pyr_partition){.rank = index % ranks,
                                     .round = index / ranks,
                                     .blocks = next,
                                     .first_row = row,
                                     .rows_before = rows_of_rank[index % ranks],
                                     .exports = pyr_list_of(sizeof(pyr_wanted_rows)),
                                     .rows = pyr_pile_empty(),
                                     .inbox = pyr_pile_empty()};
        for (; row < rows * (index + 1) / self->count; next++, partition->block_count++)
            row = next->end_row;
        partition->end_row = row;
        rows_of_rank[partition->rank] += row - partition->first_row;
    }
    self->own_rows = rows_of_rank[pyr_own_rank(self->communicator)];
}

pyr_partition *pyr_partition_of(const pyr_partitions *partitions, size_t row) {
    size_t low = 0;
    for (size_t high = partitions->count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (partitions->items[middle].end_row <= row)
            low = middle + 1;
        else
            high = middle;
    }
    return &partitions->items[low];
}

static pyr_status add_export(pyr_partition *from, size_t to, uint32_t row, pyr_error *error) {
    pyr_list *exports = &from->exports;
    if (exports->count == 0 ||
        ((pyr_wanted_rows *)pyr_list_at(exports, exports->count - 1))->to != to) {
        const pyr_wanted_rows export = {.to = to, .rows = pyr_list_of(sizeof row)};
        PYR_TRY(pyr_list_append(exports, &export, 1, error));
    }
    pyr_wanted_rows *last = pyr_list_at(exports, exports->count - 1);
    return pyr_list_append(&last->rows, &row, 1, error);
}

/* `needed_by` gives, for each row, 1 + the last partition that was found to need it. */
static pyr_status find_imports(pyr_partitions *self, size_t index, uint32_t *needed_by,
                               const pyr_matrix *matrix, pyr_error *error) {
    pyr_partition *partition = &self->items[index];
    const size_t moves = matrix->locator.problem->move_count;
    for (size_t link = partition->first_row * moves; link < partition->end_row * moves; link++) {
        const uint32_t row = matrix->row_moves[link].to;
        const bool is_inside = row >= partition->first_row && row < partition->end_row;
        if (is_inside || needed_by[row] == index + 1)
            continue;
        pyr_partition *holder = pyr_partition_of(self, row);
        needed_by[row] = (uint32_t)index + 1;
        partition->imports++;
        if (pyr_is_own(self, holder))
            PYR_TRY(add_export(holder, index, row, error));
    }
    return PYR_OK;
}

static pyr_status find_crossings(pyr_partitions *self, const pyr_matrix *matrix,
                                 const pyr_hooks *hooks, pyr_error *error) {
    pyr_pool pool = {0};
    uint32_t *needed_by = NULL;
    pyr_status status = PYR_OK;
    PYR_TAKE(needed_by, &pool, matrix->locator.grid.rows, error);
    for (size_t index = 0; index < self->count && status == PYR_OK; index++) {
        status = pyr_hooks_poll(hooks, NULL, error);
        if (status == PYR_OK)
            status = find_imports(self, index, needed_by, matrix, error);
    }
    pyr_pool_clear(&pool);
    return status;
}

pyr_status pyr_partitions_cut(pyr_partitions *partitions, pyr_matrix *matrix,
                              const pyr_local_group *group, const pyr_hooks *hooks,
                              pyr_error *error) {
    const size_t rows = matrix->locator.grid.rows;
    partitions->blocks = pyr_list_of(sizeof(pyr_row_block));
    partitions->orbit_starts = pyr_list_of(sizeof(uint32_t));
    if (group->order > 1)
        PYR_TRY(pyr_orbits_arrange(&partitions->orbit_starts, matrix, group, hooks, error));
    if ((double)(partitions->orbit_starts.count * group->order) > MOST_UNFOLDING * (double)rows)
        partitions->bundled = false;
    PYR_TRY(partitions->bundled ? cut_bundles(partitions, rows, error)
                                : cut_blocks(partitions, rows, error));
    PYR_TAKE(partitions->items, &partitions->pool, partitions->count, error);
    deal_blocks(partitions, rows);
    return partitions->count > 1 ? find_crossings(partitions, matrix, hooks, error) : PYR_OK;
}

void pyr_partitions_clear(pyr_partitions *partitions) {
    for (size_t index = 0; partitions->items != NULL && index < partitions->count; index++) {
        pyr_partition *partition = &partitions->items[index];
        for (size_t i = 0; i < partition->exports.count; i++)
            pyr_list_clear(&((pyr_wanted_rows *)pyr_list_at(&partition->exports, i))->rows);
        pyr_list_clear(&partition->exports);
        pyr_list_clear(&partition->rows);
        pyr_list_clear(&partition->inbox);
    }
    pyr_list_clear(&partitions->blocks);
    pyr_list_clear(&partitions->orbit_starts);
    pyr_pool_clear(&partitions->pool);
}
