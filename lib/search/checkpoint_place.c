/* Where a checkpoint file lies. */
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "search/checkpoint_file.h"

static pyr_status keep_folder_of(const char **folder, pyr_pool *pool, const char *path,
                                 pyr_error *error) {
    const char *copy = NULL;
    PYR_TRY(pyr_pool_copy(&copy, pool, path, error));
    return pyr_pool_copy(folder, pool, dirname((char *)copy), error);
}

/* Only a link that could be of our making is followed, since what it leads to will be replaced and
 * removed. Its file may be yet to come, but its folder has to be there. */
static pyr_status follow_link(pyr_checkpoint_file *file, const char *mark, pyr_error *error) {
    char target[PATH_MAX] = {0};
    const char *folder = NULL;
    if (readlink(file->name, target, sizeof target - 1) < 0 || target[0] != '/' ||
        strstr(strrchr(target, '/'), mark) == NULL)
        return PYR_OK;
    PYR_TRY(keep_folder_of(&folder, &file->pool, target, error));
    return access(folder, F_OK) == 0 ? pyr_pool_copy(&file->path, &file->pool, target, error)
                                     : PYR_OK;
}

/* Databases of one name may share a scratch folder, so the file is named after the whole path. */
static pyr_status place_in_scratch(pyr_checkpoint_file *file, const char *scratch,
                                   pyr_error *error) {
    char folder[PATH_MAX];
    const char *own_folder = NULL;
    pyr_text path = {0};
    PYR_TRY(keep_folder_of(&own_folder, &file->pool, file->name, error));
    if (realpath(scratch, folder) == NULL || strcmp(folder, own_folder) == 0)
        return PYR_OK;
    pyr_text_printf(&path, "%s%s-%08" PRIx32, folder, strrchr(file->name, '/'),
                    (uint32_t)XXH3_64bits(own_folder, strlen(own_folder)));
    return pyr_text_keep(&file->path, &file->pool, &path, error);
}

pyr_status pyr_checkpoint_file_find(pyr_checkpoint_file *file, const char *database,
                                    const char *run, const char *scratch, pyr_error *error) {
    pyr_text text = {0};
    struct stat found;
    *file = (pyr_checkpoint_file){0};
    PYR_TRY(pyr_pool_copy(&file->run, &file->pool, run, error));
    pyr_text_printf(&text, "%s-checkpoint-%.16s", database, run);
    PYR_TRY(pyr_text_keep(&file->name, &file->pool, &text, error));
    PYR_TRY(follow_link(file, file->name + strlen(database), error));
    if (file->path == NULL && scratch != NULL && access(file->name, F_OK) != 0)
        PYR_TRY(place_in_scratch(file, scratch, error));
    if (file->path == NULL)
        file->path = file->name;
    pyr_text_printf(&text, "%s.new", file->path);
    PYR_TRY(pyr_text_keep(&file->draft, &file->pool, &text, error));
    file->exists = lstat(file->name, &found) == 0 || lstat(file->draft, &found) == 0;
    return keep_folder_of(&file->folder, &file->pool, file->path, error);
}

/* A link that already leads to a file is left alone, so that there is no moment without one. */
bool pyr_checkpoint_file_link(const pyr_checkpoint_file *file) {
    if (file->path == file->name || access(file->name, F_OK) == 0)
        return true;
    (void)unlink(file->name);
    return symlink(file->path, file->name) == 0;
}

/* The name goes last, since it is how the others are found. */
pyr_status pyr_checkpoint_file_remove(const pyr_checkpoint_file *file, pyr_error *error) {
    const char *paths[] = {file->draft, file->path, file->name};
    for (size_t i = 0; file->exists && i < PYR_COUNT(paths); i++)
        if (unlink(paths[i]) != 0 && errno != ENOENT)
            return PYR_FAIL(error, PYR_IO, "cannot remove %s: %s", paths[i], strerror(errno));
    return PYR_OK;
}
