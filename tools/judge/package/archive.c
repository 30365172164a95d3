/* The zip's comment is a checksum of the names and contents of its files. */
#include "judge/package/package.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <xxhash.h>
#include <zip.h>

#include "base/input.h"

enum {
    NEW_YEAR_1980 = 1 << 5 | 1 /* the first date that a zip can hold */
};

typedef struct comment {
    char text[48];
} comment;

static uint64_t add_to_checksum(uint64_t sum, const char *name, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits_withSeed(name, strlen(name), sum));
}

static comment comment_for(uint64_t sum) {
    comment made;
    (void)snprintf(made.text, sizeof made.text, "made by pyramid-judge %016" PRIx64, sum);
    return made;
}

/* ---- Checking an old zip ---- */

static bool add_old_file(uint64_t *sum, zip_t *old, zip_uint64_t index, char *buffer) {
    const char *name = zip_get_name(old, index, 0);
    zip_file_t *file = zip_fopen_index(old, index, 0);
    if (file == NULL)
        return false;
    const zip_int64_t size = zip_fread(file, buffer, CLI_LARGEST_FILE);
    (void)zip_fclose(file);
    if (name == NULL || size < 0)
        return false;
    *sum = add_to_checksum(*sum, name, buffer, (size_t)size);
    return true;
}

static bool is_unedited(zip_t *old, char *buffer) {
    const char *said = zip_get_archive_comment(old, NULL, 0);
    uint64_t sum = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(old, 0); i++)
        if (!add_old_file(&sum, old, (zip_uint64_t)i, buffer))
            return false;
    return said != NULL && strcmp(said, comment_for(sum).text) == 0;
}

pyr_status open_archive(archive *zip, const char *folder, pyr_error *error) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s", folder);
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/'; end--)
        path[end - 1] = '\0';
    if (pyr_last_name(path)[strspn(pyr_last_name(path), ".")] == '\0' &&
        realpath(folder, path) == NULL)
        return cli_file_fault(folder, error);
    (void)snprintf(zip->path.text, sizeof zip->path.text, "%s.zip", path);
    (void)snprintf(zip->root.text, sizeof zip->root.text, "%s", pyr_last_name(path));
    if (!cli_exists(zip->path.text))
        return PYR_OK;
    PYR_SCOPED(pyr_pool) pool = {0};
    char *buffer = NULL;
    PYR_TAKE(buffer, &pool, CLI_LARGEST_FILE, error);
    zip_t *old = zip_open(zip->path.text, ZIP_RDONLY, NULL);
    const bool ours = old != NULL && is_unedited(old, buffer);
    if (old != NULL)
        zip_discard(old);
    if (!ours)
        return cli_refuse_out(zip->path.text, "was not made by this tool, or has been edited",
                              error);
    return PYR_OK;
}

/* ---- Writing the new one ---- */

static bool add_file(zip_t *made, const char *name, const cli_file *file) {
    const zip_uint32_t mode = S_IFREG | (file->executable ? 0755 : 0644);
    zip_source_t *source = zip_source_buffer(made, file->bytes, file->size, 0);
    const zip_int64_t added = source != NULL ? zip_file_add(made, name, source, 0) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    const zip_uint64_t index = (zip_uint64_t)added;
    return zip_set_file_compression(made, index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(made, index, 0, NEW_YEAR_1980, 0) == 0 &&
           zip_file_set_external_attributes(made, index, 0, ZIP_OPSYS_UNIX, mode << 16) == 0;
}

static bool add_files(zip_t *made, const archive *zip, const cli_folder *folder, bool at_root) {
    uint64_t sum = 0;
    for (size_t i = 0; i < folder->files.count; i++) {
        const cli_file *file = cli_folder_file(folder, i);
        const cli_path within = cli_join(zip->root.text, file->name);
        const char *name = at_root ? file->name : within.text;
        if (!add_file(made, name, file))
            return false;
        sum = add_to_checksum(sum, name, file->bytes, file->size);
    }
    const comment own = comment_for(sum);
    return zip_set_archive_comment(made, own.text, (zip_uint16_t)strlen(own.text)) == 0;
}

/* libzip writes a temporary file, and renames it into place. */
pyr_status write_archive(const archive *zip, const cli_folder *folder, bool at_root,
                         pyr_error *error) {
    zip_t *made = zip_open(zip->path.text, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    if (made == NULL)
        return cli_file_fault(zip->path.text, error);
    if (add_files(made, zip, folder, at_root) && zip_close(made) == 0)
        return PYR_OK;
    pyr_error_set(error, "%s: %s", zip->path.text, zip_strerror(made));
    zip_discard(made);
    return PYR_IO;
}
