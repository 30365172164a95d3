#include "search/dense/plane.h"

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

pyr_status pyr_plane_read(pyr_slice *room, const pyr_plane *plane, size_t index, pyr_error *error) {
    const size_t bytes = row_bytes(plane) + sizeof(uint64_t);
    PYR_TRY(pyr_source_read(room, &plane->tape.source, index * bytes, bytes, error));
    if (room[plane->tiles].word[0] != checksum_of(room, plane, index))
        return PYR_FAIL(error, PYR_DAMAGED, "a scratch file in %s fails its checksum",
                        plane->tape.folder);
    return PYR_OK;
}

pyr_status pyr_plane_write(const pyr_plane *plane, size_t index, pyr_slice *room,
                           pyr_error *error) {
    const size_t bytes = row_bytes(plane) + sizeof(uint64_t);
    room[plane->tiles].word[0] = checksum_of(room, plane, index);
    return pyr_tape_overwrite(&plane->tape, index * bytes, room, bytes, error);
}

static pyr_status read_bytes(void *context, void *buffer, uint64_t offset, size_t size,
                             pyr_error *error) {
    const pyr_plane *plane = context;
    pyr_pool pool = {0};
    pyr_slice *room = NULL;
    pyr_status status = PYR_OK;
    PYR_TAKE(room, &pool, plane->tiles + 1, error);
    for (size_t done = 0, count = 0; done < size && status == PYR_OK; done += count) {
        const size_t within = (offset + done) % row_bytes(plane);
        count = PYR_MIN(size - done, row_bytes(plane) - within);
        status = pyr_plane_read(room, plane, (offset + done) / row_bytes(plane), error);
        memcpy((char *)buffer + done, (const char *)room + within, count);
    }
    pyr_pool_clear(&pool);
    return status;
}

pyr_status pyr_plane_open(pyr_plane *plane, size_t rows, size_t tiles, const char *folder,
                          pyr_error *error) {
    *plane = (pyr_plane){tiles};
    plane->source = (pyr_source){rows * row_bytes(plane), NULL, read_bytes, plane};
    if (folder != NULL) {
        PYR_TRY(pyr_tape_in_folder(&plane->tape, folder, error));
        return pyr_tape_extend(&plane->tape, plane->source.size + rows * sizeof(uint64_t), error);
    }
    PYR_TRY(pyr_tape_in_memory(&plane->tape, plane->source.size, error));
    plane->source.data = plane->memory = (pyr_slice *)(void *)plane->tape.memory;
    return PYR_OK;
}

void pyr_plane_close(pyr_plane *plane) {
    pyr_tape_close(&plane->tape);
}
