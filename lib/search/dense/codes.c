#include "search/dense/codes.h"

#include <xxhash.h>

#include "base/number.h"
#include "base/parallel.h"

/* ---- A plane ---- */

enum {
    CHUNK_BYTES = PYR_CHUNK_WORDS * sizeof(uint64_t)
};

/* It is 0 for a blank chunk, so that chunks which were never written need no attention. */
static uint32_t checksum_of(const pyr_plane *plane, const uint64_t *chunk) {
    return (uint32_t)XXH3_64bits(chunk, CHUNK_BYTES) ^ plane->blank_checksum;
}

static size_t chunks_in(const pyr_span *span) {
    return pyr_divide_up(span->first % PYR_CHUNK_WORDS + span->count, PYR_CHUNK_WORDS);
}

pyr_status pyr_plane_fetch(uint64_t **words, const pyr_plane *plane, const pyr_span *span,
                           pyr_error *error) {
    const uint64_t first = span->first / PYR_CHUNK_WORDS;
    if (plane->memory != NULL) {
        *words = plane->memory + span->first;
        return PYR_OK;
    }
    *words = span->buffer + span->first % PYR_CHUNK_WORDS;
    PYR_TRY(pyr_spill_read(span->buffer, &plane->file, first * CHUNK_BYTES,
                           chunks_in(span) * CHUNK_BYTES, error));
    for (size_t i = 0; i < chunks_in(span); i++)
        if (checksum_of(plane, span->buffer + i * PYR_CHUNK_WORDS) != plane->checksums[first + i])
            return pyr_spill_damaged(&plane->file, error);
    return PYR_OK;
}

pyr_status pyr_plane_store(const pyr_plane *plane, const pyr_span *span, pyr_error *error) {
    const uint64_t first = span->first / PYR_CHUNK_WORDS;
    if (plane->memory != NULL)
        return PYR_OK;
    for (size_t i = 0; i < chunks_in(span); i++)
        plane->checksums[first + i] = checksum_of(plane, span->buffer + i * PYR_CHUNK_WORDS);
    return pyr_spill_overwrite(&plane->file, first * CHUNK_BYTES, span->buffer,
                               chunks_in(span) * CHUNK_BYTES, error);
}

static pyr_status read_bytes(void *context, void *buffer, uint64_t offset, size_t size,
                             pyr_error *error) {
    const size_t skipped = offset % sizeof(uint64_t);
    pyr_span span = {.first = offset / sizeof(uint64_t),
                     .count = pyr_divide_up(skipped + size, sizeof(uint64_t))};
    uint64_t *words = NULL;
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TAKE(span.buffer, &pool, chunks_in(&span) * PYR_CHUNK_WORDS, error);
    PYR_TRY(pyr_plane_fetch(&words, context, &span, error));
    memcpy(buffer, (const char *)words + skipped, size);
    return PYR_OK;
}

pyr_status pyr_plane_open(pyr_plane *plane, uint64_t words, const char *folder, pyr_error *error) {
    static const uint64_t BLANK[PYR_CHUNK_WORDS];
    const uint64_t chunks = pyr_divide_up(words, PYR_CHUNK_WORDS);
    *plane = (pyr_plane){0};
    if (folder == NULL) {
        PYR_TAKE(plane->memory, &plane->pool, words, error);
        plane->source = pyr_source_on(plane->memory, words * sizeof(uint64_t));
        return PYR_OK;
    }
    PYR_TAKE(plane->checksums, &plane->pool, chunks, error);
    plane->blank_checksum = checksum_of(plane, BLANK);
    plane->source =
        (pyr_source){.size = words * sizeof(uint64_t), .read = read_bytes, .context = plane};
    PYR_TRY(pyr_spill_in_folder(&plane->file, folder, error));
    return pyr_spill_extend(&plane->file, chunks * CHUNK_BYTES, error);
}

void pyr_plane_close(pyr_plane *plane) {
    pyr_spill_close(&plane->file);
    pyr_pool_clear(&plane->pool);
}

/* ---- The codes ---- */

enum {
    SPANS_PER_THREAD = 16 /* fewer are not worth starting one for */
};

void pyr_codes_clear(pyr_codes *codes) {
    for (size_t plane = 0; plane < PYR_MAX_CODE_PLANES; plane++)
        pyr_plane_close(&codes->planes[plane]);
    pyr_pool_clear(&codes->pool);
}

static size_t buffer_words(const pyr_codes *codes) {
    return codes->partitions->matrix->widest + PYR_SPAN_WORDS + PYR_SPAN_SLACK;
}

static size_t first_plane_part(const pyr_codes *codes) {
    return pyr_numbering_parts(&codes->partitions->matrix->layout);
}

pyr_status pyr_codes_begin_depth(pyr_codes *codes, pyr_table *table, size_t depth,
                                 pyr_error *error) {
    const pyr_encoding encoding = table->descriptor.encoding;
    if (codes->buffers == NULL) {
        PYR_TAKE(codes->buffers, &codes->pool, codes->threads * buffer_words(codes), error);
        memcpy(codes->parts, table->matrix->parts, sizeof table->matrix->parts);
    }
    while (codes->plane_count < pyr_code_planes(encoding, depth)) {
        pyr_plane *plane = &codes->planes[codes->plane_count];
        const bool fits = codes->plane_count < codes->planes_in_memory;
        PYR_TRY(pyr_plane_open(plane, codes->partitions->own_words,
                               fits ? NULL : codes->resources->scratch, error));
        codes->parts[first_plane_part(codes) + codes->plane_count++] = plane->source;
    }
    codes->code = pyr_depth_code(encoding, depth);
    table->parts = codes->parts;
    table->part_count = first_plane_part(codes) + codes->plane_count;
    return PYR_OK;
}

