#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool pyr_file_read(int file, void *buffer, uint64_t offset, size_t size) {
    for (size_t done = 0; done < size;) {
        errno = EIO;
        const ssize_t count =
            pread(file, (char *)buffer + done, size - done, (off_t)(offset + done));
        if (count > 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool pyr_file_write(int file, const void *bytes, uint64_t offset, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pwrite(file, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

void pyr_file_expect(int file, uint64_t offset, size_t size) {
#ifdef POSIX_FADV_WILLNEED
    (void)posix_fadvise(file, (off_t)offset, (off_t)size, POSIX_FADV_WILLNEED); /* only a hint */
#else
    (void)file;
    (void)offset;
    (void)size;
#endif
}

void pyr_file_send(int file, uint64_t offset, size_t size) {
#ifdef SYNC_FILE_RANGE_WRITE
    (void)sync_file_range(file, (off_t)offset, (off_t)size, SYNC_FILE_RANGE_WRITE);
#else
    (void)file;
    (void)offset;
    (void)size;
#endif
}
