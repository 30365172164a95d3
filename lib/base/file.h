/* Reading and writing all of a range of an open file, from any thread. */
#ifndef PYR_BASE_FILE_H
#define PYR_BASE_FILE_H

#include "pyramid.h"

/* False on failure, with errno set. A file that ends too soon is EIO. */
bool pyr_file_read(int file, void *buffer, uint64_t offset, size_t size);
bool pyr_file_write(int file, const void *bytes, uint64_t offset, size_t size);

/* Tells the system that these bytes will soon be read. */
void pyr_file_expect(int file, uint64_t offset, size_t size);

/* Has the system start to write these bytes to the disk, and does not wait for it. */
void pyr_file_send(int file, uint64_t offset, size_t size);

#endif
