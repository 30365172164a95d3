#include "search/dense/codes.h"

#include <xxhash.h>

#include "base/number.h"
#include "base/parallel.h"

/* ---- A plane ---- */

static size_t row_bytes(const pyr_plane *plane) {
    return plane->row_words * sizeof(uint64_t);
}

/* It is 0 for a blank row, so that rows which were never written need no attention. */
static uint32_t checksum_of(const pyr_plane *plane, const uint64_t *row) {
    return (uint32_t)XXH3_64bits(row, row_bytes(plane)) ^ plane->blank_checksum;
}

pyr_status pyr_plane_fetch(pyr_strip *strip, const pyr_plane *plane, pyr_error *error) {
    if (plane->memory != NULL) {
        strip->words = plane->memory + strip->first * plane->row_words;
        return PYR_OK;
    }
    PYR_TRY(pyr_spill_read(strip->words, &plane->file, strip->first * row_bytes(plane),
                           strip->count * row_bytes(plane), error));
    for (size_t i = 0; i < strip->count; i++)
        if (checksum_of(plane, strip->words + i * plane->row_words) !=
            plane->checksums[strip->first + i])
            return pyr_spill_damaged(&plane->file, error);
    return PYR_OK;
}

pyr_status pyr_plane_store(const pyr_plane *plane, const pyr_strip *strip, pyr_error *error) {
    const size_t bytes = strip->count * row_bytes(plane);
    if (plane->memory != NULL) {
        uint64_t *place = plane->memory + strip->first * plane->row_words;
        if (place != strip->words)
            memcpy(place, strip->words, bytes);
        return PYR_OK;
    }
    for (size_t i = 0; i < strip->count; i++)
        plane->checksums[strip->first + i] =
            checksum_of(plane, strip->words + i * plane->row_words);
    return pyr_spill_overwrite(&plane->file, strip->first * row_bytes(plane), strip->words, bytes,
                               error);
}

static pyr_status read_bytes(void *context, void *buffer, uint64_t offset, size_t size,
                             pyr_error *error) {
    const pyr_plane *plane = context;
    const size_t skipped = offset % row_bytes(plane);
    pyr_strip strip = {.first = offset / row_bytes(plane),
                       .count = pyr_divide_up(skipped + size, row_bytes(plane))};
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TAKE(strip.words, &pool, strip.count * plane->row_words, error);
    const pyr_status status = pyr_plane_fetch(&strip, plane, error);
    memcpy(buffer, (const char *)strip.words + skipped, size);
    return status;
}

pyr_status pyr_plane_open(pyr_plane *plane, size_t rows, size_t row_words, const char *folder,
                          pyr_error *error) {
    *plane = (pyr_plane){.row_words = row_words};
    const uint64_t bytes = rows * row_bytes(plane);
    if (folder == NULL) {
        PYR_TAKE(plane->memory, &plane->pool, rows * row_words, error);
        plane->source = pyr_source_on(plane->memory, bytes);
        return PYR_OK;
    }
    uint64_t *blank = NULL;
    PYR_TAKE(blank, &plane->pool, row_words, error);
    PYR_TAKE(plane->checksums, &plane->pool, rows, error);
    plane->blank_checksum = checksum_of(plane, blank);
    plane->source = (pyr_source){.size = bytes, .read = read_bytes, .context = plane};
    PYR_TRY(pyr_spill_in_folder(&plane->file, folder, error));
    return pyr_spill_extend(&plane->file, bytes, error);
}

void pyr_plane_close(pyr_plane *plane) {
    pyr_spill_close(&plane->file);
    pyr_pool_clear(&plane->pool);
}

/* ---- The codes ---- */

enum {
    STRIPS_PER_THREAD = 16 /* fewer are not worth starting one for */
};

void pyr_codes_clear(pyr_codes *codes) {
    for (size_t plane = 0; plane < PYR_MAX_CODE_PLANES; plane++)
        pyr_plane_close(&codes->planes[plane]);
    pyr_pool_clear(&codes->pool);
}

static size_t buffer_words(const pyr_codes *codes) {
    return (codes->strip_rows + 1) * codes->shape->words;
}

