#include "search/dense/plane.h"

#include <string.h>
#include <xxhash.h>

#include "base/error.h"
#include "base/number.h"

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
    pyr_pool pool = {0};
    PYR_TAKE(strip.words, &pool, strip.count * plane->row_words, error);
    const pyr_status status = pyr_plane_fetch(&strip, plane, error);
    memcpy(buffer, (const char *)strip.words + skipped, size);
    pyr_pool_clear(&pool);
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
