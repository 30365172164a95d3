#include "engine/dense/plane.h"

#include <string.h>
#include <xxhash.h>

static size_t row_bytes(const pyr_plane *plane) {
    return plane->tiles * sizeof(pyr_slice);
}

/* A row that was never written is all zeros, and so is its checksum. */
static uint64_t checksum_of(const pyr_slice *row, const pyr_plane *plane, size_t index) {
    const bool empty =
        row->word[0] == 0 && memcmp(row, (const char *)row + 8, row_bytes(plane) - 8) == 0;
    return empty ? 0 : XXH3_64bits_withSeed(row, row_bytes(plane), index);
}

pyr_status pyr_plane_read(pyr_slice *buffer, const pyr_plane *plane, size_t index,
                          pyr_error *error) {
    const size_t bytes = row_bytes(plane) + sizeof(uint64_t);
    PYR_TRY(pyr_source_read(buffer, &plane->spill.source, index * bytes, bytes, error));
    if (buffer[plane->tiles].word[0] != checksum_of(buffer, plane, index))
        return PYR_FAIL(error, PYR_DAMAGED, "a scratch file in %s fails its checksum",
                        plane->spill.folder);
    return PYR_OK;
}

pyr_status pyr_plane_write(const pyr_plane *plane, size_t index, pyr_slice *buffer,
                           pyr_error *error) {
    const size_t bytes = row_bytes(plane) + sizeof(uint64_t);
    buffer[plane->tiles].word[0] = checksum_of(buffer, plane, index);
    return pyr_spill_overwrite(&plane->spill, index * bytes, buffer, bytes, error);
}

static pyr_status read_bytes(void *context, void *buffer, uint64_t offset, size_t size,
                             pyr_error *error) {
    const pyr_plane *plane = context;
    pyr_pool pool = {0};
    pyr_slice *row = NULL;
    pyr_status status = PYR_OK;
    PYR_TAKE(row, &pool, plane->tiles + 1, error);
    for (size_t done = 0, count = 0; done < size && status == PYR_OK; done += count) {
        const size_t within = (offset + done) % row_bytes(plane);
        count = PYR_MIN(size - done, row_bytes(plane) - within);
        status = pyr_plane_read(row, plane, (offset + done) / row_bytes(plane), error);
        memcpy((char *)buffer + done, (const char *)row + within, count);
    }
    pyr_pool_clear(&pool);
    return status;
}

pyr_status pyr_plane_open(pyr_plane *plane, size_t rows, size_t tiles, const char *folder,
                          pyr_error *error) {
    *plane = (pyr_plane){.tiles = tiles};
    plane->source = (pyr_source){
        .size = rows * row_bytes(plane), .data = NULL, .read = read_bytes, .context = plane};
    if (folder != NULL) {
        PYR_TRY(pyr_spill_in_folder(&plane->spill, folder, error));
        return pyr_spill_extend(&plane->spill, plane->source.size + rows * sizeof(uint64_t), error);
    }
    PYR_TRY(pyr_spill_in_memory(&plane->spill, plane->source.size, error));
    plane->source.data = plane->memory = (pyr_slice *)(void *)plane->spill.memory;
    return PYR_OK;
}

void pyr_plane_close(pyr_plane *plane) {
    pyr_spill_close(&plane->spill);
}
