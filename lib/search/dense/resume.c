/* Carrying a dense search on from stored work. Every rank calls these together, and only the leader
 * has a sink or any part to read. What is stored does not depend on the partitions, so a search may
 * go on with other memory and another number of ranks.
 *
 * A run with a table carries on from that. A run without one saves two parts:
 *
 *     0   a digest of the numbering of the rows and columns, 8 bytes
 *     1   batches of packed rows (row.h), each after its number of words, 8 bytes */
#include "search/dense/search.h"

#include <xxhash.h>

#include "search/table/resident.h"

enum {
    DIGEST_PART,
    ROWS_PART,
    SAVED_PARTS
};

static bool leads(const pyr_search *search) {
    return pyr_own_rank(search->partitions.communicator) == PYR_LEADER;
}

static pyr_status report(const pyr_search *search, const char *activity, double fraction,
                         pyr_error *error) {
    const pyr_progress progress = {.activity = activity, .fraction = fraction};
    return pyr_hooks_poll(&search->engine.setup.resources.hooks, &progress, error);
}

/* ---- Without a table ---- */

static uint64_t numbering_digest(const pyr_matrix *matrix) {
    uint64_t digest = 0;
    for (size_t part = 0; part < PYR_MATRIX_PARTS; part++)
        digest = XXH3_64bits_withSeed(matrix->parts[part].data, matrix->parts[part].size, digest);
    return digest;
}

/* A page is a batch. `page` is NULL except on the rank that has it. */
static pyr_status save_page(pyr_search *search, const pyr_page *page, pyr_route route,
                            const pyr_part_sink *sink, pyr_error *error) {
    const pyr_communicator *communicator = search->partitions.communicator;
    pyr_row_cursor rows = pyr_rows_in(search->messages, 0);
    if (page != NULL)
        PYR_TRY(pyr_page_view(&rows, search->messages, &search->pager, page, error));
    uint64_t words = (uint64_t)(rows.end - rows.next);
    pyr_ranks_pass(communicator, route, &words, sizeof words);
    pyr_ranks_pass(communicator, route, (void *)rows.next, words * sizeof words);
    if (!leads(search))
        return PYR_OK;
    PYR_TRY(sink->append(sink->context, ROWS_PART, &words, sizeof words, error));
    return sink->append(sink->context, ROWS_PART, rows.next, words * sizeof words, error);
}

static pyr_status save_partition(pyr_search *search, const pyr_partition *partition,
                                 const pyr_part_sink *sink, pyr_error *error) {
    const bool is_own = pyr_is_own(&search->partitions, partition);
    const pyr_route route = {.from = partition->rank, .to = PYR_LEADER};
    size_t pages = partition->rows.count;
    if (!is_own && !leads(search))
        return PYR_OK;
    pyr_pile_expect(&search->pager, &partition->rows, 0, 1);
    pyr_ranks_pass(search->partitions.communicator, route, &pages, sizeof pages);
    for (size_t i = 0; i < pages; i++)
        PYR_TRY(save_page(search, is_own ? pyr_list_at(&partition->rows, i) : NULL, route, sink,
                          error));
    return PYR_OK;
}

pyr_status pyr_save_rows(pyr_search *search, const pyr_part_sink *sink, pyr_error *error) {
    const pyr_partitions *partitions = &search->partitions;
    const pyr_hooks *hooks = &search->engine.setup.resources.hooks;
    if (leads(search)) {
        const uint64_t digest = numbering_digest(&search->matrix);
        PYR_TRY(sink->append(sink->context, DIGEST_PART, &digest, sizeof digest, error));
    }
    for (size_t index = 0; index < partitions->count; index++) {
        const pyr_progress progress = {.activity = "writing a checkpoint",
                                       .fraction = (double)index / (double)partitions->count};
        if (hooks->report != NULL)
            hooks->report(hooks->context, &progress);
        PYR_TRY(save_partition(search, &partitions->items[index], sink, error));
    }
    return PYR_OK;
}

