/* Reading and writing all of a range of an open file, from any thread. */
#ifndef PYR_BASE_FILE_H
#define PYR_BASE_FILE_H

#include "base/source.h"

/* False on failure, with errno set. A file that ends too soon is EIO. */
bool pyr_file_read(int file, void *buffer, uint64_t offset, size_t size);
bool pyr_file_write(int file, const void *bytes, uint64_t offset, size_t size);

/* Tells the system that these bytes will soon be read. */
void pyr_file_expect(int file, uint64_t offset, size_t size);

/* Has these bytes start for the disk now, so that a later write need not wait for them. */
void pyr_file_send(int file, uint64_t offset, size_t size);

/* ---- Spill buffers ----
 *
 * A spill buffer: bytes that are written and then read, in memory or in a scratch file. */

/* A zeroed spill buffer is closed. An open one must not be moved. */
typedef struct pyr_spill {
    pyr_source source; /* what has been appended */
    pyr_pool pool;
    uint8_t *memory;
    uint64_t capacity;
    const char *folder; /* NULL for a spill buffer in memory */
    int file;
} pyr_spill;

/* Only the part of `capacity` that is written to costs memory. */
pyr_status pyr_spill_in_memory(pyr_spill *spill, uint64_t capacity, pyr_error *error);

/* The file has no name once it is open, so it goes with the process however that ends. */
pyr_status pyr_spill_in_folder(pyr_spill *spill, const char *folder, pyr_error *error);

pyr_status pyr_spill_append(pyr_spill *spill, const void *bytes, size_t size, pyr_error *error);

/* For a spill buffer in a file: lengthens it with zeros, and reads or writes over any part of it
 * from any thread. */
pyr_status pyr_spill_extend(pyr_spill *spill, uint64_t size, pyr_error *error);
pyr_status pyr_spill_read(void *buffer, const pyr_spill *spill, uint64_t offset, size_t size,
                          pyr_error *error);
pyr_status pyr_spill_overwrite(const pyr_spill *spill, uint64_t offset, const void *bytes,
                               size_t size, pyr_error *error);

/* Describes bytes that were read and fail their checksum, and returns PYR_DAMAGED. */
pyr_status pyr_spill_damaged(const pyr_spill *spill, pyr_error *error);

void pyr_spill_close(pyr_spill *spill);

#endif
