#include "db/merge.h"

#include <sys/stat.h>

#include "common/output.h"
#include "store/merge.h"

static bool same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static pyr_status check_pair(const char *earlier, const char *later, pyr_error *error) {
    pyr_store *stores[2] = {NULL, NULL};
    if (same_file(earlier, later))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "%s cannot be merged with itself; --db names the file to merge into",
                        later);
    pyr_status status = pyr_store_open(&stores[0], earlier, PYR_READ, error);
    if (status == PYR_OK)
        status = pyr_store_require(&stores[1], later, PYR_READ, error);
    if (status == PYR_OK)
        status = pyr_merge_check(stores[0], stores[1], error);
    pyr_store_close(stores[0]);
    pyr_store_close(stores[1]);
    return status;
}

static pyr_status merge_one(pyr_store *into, const char *path, bool quiet, pyr_error *error) {
    pyr_store *from = NULL;
    pyr_merged merged;
    PYR_TRY(pyr_store_require(&from, path, PYR_READ, error));
    const pyr_status status = pyr_merge(&merged, into, from, error);
    pyr_store_close(from);
    cli_note(quiet || status != PYR_OK, "%s: %zu runs added, %zu deepened, %zu known already", path,
             merged.added, merged.deepened, merged.known);
    return status;
}

pyr_status merge_files(char **paths, size_t count, const cli_arguments *arguments,
                       pyr_error *error) {
    pyr_store *into = NULL;
    if (count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the files, as in: pyramid-db merge --db all.db a.db b.db");
    for (size_t later = 0; later < count; later++)
        for (size_t earlier = 0; earlier <= later; earlier++)
            PYR_TRY(check_pair(earlier == 0 ? arguments->database : paths[earlier - 1],
                               paths[later], error));
    pyr_status status = pyr_store_open(&into, arguments->database, PYR_CREATE, error);
    for (size_t i = 0; i < count && status == PYR_OK; i++)
        status = merge_one(into, paths[i], arguments->quiet, error);
    pyr_store_close(into);
    return status;
}