static pyr_status senseless(pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "its rows make no sense");
}

static pyr_status check_digest(const pyr_search *search, const pyr_table *saved, pyr_error *error) {
    uint64_t digest = 0;
    if (saved->part_count != SAVED_PARTS)
        return senseless(error);
    PYR_TRY(pyr_source_read(&digest, &saved->parts[DIGEST_PART], 0, sizeof digest, error));
    if (digest != numbering_digest(&search->matrix))
        return PYR_FAIL(error, PYR_DAMAGED, "it numbers its states differently");
    return PYR_OK;
}

/* Every rank is sent the batch, and takes the rows that are its own. */
static pyr_status read_batch(pyr_list *batch, const pyr_search *search, const pyr_source *part,
                             uint64_t offset, pyr_error *error) {
    const pyr_communicator *communicator = search->partitions.communicator;
    uint64_t words = 0;
    if (leads(search))
        PYR_TRY(pyr_source_read(&words, part, offset, sizeof words, error));
    if (words > part->size / sizeof words)
        return senseless(error);
    pyr_ranks_broadcast(communicator, &words, sizeof words);
    batch->count = 0;
    PYR_TRY(pyr_list_reserve(batch, words + PYR_HEAD_WORDS, error));
    batch->count = words;
    if (leads(search))
        PYR_TRY(pyr_source_read(batch->items, part, offset + sizeof words, words * sizeof words,
                                error));
    pyr_ranks_broadcast(communicator, batch->items, words * sizeof words);
    return PYR_OK;
}

static pyr_status take_own_rows(pyr_search *search, const pyr_list *batch, pyr_error *error) {
    pyr_row_cursor rows = pyr_rows_in(batch->items, batch->count);
    for (const pyr_packed_row *row = NULL; (row = pyr_next_row(&rows)) != NULL;) {
        if (rows.next > rows.end || row->number >= search->matrix.locator.grid.rows ||
            pyr_row_words(row) > search->row_room)
            return senseless(error);
        pyr_partition *partition = pyr_partition_of(&search->partitions, row->number);
        if (pyr_is_own(&search->partitions, partition))
            PYR_TRY(pyr_pile_add(&search->pager, &partition->rows, row, pyr_row_data(row), error));
    }
    return PYR_OK;
}

pyr_status pyr_read_saved_rows(pyr_search *search, const pyr_table *saved, pyr_error *error) {
    if (leads(search))
        PYR_TRY(check_digest(search, saved, error));
    PYR_SCOPED(pyr_list) batch = pyr_list_of(sizeof(uint64_t));
    const pyr_source *part = &saved->parts[ROWS_PART];
    for (uint64_t offset = 0; offset < part->size; offset += (1 + batch.count) * batch.size) {
        PYR_TRY(report(search, "reading a checkpoint", (double)offset / (double)part->size, error));
        PYR_TRY(read_batch(&batch, search, part, offset, error));
        PYR_TRY(take_own_rows(search, &batch, error));
    }
    return PYR_OK;
}

/* ---- With a table ----
 *
 * A cell is seen if it has any code. Codes may not tell which are the newest, so all are offered.
 */

typedef struct table_reader {
    pyr_search *search;
    const pyr_table *table;
    uint32_t *stored_numbers; /* of the rows; only on the leader */
    uint64_t *seen;           /* a strip */
    uint64_t *packed;
} table_reader;

static pyr_status read_codes(const table_reader *self, const pyr_partition *partition, size_t first,
                             size_t plane, pyr_error *error) {
    pyr_search *search = self->search;
    const size_t words = search->shape.words;
    const pyr_strip strip = pyr_codes_strip(&search->codes, partition, first, 0);
    for (size_t i = 0; leads(search) && i < strip.count; i++)
        PYR_TRY(pyr_source_read(strip.words + i * words,
                                &self->table->parts[PYR_MATRIX_PARTS + plane],
                                self->stored_numbers[first + i] * words * sizeof(uint64_t),
                                words * sizeof(uint64_t), error));
    pyr_ranks_pass(search->partitions.communicator,
                   (pyr_route){.from = PYR_LEADER, .to = partition->rank}, strip.words,
                   strip.count * words * sizeof(uint64_t));
    if (!pyr_is_own(&search->partitions, partition))
        return PYR_OK;
    pyr_search_kernel(search)->include(self->seen, strip.words, strip.count * search->shape.tiles);
    return pyr_plane_store(&search->codes.planes[plane], &strip, error);
}

