/* A file that holds one stream of bytes in frames, each followed by its checksum. The checksums are
 * seeded with a number for the stream and with the frame's place, so that no frame is good anywhere
 * else. */
#ifndef PYR_SEARCH_FRAMES_H
#define PYR_SEARCH_FRAMES_H

#include "pyramid.h"

enum {
    PYR_FRAME_BYTES = (1 << 18) - 8 /* of the stream; the last frame may be shorter */
};

/* Set the first four members. It is for one thread, and either written or read. */
typedef struct pyr_frames {
    int file;
    uint64_t start; /* where the first frame lies */
    uint64_t seed;
    uint8_t *buffer; /* has room for a frame and its checksum */

    uint64_t size;     /* of the stream; set it to read */
    uint64_t buffered; /* in reading, 1 + the frame that the buffer holds */
    int fault;         /* in writing, the first errno; after that nothing more is written */
} pyr_frames;

/* The bytes of the file that a stream takes. */
uint64_t pyr_framed_bytes(uint64_t size);

void pyr_frames_append(pyr_frames *frames, const void *bytes, size_t size);

/* Writes the last frame. */
void pyr_frames_finish(pyr_frames *frames);

/* The message does not name the file. */
pyr_status pyr_frames_read(void *buffer, pyr_frames *frames, uint64_t offset, size_t size,
                           pyr_error *error);

#endif
