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
    for (size_t part = 0; part < pyr_numbering_parts(&matrix->layout); part++)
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

/* The search that saved a row may have had more room for its newest cells. It can do without them.
 */
static pyr_status take_own_rows(pyr_search *search, const pyr_list *batch, pyr_error *error) {
    pyr_row_cursor rows = pyr_rows_in(batch->items, batch->count);
    for (const pyr_packed_row *row = NULL; (row = pyr_next_row(&rows)) != NULL;) {
        const size_t words = pyr_shape_of(search, row->number)->words;
        pyr_partition *partition = pyr_partition_of(&search->partitions, row->number);
        pyr_packed_row head = *row;
        if (rows.next > rows.end || row->number >= search->matrix.rows || row->seen_words > words ||
            row->newest_words > words)
            return senseless(error);
        if (!search->has_room_for_newest && row->seen_words + row->newest_words > words)
            head.newest_words = 0;
        if (pyr_is_own(&search->partitions, partition))
            PYR_TRY(
                pyr_pile_add(&search->pager, &partition->rows, &head, pyr_row_data(row), error));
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
    pyr_partition *partition; /* in hand */
    uint64_t *buffer;         /* for a span */
    uint64_t *seen;           /* as many words */
    uint64_t *packed;
} table_reader;

/* The span is one of the plane of the partition's rank. */
static pyr_status read_codes(const table_reader *self, const pyr_span *span, size_t plane,
                             pyr_error *error) {
    pyr_search *search = self->search;
    const pyr_partition *partition = self->partition;
    const bool is_own = pyr_is_own(&search->partitions, partition);
    const uint64_t first = span->first - partition->words_before + partition->first_word;
    const size_t bytes = span->count * sizeof(uint64_t);
    uint64_t *words = span->buffer;
    if (is_own)
        PYR_TRY(pyr_plane_fetch(&words, &search->codes.planes[plane], span, error));
    if (leads(search))
        PYR_TRY(pyr_source_read(words, &self->table->parts[pyr_first_plane(self->table) + plane],
                                first * sizeof(uint64_t), bytes, error));
    pyr_ranks_pass(search->partitions.communicator,
                   (pyr_route){.from = PYR_LEADER, .to = partition->rank}, words, bytes);
    if (!is_own)
        return PYR_OK;
    pyr_search_kernel(search)->include(self->seen, words, span->count / PYR_SLICE_WORDS);
    return pyr_plane_store(&search->codes.planes[plane], span, error);
}

static pyr_status add_seen_row(const table_reader *self, uint64_t number, const uint64_t *seen,
                               pyr_error *error) {
    const pyr_row_shape *shape = pyr_shape_of(self->search, number);
    uint32_t count = 0;
    for (size_t word = 0; word < shape->words; word++) {
        if ((seen[word] & ~shape->full[word]) != 0)
            return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: it gives padding a depth");
        count += (uint32_t)__builtin_popcountll(seen[word]);
    }
    if (count == 0)
        return PYR_OK;
    const pyr_packed_row head =
        pyr_row_offering(number, pyr_set_pack(self->packed, shape, seen, count));
    return pyr_pile_add(&self->search->pager, &self->partition->rows, &head, self->packed, error);
}

/* Reads the rows that begin within a span's worth of words from *row, and moves that past them. */
static pyr_status read_some_rows(const table_reader *self, uint64_t *row, pyr_error *error) {
    const pyr_search *search = self->search;
    const pyr_matrix *matrix = &search->matrix;
    const pyr_partition *partition = self->partition;
    const uint64_t first = pyr_word_of_row(matrix, *row);
    const uint64_t end_row =
        PYR_MIN(partition->end_row, 1 + pyr_row_of_word(matrix, first + PYR_SPAN_WORDS - 1));
    const pyr_span span = {.first = first - partition->first_word + partition->words_before,
                           .count = pyr_word_of_row(matrix, end_row) - first,
                           .buffer = self->buffer};
    PYR_TRY(report(search, "copying a table", (double)first / (double)matrix->words, error));
    memset(self->seen, 0, span.count * sizeof *self->seen);
    for (size_t plane = 0; plane < search->codes.plane_count; plane++)
        PYR_TRY(read_codes(self, &span, plane, error));
    for (; *row < end_row; ++*row)
        if (pyr_is_own(&search->partitions, partition))
            PYR_TRY(add_seen_row(self, *row, self->seen + (pyr_word_of_row(matrix, *row) - first),
                                 error));
    return PYR_OK;
}

static pyr_status check_numbering(const pyr_search *search, const pyr_table *table,
                                  pyr_error *error) {
    bool same = false;
    PYR_TRY(pyr_table_check_parts(table, error));
    PYR_TRY(pyr_matrix_matches(&same, &search->matrix, table->parts, error));
    if (!same)
        return PYR_FAIL(error, PYR_DAMAGED, "the stored table numbers its states differently");
    return PYR_OK;
}

pyr_status pyr_read_table_rows(pyr_search *search, const pyr_table *table, pyr_error *error) {
    const size_t room = PYR_SPAN_WORDS + search->matrix.widest;
    table_reader self = {.search = search, .table = table};
    PYR_SCOPED(pyr_pool) pool = {0};
    if (leads(search))
        PYR_TRY(check_numbering(search, table, error));
    PYR_TRY(pyr_codes_begin_depth(&search->codes, &search->engine.table, table->depth, error));
    search->codes.code = 0; /* the rows that are read have their codes already */
    search->codes.sent_numbering = true;
    PYR_TAKE(self.buffer, &pool, room + PYR_SPAN_SLACK, error);
    PYR_TAKE(self.seen, &pool, room, error);
    PYR_TAKE(self.packed, &pool, pyr_packing_room(search->matrix.widest), error);
    for (size_t index = 0; index < search->partitions.count; index++) {
        self.partition = &search->partitions.items[index];
        if (!leads(search) && !pyr_is_own(&search->partitions, self.partition))
            continue;
        for (uint64_t row = self.partition->first_row; row < self.partition->end_row;)
            PYR_TRY(read_some_rows(&self, &row, error));
    }
    return PYR_OK;
}
