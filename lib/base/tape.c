#include "base/tape.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

static pyr_status scratch_fault(const char *action, const char *folder, pyr_error *error) {
    const pyr_status status = errno == ENOSPC ? PYR_LIMIT : PYR_IO;
    return PYR_FAIL(error, status, "cannot %s a scratch file in %s: %s", action, folder,
                    strerror(errno));
}

static pyr_status read_file(void *context, void *buffer, uint64_t offset, size_t size,
                            pyr_error *error) {
    const pyr_tape *tape = context;
    for (size_t done = 0; done < size;) {
        errno = EIO; /* stands if the file has been cut short */
        const ssize_t count =
            pread(tape->file, (char *)buffer + done, size - done, (off_t)(offset + done));
        if (count <= 0 && errno != EINTR)
            return scratch_fault("read", tape->folder, error);
        done += (size_t)PYR_MAX(count, 0);
    }
    return PYR_OK;
}

pyr_status pyr_tape_overwrite(const pyr_tape *tape, uint64_t offset, const void *bytes, size_t size,
                              pyr_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pwrite(tape->file, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count < 0 && errno != EINTR)
            return scratch_fault("write", tape->folder, error);
        done += (size_t)PYR_MAX(count, 0);
    }
    return PYR_OK;
}

pyr_status pyr_tape_in_memory(pyr_tape *tape, uint64_t capacity, pyr_error *error) {
    *tape = (pyr_tape){.capacity = capacity};
    PYR_TAKE(tape->memory, &tape->pool, capacity, error);
    tape->source = pyr_source_on(tape->memory, 0);
    return PYR_OK;
}

pyr_status pyr_tape_in_folder(pyr_tape *tape, const char *folder, pyr_error *error) {
    *tape = (pyr_tape){.source = {.read = read_file, .context = tape}};
    pyr_text path = {0};
    pyr_text_printf(&path, "%s/pyramid-scratch-XXXXXX", folder);
    pyr_status status = pyr_text_check(&path, error);
    if (status == PYR_OK) {
        tape->file = mkstemp(path.bytes.items);
        tape->folder = tape->file < 0 ? NULL : folder;
        if (tape->file < 0 || unlink(path.bytes.items) != 0)
            status = scratch_fault("make", folder, error);
    }
    pyr_text_clear(&path);
    return status;
}

pyr_status pyr_tape_append(pyr_tape *tape, const void *bytes, size_t size, pyr_error *error) {
    if (tape->folder != NULL)
        PYR_TRY(pyr_tape_overwrite(tape, tape->source.size, bytes, size, error));
    else if (size > tape->capacity - tape->source.size)
        return PYR_FAIL(error, PYR_DAMAGED, "a layer is larger than its proven bound");
    else
        memcpy(tape->memory + tape->source.size, bytes, size);
    tape->source.size += size;
    return PYR_OK;
}

pyr_status pyr_tape_extend(pyr_tape *tape, uint64_t size, pyr_error *error) {
    tape->source.size += size;
    return ftruncate(tape->file, (off_t)tape->source.size) == 0
               ? PYR_OK
               : scratch_fault("write", tape->folder, error);
}

void pyr_tape_close(pyr_tape *tape) {
    if (tape->folder != NULL)
        (void)close(tape->file);
    pyr_pool_clear(&tape->pool);
    *tape = (pyr_tape){0};
}
