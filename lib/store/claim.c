#include "store/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/schema.h"
#include "store/sql.h"

/* The last holder may have removed the file between our opening it and locking it. */
static bool is_still_named(int file, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(file, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

pyr_status pyr_claim_take(pyr_claim *claim, pyr_store *store, pyr_digest owner, const char *name,
                          pyr_error *error) {
    *claim = (pyr_claim){.owner = owner};
    PYR_TRY(pyr_store_prepare_to_write(store, error));
    pyr_text text = {0};
    const char *path = NULL;
    pyr_text_printf(&text, "%s-lock-%.16s", pyr_store_file(store), claim->owner.text);
    PYR_TRY(pyr_text_keep(&path, &store->pool, &text, error));
    while (claim->path == NULL) {
        claim->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (claim->file < 0)
            return PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(errno));
        const int cause = flock(claim->file, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        if (cause == 0 && is_still_named(claim->file, path))
            claim->path = path;
        else
            (void)close(claim->file);
        if (cause == EWOULDBLOCK)
            return PYR_FAIL(error, PYR_BUSY, "another process is working on run %s in %s", name,
                            store->path);
        if (cause != 0)
            return PYR_FAIL(error, PYR_IO, "cannot lock %s: %s", path, strerror(cause));
    }
    return PYR_OK;
}

void pyr_claim_release(pyr_claim *claim) {
    if (claim->path == NULL)
        return;
    (void)unlink(claim->path);
    (void)close(claim->file);
    claim->path = NULL;
}
