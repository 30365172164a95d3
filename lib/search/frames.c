#include "search/frames.h"

#include <errno.h>
#include <string.h>
#include <xxhash.h>

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"

uint64_t pyr_framed_bytes(uint64_t size) {
    return size + pyr_divide_up(size, PYR_FRAME_BYTES) * sizeof(uint64_t);
}

static uint64_t offset_of(const pyr_frames *frames, uint64_t frame) {
    return frames->start + pyr_framed_bytes(frame * PYR_FRAME_BYTES);
}

static size_t bytes_in(const pyr_frames *frames, uint64_t frame) {
    return PYR_MIN(PYR_FRAME_BYTES, frames->size - frame * PYR_FRAME_BYTES);
}

static uint64_t checksum_of(const pyr_frames *frames, uint64_t frame) {
    return XXH3_64bits_withSeed(frames->buffer, bytes_in(frames, frame), frames->seed + frame);
}

static void write_last_frame(pyr_frames *frames) {
    const uint64_t frame = (frames->size - 1) / PYR_FRAME_BYTES;
    const uint64_t checksum = checksum_of(frames, frame);
    const size_t bytes = bytes_in(frames, frame);
    memcpy(frames->buffer + bytes, &checksum, sizeof checksum);
    if (frames->fault == 0 && !pyr_file_write(frames->file, frames->buffer,
                                              offset_of(frames, frame), bytes + sizeof checksum))
        frames->fault = errno;
}

void pyr_frames_append(pyr_frames *frames, const void *bytes, size_t size) {
    for (size_t done = 0, count = 0; done < size; done += count) {
        const size_t used = frames->size % PYR_FRAME_BYTES;
        count = PYR_MIN(size - done, PYR_FRAME_BYTES - used);
        memcpy(frames->buffer + used, (const uint8_t *)bytes + done, count);
        frames->size += count;
        if (used + count == PYR_FRAME_BYTES)
            write_last_frame(frames);
    }
}

void pyr_frames_finish(pyr_frames *frames) {
    if (frames->size % PYR_FRAME_BYTES != 0)
        write_last_frame(frames);
}

static pyr_status load_frame(pyr_frames *frames, uint64_t frame, pyr_error *error) {
    const size_t bytes = bytes_in(frames, frame);
    uint64_t checksum = 0;
    if (frames->buffered == frame + 1)
        return PYR_OK;
    frames->buffered = 0;
    if (!pyr_file_read(frames->file, frames->buffer, offset_of(frames, frame),
                       bytes + sizeof checksum))
        return PYR_FAIL(error, PYR_DAMAGED, "it cannot be read: %s", strerror(errno));
    memcpy(&checksum, frames->buffer + bytes, sizeof checksum);
    if (checksum != checksum_of(frames, frame))
        return PYR_FAIL(error, PYR_DAMAGED, "it fails its checksum");
    frames->buffered = frame + 1;
    return PYR_OK;
}

pyr_status pyr_frames_read(void *buffer, pyr_frames *frames, uint64_t offset, size_t size,
                           pyr_error *error) {
    if (offset > frames->size || size > frames->size - offset)
        return PYR_FAIL(error, PYR_DAMAGED, "it points past its own end");
    for (size_t done = 0, count = 0; done < size; done += count) {
        const size_t within = (offset + done) % PYR_FRAME_BYTES;
        count = PYR_MIN(size - done, PYR_FRAME_BYTES - within);
        PYR_TRY(load_frame(frames, (offset + done) / PYR_FRAME_BYTES, error));
        memcpy((uint8_t *)buffer + done, frames->buffer + within, count);
    }
    return PYR_OK;
}