/* ---- Recording a layer ----
 *
 * A task is a span of whole chunks, or as much of that as is the partition's. So a row may lie in
 * several. */

typedef struct recording {
    const pyr_codes *codes;
    const pyr_partition *partition;
    const pyr_packed_row *const *rows;
} recording;

/* Only fetches the span if one of its rows has news. */
static pyr_status record_in_plane(const recording *self, const pyr_plane *plane,
                                  const pyr_span *span, uint64_t *unpacked, pyr_error *error) {
    const pyr_matrix *matrix = self->codes->partitions->matrix;
    const pyr_partition *partition = self->partition;
    const uint64_t first = span->first - partition->words_before + partition->first_word;
    uint64_t *words = NULL;
    for (uint64_t row = pyr_row_of_word(matrix, first), at = first; at < first + span->count;
         row++) {
        const pyr_packed_row *packed = self->rows[row - partition->first_row];
        const uint32_t band = pyr_band_of(matrix, row);
        const pyr_row_shape *shape = &self->codes->shapes[band];
        const uint64_t start = pyr_row_start(pyr_band_at(matrix, band), row);
        const uint64_t end = PYR_MIN(start + shape->words, first + span->count);
        if (packed != NULL && packed->newest > 0) {
            if (words == NULL)
                PYR_TRY(pyr_plane_fetch(&words, plane, span, error));
            const uint64_t *newest = pyr_set_plain(unpacked, shape, pyr_row_offer(packed));
            self->codes->resources->kernel->include(words + (at - first), newest + (at - start),
                                                    (end - at) / PYR_SLICE_WORDS);
        }
        at = end;
    }
    return words != NULL ? pyr_plane_store(plane, span, error) : PYR_OK;
}

static pyr_status record_span(void *context, size_t thread, size_t task, pyr_error *error) {
    const recording *self = context;
    const pyr_codes *codes = self->codes;
    const pyr_partition *partition = self->partition;
    const uint64_t start = (partition->words_before / PYR_SPAN_WORDS + task) * PYR_SPAN_WORDS;
    const uint64_t first = PYR_MAX(start, partition->words_before);
    const uint64_t end =
        PYR_MIN(start + PYR_SPAN_WORDS, partition->words_before + partition->words);
    uint64_t *unpacked = codes->buffers + thread * buffer_words(codes);
    const pyr_span span = {.first = first,
                           .count = end - first,
                           .buffer = unpacked + codes->partitions->matrix->widest};
    for (size_t plane = 0; plane < codes->plane_count; plane++)
        if (codes->code >> plane & 1)
            PYR_TRY(record_in_plane(self, &codes->planes[plane], &span, unpacked, error));
    return PYR_OK;
}

pyr_status pyr_codes_record(pyr_codes *codes, const pyr_partition *partition,
                            const pyr_packed_row *const *rows, pyr_error *error) {
    recording self = {.codes = codes, .partition = partition, .rows = rows};
    const size_t spans =
        pyr_divide_up(partition->words_before % PYR_SPAN_WORDS + partition->words, PYR_SPAN_WORDS);
    const pyr_tasks tasks = {.count = spans, .work = record_span, .context = &self};
    return pyr_parallel(&tasks, PYR_MIN(codes->threads, 1 + spans / SPANS_PER_THREAD), error);
}

/* ---- Sending the table ---- */

static pyr_status send_plane(const pyr_codes *codes, pyr_part_target *target, pyr_error *error) {
    const pyr_partitions *partitions = codes->partitions;
    for (size_t index = 0; index < partitions->count; index++) {
        const pyr_partition *partition = &partitions->items[index];
        const pyr_stream stream = {.route = {.from = partition->rank, .to = PYR_LEADER},
                                   .size = partition->words * sizeof(uint64_t),
                                   .source = &codes->parts[target->part],
                                   .offset = partition->words_before * sizeof(uint64_t),
                                   .consume = pyr_append_to_part,
                                   .context = target};
        PYR_TRY(pyr_ranks_stream(partitions->communicator, &stream, error));
    }
    return PYR_OK;
}

pyr_status pyr_codes_send(pyr_codes *codes, const pyr_part_sink *sink, const pyr_hooks *hooks,
                          pyr_error *error) {
    const bool leads = pyr_own_rank(codes->partitions->communicator) == PYR_LEADER;
    pyr_part_target target = {.sink = sink, .hooks = hooks};
    for (; target.part < first_plane_part(codes) + codes->plane_count; target.part++) {
        if (target.part >= first_plane_part(codes))
            PYR_TRY(send_plane(codes, &target, error));
        else if (leads && !codes->sent_numbering)
            PYR_TRY(pyr_source_copy(pyr_append_to_part, &target, &codes->parts[target.part], NULL,
                                    error));
    }
    codes->sent_numbering = true;
    return PYR_OK;
}
