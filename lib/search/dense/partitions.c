#include "search/dense/partitions.h"

#include "base/number.h"
#include "base/parallel.h"

enum {
    LEAST_SHARING_ROWS = 16, /* of one value, to make a block by themselves */
    ROWS_AT_ONCE = 128
};

/* A bundle works on the whole group for each of its orbits, however small they are. */
static const double MOST_UNFOLDING = 1.5;

/* ---- Blocks ---- */

static pyr_row_block bundle_after(const pyr_matrix *matrix, const pyr_row_block *last) {
    const uint32_t *starts = matrix->orbit_starts.items;
    const uint32_t first = last->first_orbit + last->orbits;
    const uint32_t orbits = (uint32_t)PYR_MIN(PYR_GROUP, matrix->orbit_starts.count - 1 - first);
    return (pyr_row_block){.first_row = starts[first],
                           .rows = starts[first + orbits] - starts[first],
                           .first_orbit = first,
                           .orbits = orbits};
}

/* The rows that share their passages are cut into blocks of about one size. Those are the rows of
 * one band or, if the columns are carried, of one value of the base. */
static pyr_row_block block_after(const pyr_matrix *matrix, const pyr_row_block *last) {
    const uint64_t first = last->first_row + last->rows;
    const uint32_t band = pyr_band_of(matrix, first);
    const uint64_t of_one_value = matrix->rows / matrix->digits[PYR_LEAD].size;
    uint64_t left = pyr_end_of_band(matrix, band) - first;
    if (matrix->layout.carried[PYR_COLUMN_DIGIT] && of_one_value >= LEAST_SHARING_ROWS)
        left = of_one_value - first % of_one_value;
    const uint64_t blocks = 1 + (left - 1) / PYR_LANES;
    const uint64_t groups = pyr_divide_up(pyr_divide_up(left, blocks), PYR_GROUP);
    return (pyr_row_block){
        .first_row = first, .rows = (uint32_t)PYR_MIN(left, PYR_GROUP * groups), .band = band};
}

/* A partition ends with the block that completes its share of the words. `last` is the block before
 * its first. */
static pyr_status take_blocks(pyr_partitions *self, size_t index, pyr_row_block *last,
                              pyr_error *error) {
    const pyr_matrix *matrix = self->matrix;
    pyr_partition *partition = &self->items[index];
    const uint64_t end_word =
        matrix->words - matrix->words / self->count * (self->count - 1 - index);
    partition->first_row = partition->end_row = last->first_row + last->rows;
    partition->first_word = pyr_word_of_row(matrix, partition->first_row);
    while (partition->first_word + partition->words < end_word) {
        *last = self->bundled ? bundle_after(matrix, last) : block_after(matrix, last);
        partition->end_row += last->rows;
        partition->words += last->rows * pyr_band_at(matrix, last->band)->words;
        if (pyr_is_own(self, partition))
            PYR_TRY(pyr_list_append(&partition->blocks, last, 1, error));
    }
    return PYR_OK;
}

static pyr_status deal_blocks(pyr_partitions *self, pyr_error *error) {
    const size_t ranks = pyr_rank_count(self->communicator);
    pyr_row_block last = {0};
    PYR_TAKE(self->items, &self->pool, self->count, error);
    for (size_t index = 0; index < self->count; index++) {
        pyr_partition *partition = &self->items[index];
        *partition = (pyr_partition){.rank = index % ranks,
                                     .round = index / ranks,
                                     .blocks = pyr_list_of(sizeof(pyr_row_block)),
                                     .exports = pyr_list_of(sizeof(pyr_wanted_rows)),
                                     .rows = pyr_pile_empty(),
                                     .inbox = pyr_pile_empty()};
        if (index >= ranks) {
            const pyr_partition *before = partition - ranks;
            partition->first_place = pyr_place_in(before, before->end_row);
            partition->words_before = before->words_before + before->words;
        }
        PYR_TRY(take_blocks(self, index, &last, error));
    }
    const pyr_partition *own_last = pyr_own_partition(self, pyr_round_count(self) - 1);
    self->own_rows = pyr_place_in(own_last, own_last->end_row);
    self->own_words = own_last->words_before + own_last->words;
    if (self->count > 1 && self->own_rows > UINT32_MAX)
        return PYR_FAIL(error, PYR_LIMIT, "a rank would have over 2^32 rows; use more ranks");
    return PYR_OK;
}