pyr_status pyr_codes_begin_depth(pyr_codes *codes, pyr_table *table, size_t depth,
                                 pyr_error *error) {
    const pyr_encoding encoding = table->descriptor.encoding;
    if (codes->buffers == NULL) {
        codes->strip_rows = PYR_MAX(1, PYR_STRIP_WORDS / codes->shape->words);
        PYR_TAKE(codes->buffers, &codes->pool, codes->threads * buffer_words(codes), error);
        memcpy(codes->parts, table->matrix->parts, sizeof table->matrix->parts);
    }
    while (codes->plane_count < pyr_code_planes(encoding, depth)) {
        pyr_plane *plane = &codes->planes[codes->plane_count];
        const bool fits = codes->plane_count < codes->planes_in_memory;
        PYR_TRY(pyr_plane_open(plane, codes->partitions->own_rows, codes->shape->words,
                               fits ? NULL : codes->resources->scratch, error));
        codes->parts[PYR_MATRIX_PARTS + codes->plane_count++] = plane->source;
    }
    codes->code = pyr_depth_code(encoding, depth);
    table->parts = codes->parts;
    table->part_count = PYR_MATRIX_PARTS + codes->plane_count;
    return PYR_OK;
}

pyr_strip pyr_codes_strip(const pyr_codes *codes, const pyr_partition *partition, size_t row,
                          size_t thread) {
    return (pyr_strip){.first = partition->rows_before + row - partition->first_row,
                       .count = PYR_MIN(codes->strip_rows, partition->end_row - row),
                       .words = codes->buffers + thread * buffer_words(codes)};
}

/* ---- Recording a layer ---- */

typedef struct recording {
    const pyr_codes *codes;
    const pyr_partition *partition;
    const pyr_packed_row *const *rows;
} recording;

static bool has_news(const pyr_packed_row *row) {
    return row != NULL && row->newest > 0;
}

static pyr_status record_in_plane(const pyr_codes *codes, const pyr_plane *plane, pyr_strip strip,
                                  const pyr_packed_row *const *rows, pyr_error *error) {
    const pyr_row_shape *shape = codes->shape;
    uint64_t *unpacked = strip.words + codes->strip_rows * shape->words;
    PYR_TRY(pyr_plane_fetch(&strip, plane, error));
    for (size_t i = 0; i < strip.count; i++)
        if (has_news(rows[i]))
            codes->resources->kernel->include(
                strip.words + i * shape->words,
                pyr_set_plain(unpacked, shape, pyr_row_offer(rows[i])), shape->tiles);
    return pyr_plane_store(plane, &strip, error);
}

static pyr_status record_strip(void *context, size_t thread, size_t task, pyr_error *error) {
    const recording *self = context;
    const pyr_codes *codes = self->codes;
    const size_t first = self->partition->first_row + task * codes->strip_rows;
    const pyr_strip strip = pyr_codes_strip(codes, self->partition, first, thread);
    bool changed = false;
    for (size_t i = 0; i < strip.count && !changed; i++)
        changed = has_news(self->rows[first + i]);
    for (size_t plane = 0; changed && plane < codes->plane_count; plane++)
        if (codes->code >> plane & 1)
            PYR_TRY(
                record_in_plane(codes, &codes->planes[plane], strip, self->rows + first, error));
    return PYR_OK;
}

pyr_status pyr_codes_record(pyr_codes *codes, const pyr_partition *partition,
                            const pyr_packed_row *const *rows, pyr_error *error) {
    recording self = {.codes = codes, .partition = partition, .rows = rows};
    const size_t strips =
        pyr_divide_up(partition->end_row - partition->first_row, codes->strip_rows);
    const pyr_tasks tasks = {.count = strips, .work = record_strip, .context = &self};
    return pyr_parallel(&tasks, PYR_MIN(codes->threads, 1 + strips / STRIPS_PER_THREAD), error);
}

/* ---- Sending the table ---- */

static pyr_status send_plane(const pyr_codes *codes, pyr_part_target *target, pyr_error *error) {
    const pyr_partitions *partitions = codes->partitions;
    const size_t row_bytes = codes->shape->words * sizeof(uint64_t);
    for (size_t index = 0; index < partitions->count; index++) {
        const pyr_partition *partition = &partitions->items[index];
        const pyr_stream stream = {.route = {.from = partition->rank, .to = PYR_LEADER},
                                   .size = (partition->end_row - partition->first_row) * row_bytes,
                                   .source = &codes->parts[target->part],
                                   .offset = partition->rows_before * row_bytes,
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
    for (; target.part < PYR_MATRIX_PARTS + codes->plane_count; target.part++) {
        if (target.part >= PYR_MATRIX_PARTS)
            PYR_TRY(send_plane(codes, &target, error));
        else if (leads && !codes->sent_numbering)
            PYR_TRY(pyr_source_copy(pyr_append_to_part, &target, &codes->parts[target.part], NULL,
                                    error));
    }
    codes->sent_numbering = true;
    return PYR_OK;
}
