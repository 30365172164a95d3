#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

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

/* ---- Spill buffers ---- */

static pyr_status scratch_fault(const char *action, const char *folder, pyr_error *error) {
    return PYR_FAIL(error, PYR_IO, "cannot %s a scratch file in %s: %s", action, folder,
                    strerror(errno));
}

pyr_status pyr_spill_damaged(const pyr_spill *spill, pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "a scratch file in %s fails its checksum", spill->folder);
}

pyr_status pyr_spill_read(void *buffer, const pyr_spill *spill, uint64_t offset, size_t size,
                          pyr_error *error) {
    if (!pyr_file_read(spill->file, buffer, offset, size))
        return scratch_fault("read", spill->folder, error);
    return PYR_OK;
}

static pyr_status read_file(void *context, void *buffer, uint64_t offset, size_t size,
                            pyr_error *error) {
    return pyr_spill_read(buffer, context, offset, size, error);
}

pyr_status pyr_spill_overwrite(const pyr_spill *spill, uint64_t offset, const void *bytes,
                               size_t size, pyr_error *error) {
    if (!pyr_file_write(spill->file, bytes, offset, size))
        return scratch_fault("write", spill->folder, error);
    return PYR_OK;
}

pyr_status pyr_spill_in_memory(pyr_spill *spill, uint64_t capacity, pyr_error *error) {
    *spill = (pyr_spill){.capacity = capacity};
    PYR_TAKE(spill->memory, &spill->pool, capacity, error);
    spill->source = pyr_source_on(spill->memory, 0);
    return PYR_OK;
}

pyr_status pyr_spill_in_folder(pyr_spill *spill, const char *folder, pyr_error *error) {
    *spill = (pyr_spill){.source = {.read = read_file, .context = spill}};
    PYR_SCOPED(pyr_text) path = {0};
    pyr_text_printf(&path, "%s/pyramid-scratch-XXXXXX", folder);
    PYR_TRY(pyr_text_check(&path, error));
    spill->file = mkstemp(path.bytes.items);
    spill->folder = spill->file < 0 ? NULL : folder;
    if (spill->file < 0 || unlink(path.bytes.items) != 0)
        return scratch_fault("make", folder, error);
    return PYR_OK;
}

pyr_status pyr_spill_append(pyr_spill *spill, const void *bytes, size_t size, pyr_error *error) {
    if (spill->folder != NULL)
        PYR_TRY(pyr_spill_overwrite(spill, spill->source.size, bytes, size, error));
    else if (size > spill->capacity - spill->source.size)
        return PYR_FAIL(error, PYR_INTERNAL, "a layer is larger than its proven bound");
    else
        memcpy(spill->memory + spill->source.size, bytes, size);
    spill->source.size += size;
    return PYR_OK;
}

pyr_status pyr_spill_extend(pyr_spill *spill, uint64_t size, pyr_error *error) {
    spill->source.size += size;
    if (ftruncate(spill->file, (off_t)spill->source.size) != 0)
        return scratch_fault("write", spill->folder, error);
    return PYR_OK;
}

void pyr_spill_close(pyr_spill *spill) {
    if (spill->folder != NULL)
        (void)close(spill->file);
    pyr_pool_clear(&spill->pool);
    *spill = (pyr_spill){0};
}