/* ---- Places ---- */

pyr_partition *pyr_partition_of(const pyr_partitions *partitions, uint64_t row) {
    pyr_partition *first = partitions->items;
    for (size_t count = partitions->count; count > 1; count -= count / 2)
        first += first[count / 2].first_row <= row ? count / 2 : 0;
    return first;
}

size_t pyr_look_up_place(const pyr_partitions *partitions, uint64_t row) {
    const pyr_partition *holder = pyr_partition_of(partitions, row);
    if (pyr_is_own(partitions, holder))
        return pyr_place_in(holder, row);
    return pyr_map_get(&partitions->foreign_places, &row) - 1;
}

/* ---- Links between partitions ----
 *
 * Every rank goes through all the links, and notes those that have an end among its own rows. */

static pyr_status add_export(pyr_partition *from, size_t to, uint64_t row, pyr_error *error) {
    pyr_list *exports = &from->exports;
    const uint32_t place = (uint32_t)pyr_place_in(from, row);
    if (exports->count == 0 ||
        ((pyr_wanted_rows *)pyr_list_at(exports, exports->count - 1))->to != to) {
        const pyr_wanted_rows export = {.to = to, .places = pyr_list_of(sizeof place)};
        PYR_TRY(pyr_list_append(exports, &export, 1, error));
    }
    pyr_wanted_rows *last = pyr_list_at(exports, exports->count - 1);
    return pyr_list_append(&last->places, &place, 1, error);
}

/* `wanted_by` has, for each place, 1 + the last partition that was found to have a link to it. */
static pyr_status note_crossing(pyr_partitions *self, size_t index, uint64_t row,
                                pyr_list *wanted_by, pyr_error *error) {
    pyr_partition *near = &self->items[index];
    pyr_partition *holder = pyr_partition_of(self, row);
    if (!pyr_is_own(self, holder)) {
        if (!pyr_is_own(self, near))
            return PYR_OK;
        if (pyr_map_get(&self->foreign_places, &row) == 0) {
            PYR_TRY(pyr_list_append(wanted_by, &(uint32_t){0}, 1, error));
            PYR_TRY(pyr_map_put(&self->foreign_places, &row, wanted_by->count, error));
        }
    }
    uint32_t *last = pyr_list_at(wanted_by, pyr_place_of(self, pyr_own_partition(self, 0), row));
    if (*last == index + 1)
        return PYR_OK;
    *last = (uint32_t)index + 1;
    near->imports.rows++;
    near->imports.words += (double)pyr_band_at(self->matrix, pyr_band_of(self->matrix, row))->words;
    return pyr_is_own(self, holder) ? add_export(holder, index, row, error) : PYR_OK;
}

/* Takes a few of a partition's rows. Each step is taken for all of them before the next, so that
 * their misses in the cache overlap. */
static pyr_status note_links(pyr_partitions *self, size_t index, uint64_t first,
                             pyr_list *wanted_by, pyr_error *error) {
    const pyr_partition *partition = &self->items[index];
    const pyr_matrix *matrix = self->matrix;
    PYR_SCOPED(pyr_list) found = pyr_list_of(sizeof(pyr_exit));
    PYR_TRY(pyr_list_reserve(&found, ROWS_AT_ONCE * matrix->most_links, error));
    pyr_exit *exits = found.items;
    for (uint64_t row = first; row < PYR_MIN(first + ROWS_AT_ONCE, partition->end_row); row++)
        found.count += pyr_list_exits(exits + found.count, matrix, row,
                                      self->bundled ? matrix->local.is_local : NULL);
    for (size_t i = 0; i < found.count; i++) {
        exits[i].to = pyr_row_of(matrix, exits[i].to);
        if (self->communicator == NULL)
            pyr_prefetch(pyr_list_at(wanted_by, exits[i].to));
    }
    for (size_t i = 0; i < found.count; i++)
        if (!pyr_has_row(partition, exits[i].to))
            PYR_TRY(note_crossing(self, index, exits[i].to, wanted_by, error));
    return PYR_OK;
}