static pyr_status add_seen_row(const table_reader *self, pyr_partition *partition, size_t number,
                               const uint64_t *seen, pyr_error *error) {
    const pyr_row_shape *shape = &self->search->shape;
    uint32_t count = 0;
    for (size_t word = 0; word < shape->words; word++) {
        if ((seen[word] & ~shape->full[word]) != 0)
            return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: it gives padding a depth");
        count += (uint32_t)__builtin_popcountll(seen[word]);
    }
    if (count == 0)
        return PYR_OK;
    const pyr_packed_row head =
        pyr_row_offering((uint32_t)number, pyr_set_pack(self->packed, shape, seen, count));
    return pyr_pile_add(&self->search->pager, &partition->rows, &head, self->packed, error);
}

static pyr_status read_strip(const table_reader *self, pyr_partition *partition, size_t first,
                             pyr_error *error) {
    const pyr_search *search = self->search;
    const size_t words = search->shape.words;
    const size_t count = pyr_codes_strip(&search->codes, partition, first, 0).count;
    PYR_TRY(report(search, "copying a table",
                   (double)first / (double)search->matrix.locator.grid.rows, error));
    memset(self->seen, 0, count * words * sizeof *self->seen);
    for (size_t plane = 0; plane < search->codes.plane_count; plane++)
        PYR_TRY(read_codes(self, partition, first, plane, error));
    for (size_t i = 0; pyr_is_own(&search->partitions, partition) && i < count; i++)
        PYR_TRY(add_seen_row(self, partition, first + i, self->seen + i * words, error));
    return PYR_OK;
}

/* A table that has its rows in another order is stored again in this one. */
static pyr_status match_numbering(table_reader *self, pyr_pool *pool, pyr_error *error) {
    pyr_search *search = self->search;
    const size_t rows = search->matrix.locator.grid.rows;
    PYR_TRY(pyr_table_check_parts(self->table, error));
    PYR_TAKE(self->stored_numbers, pool, rows, error);
    PYR_TRY(
        pyr_matrix_match_stored(self->stored_numbers, &search->matrix, self->table->parts, error));
    search->codes.sent_numbering = true;
    for (size_t row = 0; row < rows; row++)
        if (self->stored_numbers[row] != row)
            search->codes.sent_numbering = false;
    return PYR_OK;
}

pyr_status pyr_read_table_rows(pyr_search *search, const pyr_table *table, pyr_error *error) {
    table_reader self = {.search = search, .table = table};
    PYR_SCOPED(pyr_pool) pool = {0};
    if (leads(search))
        PYR_TRY(match_numbering(&self, &pool, error));
    PYR_TRY(pyr_codes_begin_depth(&search->codes, &search->engine.table, table->depth, error));
    search->codes.code = 0; /* the rows that are read have their codes already */
    PYR_TAKE(self.seen, &pool, search->codes.strip_rows * search->shape.words, error);
    PYR_TAKE(self.packed, &pool, pyr_packing_room(search->shape.words), error);
    for (size_t index = 0; index < search->partitions.count; index++) {
        pyr_partition *partition = &search->partitions.items[index];
        if (!leads(search) && !pyr_is_own(&search->partitions, partition))
            continue;
        for (size_t first = partition->first_row; first < partition->end_row;
             first += search->codes.strip_rows)
            PYR_TRY(read_strip(&self, partition, first, error));
    }
    return PYR_OK;
}
