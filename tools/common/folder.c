#include "common/folder.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/input.h"

static const char MANIFEST[] = "made-by-pyramid.txt";

enum {
    HASH_DIGITS = 16,
    LARGEST_FILE = 16 << 20
};

typedef struct entry {
    const char *name;
    const char *text; /* NULL for an old file */
    uint64_t hash;
} entry;

typedef struct full_path {
    char text[2 * PATH_MAX];
} full_path;

static full_path path_of(const cli_folder *folder, const char *name) {
    full_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", folder->path, name);
    return path;
}

static pyr_status system_fault(const char *path, pyr_error *error) {
    return PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(errno));
}

static bool exists(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0;
}

static uint64_t hash_of(const char *text) {
    return XXH3_64bits(text, strlen(text));
}

static pyr_status refuse(const char *path, const char *cause, pyr_error *error) {
    return PYR_FAIL(error, PYR_BAD_INPUT, "%s %s, so nothing was written; choose another --out",
                    path, cause);
}

static pyr_status require_empty(const char *path, pyr_error *error) {
    DIR *listing = opendir(path);
    if (listing == NULL && errno == ENOTDIR)
        return refuse(path, "is not a folder", error);
    if (listing == NULL)
        return errno == ENOENT ? PYR_OK : system_fault(path, error);
    bool empty = true;
    for (const struct dirent *item = NULL; empty && (item = readdir(listing)) != NULL;)
        empty = strcmp(item->d_name, ".") == 0 || strcmp(item->d_name, "..") == 0;
    (void)closedir(listing);
    return empty ? PYR_OK : refuse(path, "holds files that this tool did not make", error);
}

static pyr_status require_unedited(cli_folder *folder, const entry *file, pyr_error *error) {
    const full_path path = path_of(folder, file->name);
    if (!exists(path.text))
        return PYR_OK;
    const bool same = pyr_input_read(&folder->text, path.text, LARGEST_FILE, error) == PYR_OK &&
                      hash_of(pyr_text_string(&folder->text)) == file->hash;
    pyr_text_reset(&folder->text);
    return same ? PYR_OK : refuse(path.text, "has been edited", error);
}

/* A manifest may only name files inside its folder. */
static pyr_status read_manifest(cli_folder *folder, const char *path, pyr_error *error) {
    const char *kept = NULL;
    PYR_TRY(pyr_input_read(&folder->text, path, LARGEST_FILE, error));
    PYR_TRY(pyr_text_keep(&kept, &folder->pool, &folder->text, error));
    char *rest = NULL;
    for (char *line = strtok_r((char *)kept, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        char *end = NULL;
        const uint64_t hash = strtoull(line, &end, 16);
        if (end != line + HASH_DIGITS || *end != ' ' || strstr(end, "..") != NULL)
            return refuse(path, "has been edited", error);
        const entry file = {.name = end + 1, .text = NULL, .hash = hash};
        PYR_TRY(require_unedited(folder, &file, error));
        PYR_TRY(pyr_list_append(&folder->old, &file, 1, error));
    }
    return PYR_OK;
}

pyr_status cli_folder_open(cli_folder *folder, const char *path, pyr_error *error) {
    *folder = (cli_folder){
        .path = path, .files = pyr_list_of(sizeof(entry)), .old = pyr_list_of(sizeof(entry))};
    if (path == NULL || *path == '\0' || strlen(path) >= PATH_MAX)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give the folder to write, as --out DIR");
    const full_path manifest = path_of(folder, MANIFEST);
    return exists(manifest.text) ? read_manifest(folder, manifest.text, error)
                                 : require_empty(path, error);
}

/* Files are read back as decoded text, in which a tab is a blank. */
static pyr_status hash_as_read(uint64_t *hash, const char *text, pyr_error *error) {
    pyr_text decoded = {0};
    const pyr_status status = pyr_input_decode(&decoded, text, strlen(text), error);
    *hash = hash_of(pyr_text_string(&decoded));
    pyr_text_clear(&decoded);
    return status;
}

pyr_status cli_folder_add(cli_folder *folder, pyr_error *error, const char *format, ...) {
    entry file;
    PYR_TRY(pyr_text_keep(&file.text, &folder->pool, &folder->text, error));
    PYR_TRY(hash_as_read(&file.hash, file.text, error));
    va_list arguments;
    va_start(arguments, format);
    pyr_text_vprintf(&folder->text, format, arguments);
    va_end(arguments);
    PYR_TRY(pyr_text_keep(&file.name, &folder->pool, &folder->text, error));
    return pyr_list_append(&folder->files, &file, 1, error);
}

pyr_status cli_write_file(const char *path, const char *text, pyr_error *error) {
    full_path above;
    (void)snprintf(above.text, sizeof above.text, "%s", path);
    for (char *slash = above.text; *slash != '\0' && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        if (mkdir(above.text, 0777) != 0 && !exists(above.text))
            return system_fault(above.text, error);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    const bool written = file != NULL && fputs(text, file) >= 0;
    return file != NULL && fclose(file) == 0 && written ? PYR_OK : system_fault(path, error);
}

/* Takes the file's folders with it, as far as that leaves them empty. */
static pyr_status remove_old(const cli_folder *folder, const entry *file, pyr_error *error) {
    full_path path = path_of(folder, file->name);
    if (unlink(path.text) != 0 && errno != ENOENT)
        return system_fault(path.text, error);
    for (char *slash = NULL;
         (slash = strrchr(path.text, '/')) > path.text + strlen(folder->path);) {
        *slash = '\0';
        (void)rmdir(path.text);
    }
    return PYR_OK;
}

static bool was_made(const cli_folder *folder, const char *name) {
    for (size_t i = 0; i < folder->old.count; i++)
        if (strcmp(((const entry *)pyr_list_at(&folder->old, i))->name, name) == 0)
            return true;
    return false;
}

/* The manifest goes first, so that a folder left half written can be written again. */
pyr_status cli_folder_write(cli_folder *folder, pyr_error *error) {
    const entry *files = folder->files.items;
    for (size_t i = 0; i < folder->files.count; i++) {
        const full_path path = path_of(folder, files[i].name);
        if (exists(path.text) && !was_made(folder, files[i].name))
            return refuse(path.text, "was not made by this tool", error);
        pyr_text_printf(&folder->text, "%016" PRIx64 " %s\n", files[i].hash, files[i].name);
    }
    PYR_TRY(pyr_text_check(&folder->text, error));
    for (size_t i = 0; i < folder->old.count; i++)
        PYR_TRY(remove_old(folder, pyr_list_at(&folder->old, i), error));
    PYR_TRY(cli_write_file(path_of(folder, MANIFEST).text, pyr_text_string(&folder->text), error));
    for (size_t i = 0; i < folder->files.count; i++) {
        const full_path path = path_of(folder, files[i].name);
        const pyr_status status = cli_write_file(path.text, files[i].text, error);
        if (status != PYR_OK) {
            (void)unlink(path.text); /* or it would pass for an edited file */
            return status;
        }
    }
    return PYR_OK;
}

void cli_folder_clear(cli_folder *folder) {
    pyr_list_clear(&folder->files);
    pyr_list_clear(&folder->old);
    pyr_text_clear(&folder->text);
    pyr_pool_clear(&folder->pool);
}