static pyr_status find_crossings(pyr_partitions *self, const pyr_hooks *hooks, pyr_error *error) {
    PYR_SCOPED(pyr_list) wanted_by = pyr_list_of(sizeof(uint32_t));
    PYR_TRY(pyr_list_reserve(&wanted_by, self->own_rows + 1, error));
    memset(wanted_by.items, 0, self->own_rows * wanted_by.size);
    wanted_by.count = self->own_rows;
    for (size_t index = 0; index < self->count; index++) {
        const pyr_partition *partition = &self->items[index];
        for (uint64_t row = partition->first_row; row < partition->end_row; row += ROWS_AT_ONCE) {
            PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
            PYR_TRY(note_links(self, index, row, &wanted_by, error));
        }
    }
    return PYR_OK;
}

/* ---- Links that are kept ---- */

typedef struct keeping {
    const pyr_partitions *partitions;
    const pyr_partition *partition;
} keeping;

static pyr_status keep_links_of_block(void *context, size_t thread, size_t task, pyr_error *error) {
    const keeping *self = context;
    const pyr_matrix *matrix = self->partitions->matrix;
    const size_t moves = matrix->problem->move_count;
    const pyr_row_block *block = pyr_list_at(&self->partition->blocks, task);
    pyr_link *first =
        self->partitions->links + pyr_place_in(self->partition, block->first_row) * moves;
    pyr_link *end = first;
    (void)thread;
    (void)error;
    for (size_t i = 0; i < block->rows; i++) {
        pyr_exit exits[PYR_MAX_MOVES];
        const size_t count = pyr_list_exits(exits, matrix, block->first_row + i, NULL);
        for (size_t move = 0; move < count; move++)
            *end++ = (pyr_link){.to = (uint32_t)exits[move].to, .passage = exits[move].passage};
    }
    for (pyr_link *link = first; link < end; link++)
        link->to =
            (uint32_t)pyr_place_of(self->partitions, self->partition, pyr_row_of(matrix, link->to));
    return PYR_OK;
}

static pyr_status keep_links(pyr_partitions *self, const pyr_resources *resources,
                             pyr_error *error) {
    PYR_TAKE(self->links, &self->pool, self->own_rows * self->matrix->problem->move_count, error);
    for (size_t round = 0; round < pyr_round_count(self); round++) {
        keeping context = {.partitions = self, .partition = pyr_own_partition(self, round)};
        const pyr_tasks tasks = {.count = context.partition->blocks.count,
                                 .work = keep_links_of_block,
                                 .context = &context,
                                 .hooks = &resources->hooks};
        PYR_TRY(pyr_parallel(&tasks, resources->threads, error));
    }
    return PYR_OK;
}

/* ---- The whole ---- */

pyr_status pyr_partitions_cut(pyr_partitions *partitions, const pyr_resources *resources,
                              pyr_error *error) {
    const pyr_matrix *matrix = partitions->matrix;
    const double unfolded = (double)(matrix->orbit_starts.count * matrix->local.order);
    partitions->foreign_places = pyr_map_of(1);
    if (unfolded > MOST_UNFOLDING * (double)matrix->rows)
        partitions->bundled = false;
    PYR_TRY(deal_blocks(partitions, error));
    if (partitions->count > 1)
        PYR_TRY(find_crossings(partitions, &resources->hooks, error));
    return matrix->layout.ordered ? keep_links(partitions, resources, error) : PYR_OK;
}

void pyr_partitions_clear(pyr_partitions *partitions) {
    for (size_t index = 0; partitions->items != NULL && index < partitions->count; index++) {
        pyr_partition *partition = &partitions->items[index];
        for (size_t i = 0; i < partition->exports.count; i++)
            pyr_list_clear(&((pyr_wanted_rows *)pyr_list_at(&partition->exports, i))->places);
        pyr_list_clear(&partition->blocks);
        pyr_list_clear(&partition->exports);
        pyr_list_clear(&partition->rows);
        pyr_list_clear(&partition->inbox);
    }
    pyr_map_clear(&partitions->foreign_places);
    pyr_pool_clear(&partitions->pool);
}
