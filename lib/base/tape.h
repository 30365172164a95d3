/* Bytes that are written and then read: in memory, or in a scratch file. */
#ifndef PYR_BASE_TAPE_H
#define PYR_BASE_TAPE_H

#include "base/source.h"

/* A zeroed tape is closed. An open one must not be moved. */
typedef struct pyr_tape {
    pyr_source source; /* what has been appended */
    pyr_pool pool;
    uint8_t *memory;
    uint64_t capacity;
    const char *folder; /* NULL for a tape in memory */
    int file;
} pyr_tape;

/* Only the part of `capacity` that is written to costs memory. */
pyr_status pyr_tape_in_memory(pyr_tape *tape, uint64_t capacity, pyr_error *error);

/* The file has no name once it is open, so it goes with the process however that ends. */
pyr_status pyr_tape_in_folder(pyr_tape *tape, const char *folder, pyr_error *error);

pyr_status pyr_tape_append(pyr_tape *tape, const void *bytes, size_t size, pyr_error *error);

/* For a tape in a file: lengthens it with zeros, and writes over any part of it from any thread. */
pyr_status pyr_tape_extend(pyr_tape *tape, uint64_t size, pyr_error *error);
pyr_status pyr_tape_overwrite(const pyr_tape *tape, uint64_t offset, const void *bytes, size_t size,
                              pyr_error *error);

void pyr_tape_close(pyr_tape *tape);

#endif
