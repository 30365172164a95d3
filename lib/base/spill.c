#include "base/spill.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

static pyr_status scratch_fault(const char *action, const char *folder, pyr_error *error) {
    return PYR_FAIL(error, PYR_IO, "cannot %s a scratch file in %s: %s", action, folder,
                    strerror(errno));
}

static pyr_status read_file(void *context, void *buffer, uint64_t offset, size_t size,
                            pyr_error *error) {
    const pyr_spill *spill = context;
    for (size_t done = 0; done < size;) {
        errno = EIO; /* stands if the file has been cut short */
        const ssize_t count =
            pread(spill->file, (char *)buffer + done, size - done, (off_t)(offset + done));
        if (count <= 0 && errno != EINTR)
            return scratch_fault("read", spill->folder, error);
        done += (size_t)PYR_MAX(count, 0);
    }
    return PYR_OK;
}

pyr_status pyr_spill_overwrite(const pyr_spill *spill, uint64_t offset, const void *bytes,
                               size_t size, pyr_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pwrite(spill->file, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count < 0 && errno != EINTR)
            return scratch_fault("write", spill->folder, error);
        done += (size_t)PYR_MAX(count, 0);
    }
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
    pyr_text path = {0};
    pyr_text_printf(&path, "%s/pyramid-scratch-XXXXXX", folder);
    pyr_status status = pyr_text_check(&path, error);
    if (status == PYR_OK) {
        spill->file = mkstemp(path.bytes.items);
        spill->folder = spill->file < 0 ? NULL : folder;
        if (spill->file < 0 || unlink(path.bytes.items) != 0)
            status = scratch_fault("make", folder, error);
    }
    pyr_text_clear(&path);
    return status;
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
