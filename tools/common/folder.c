/* The new folder is made beside the old one, with links to whatever else the old one holds, and the
 * two are swapped in one step.
 *
 * A mount point or the working folder cannot be swapped, nor can any on some file systems. There
 * the files are all written first and then renamed into place, which takes an instant. Meanwhile
 * the manifest lists both the old and the new, so that a second try never finds an "edit". */
#include "common/folder.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/input.h"
#include "common/files.h"

static const char MANIFEST[] = "made-by-pyramid.txt";
static const char DRAFT[] = ".pyramid-draft";

static void hash_bytes(char *hash, const char *bytes, size_t size) {
    const XXH128_hash_t value = XXH3_128bits(bytes, size);
    (void)snprintf(hash, CLI_HASH_DIGITS + 1, "%016" PRIx64 "%016" PRIx64, value.high64,
                   value.low64);
}

static bool lists(const pyr_list *entries, const char *name, const char *hash) {
    for (size_t i = 0; i < entries->count; i++) {
        const cli_file *file = pyr_list_at(entries, i);
        if (strcmp(file->name, name) == 0 && (hash == NULL || strcmp(file->hash, hash) == 0))
            return true;
    }
    return false;
}

pyr_status cli_require_out(const char *path, pyr_error *error) {
    if (path == NULL || *path == '\0' || strlen(path) >= PATH_MAX)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give the folder to write, as --out DIR");
    return PYR_OK;
}

pyr_status cli_refuse_out(const char *path, const char *cause, pyr_error *error) {
    return PYR_FAIL(error, PYR_BAD_INPUT, "%s %s, so nothing was written; choose another --out",
                    path, cause);
}

/* ---- Checking the old folder ---- */

static pyr_status require_empty(const char *path, pyr_error *error) {
    DIR *listing = opendir(path);
    if (listing == NULL && errno == ENOTDIR)
        return cli_refuse_out(path, "is not a folder", error);
    if (listing == NULL)
        return errno == ENOENT ? PYR_OK : cli_file_fault(path, error);
    bool empty = true;
    for (const struct dirent *item = NULL; empty && (item = readdir(listing)) != NULL;)
        empty = strcmp(item->d_name, ".") == 0 || strcmp(item->d_name, "..") == 0 ||
                strcmp(item->d_name, DRAFT) == 0;
    (void)closedir(listing);
    return empty ? PYR_OK : cli_refuse_out(path, "holds files that this tool did not make", error);
}

/* A file is unedited if any line of the manifest has its checksum. */
static pyr_status require_unedited(cli_folder *folder, const char *name, pyr_error *error) {
    const cli_path path = cli_join(folder->path, name);
    char hash[CLI_HASH_DIGITS + 1];
    if (!cli_exists(path.text))
        return PYR_OK;
    const pyr_status status =
        pyr_input_read_bytes(&folder->text, path.text, CLI_LARGEST_FILE, error);
    hash_bytes(hash, pyr_text_string(&folder->text), folder->text.bytes.count);
    pyr_text_reset(&folder->text);
    if (status == PYR_NO_MEMORY || status == PYR_CANCELLED)
        return status;
    if (status != PYR_OK || !lists(&folder->old, name, hash))
        return cli_refuse_out(path.text, "has been edited", error);
    return PYR_OK;
}

/* A manifest may only name files inside its folder. */
static pyr_status read_manifest(cli_folder *folder, const char *path, pyr_error *error) {
    const char *kept = NULL;
    PYR_TRY(pyr_input_read(&folder->text, path, CLI_LARGEST_FILE, error));
    PYR_TRY(pyr_text_keep(&kept, &folder->pool, &folder->text, error));
    char *rest = NULL;
    for (char *line = strtok_r((char *)kept, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        const size_t digits = strspn(line, "0123456789abcdef");
        if (digits != CLI_HASH_DIGITS || line[digits] != ' ' || strstr(line, "..") != NULL)
            return cli_refuse_out(path, "has been edited", error);
        cli_file file = {.name = line + digits + 1};
        memcpy(file.hash, line, digits);
        PYR_TRY(pyr_list_append(&folder->old, &file, 1, error));
    }
    for (size_t i = 0; i < folder->old.count; i++)
        PYR_TRY(require_unedited(folder, ((const cli_file *)pyr_list_at(&folder->old, i))->name,
                                 error));
    return PYR_OK;
}

pyr_status cli_folder_open(cli_folder *folder, const char *path, pyr_error *error) {
    *folder = (cli_folder){
        .path = path, .files = pyr_list_of(sizeof(cli_file)), .old = pyr_list_of(sizeof(cli_file))};
    PYR_TRY(cli_require_out(path, error));
    const cli_path manifest = cli_join(path, MANIFEST);
    return cli_exists(manifest.text) ? read_manifest(folder, manifest.text, error)
                                     : require_empty(path, error);
}

pyr_status cli_folder_add(cli_folder *folder, pyr_error *error, const char *format, ...) {
    cli_file file = {.size = folder->text.bytes.count};
    PYR_TRY(pyr_text_check(&folder->text, error));
    PYR_TAKE(file.bytes, &folder->pool, file.size + 1, error);
    memcpy(file.bytes, pyr_text_string(&folder->text), file.size);
    pyr_text_reset(&folder->text);
    hash_bytes(file.hash, file.bytes, file.size);
    va_list arguments;
    va_start(arguments, format);
    pyr_text_vprintf(&folder->text, format, arguments);
    va_end(arguments);
    PYR_TRY(pyr_text_keep(&file.name, &folder->pool, &folder->text, error));
    return pyr_list_append(&folder->files, &file, 1, error);
}

/* ---- Writing the new one ---- */

bool cli_folder_has(const cli_folder *folder, const char *name) {
    return lists(&folder->files, name, NULL);
}

static void list_in_manifest(pyr_text *text, const pyr_list *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        const cli_file *file = pyr_list_at(entries, i);
        pyr_text_printf(text, "%s %s\n", file->hash, file->name);
    }
}

static pyr_status write_manifest(cli_folder *folder, const char *draft, bool with_old,
                                 pyr_error *error) {
    pyr_text_reset(&folder->text);
    list_in_manifest(&folder->text, &folder->files);
    if (with_old)
        list_in_manifest(&folder->text, &folder->old);
    return cli_write_text(cli_join(draft, MANIFEST).text, &folder->text, error);
}

/* Whoever may read the file may run it. */
static pyr_status make_executable(const char *path, pyr_error *error) {
    struct stat file;
    if (stat(path, &file) != 0 ||
        chmod(path, (file.st_mode & 0777) | (file.st_mode & 0444) >> 2) != 0)
        return cli_file_fault(path, error);
    return PYR_OK;
}

pyr_status cli_folder_copy(const cli_folder *folder, const char *root, pyr_error *error) {
    for (size_t i = 0; i < folder->files.count; i++) {
        const cli_file *file = cli_folder_file(folder, i);
        const cli_path path = cli_join(root, file->name);
        PYR_TRY(cli_write_file(path.text, file->bytes, file->size, error));
        if (file->executable)
            PYR_TRY(make_executable(path.text, error));
    }
    return PYR_OK;
}

/* Takes the file's folders with it, as far as that leaves them empty. */
static pyr_status remove_file(const char *root, const char *name, pyr_error *error) {
    cli_path path = cli_join(root, name);
    if (unlink(path.text) != 0 && errno != ENOENT)
        return cli_file_fault(path.text, error);
    for (char *slash = NULL; (slash = strrchr(path.text, '/')) > path.text + strlen(root);) {
        *slash = '\0';
        (void)rmdir(path.text);
    }
    return PYR_OK;
}

/* Those that are also in `spared` stay. */
static pyr_status remove_old_files(const cli_folder *folder, const char *root,
                                   const pyr_list *spared, pyr_error *error) {
    for (size_t i = 0; i < folder->old.count; i++) {
        const cli_file *file = pyr_list_at(&folder->old, i);
        if (!lists(spared, file->name, NULL))
            PYR_TRY(remove_file(root, file->name, error));
    }
    return PYR_OK;
}

static bool holds_working_folder(const char *real) {
    char working[PATH_MAX];
    const size_t length = strlen(real);
    return getcwd(working, sizeof working) == NULL ||
           (strncmp(working, real, length) == 0 &&
            (working[length] == '\0' || working[length] == '/'));
}

/* `real` is the folder's path without links. *swapped stays false if that cannot be done here. */
static pyr_status swap_in(bool *swapped, cli_folder *folder, const char *real, const char *draft,
                          pyr_error *error) {
    const bool is_new = !cli_exists(real);
    if (mkdir(draft, 0777) != 0 || (!is_new && !cli_link_tree(real, draft)))
        return PYR_OK;
    cli_remove_tree(cli_join(draft, DRAFT).text);
    PYR_TRY(remove_old_files(folder, draft, &(pyr_list){0}, error));
    PYR_TRY(remove_file(draft, MANIFEST, error));
    PYR_TRY(cli_folder_copy(folder, draft, error));
    PYR_TRY(write_manifest(folder, draft, false, error));
    *swapped = is_new ? rename(draft, real) == 0 : cli_swap(draft, real);
    return PYR_OK;
}

static pyr_status try_swapping(bool *swapped, cli_folder *folder, pyr_error *error) {
    char real[PATH_MAX];
    if (realpath(folder->path, real) == NULL) {
        (void)snprintf(real, sizeof real, "%s", folder->path);
        for (size_t end = strlen(real); end > 1 && real[end - 1] == '/'; end--)
            real[end - 1] = '\0';
        PYR_TRY(cli_make_parents(real, error));
    } else if (holds_working_folder(real)) {
        return PYR_OK;
    }
    cli_path draft;
    (void)snprintf(draft.text, sizeof draft.text, "%s%s", real, DRAFT);
    cli_remove_tree(draft.text); /* of a try that was killed */
    const pyr_status status = swap_in(swapped, folder, real, draft.text, error);
    cli_remove_tree(draft.text);
    return status;
}

static pyr_status move_in(const cli_folder *folder, const char *draft, const char *name,
                          pyr_error *error) {
    const cli_path path = cli_join(folder->path, name);
    PYR_TRY(cli_make_parents(path.text, error));
    return rename(cli_join(draft, name).text, path.text) == 0 ? PYR_OK
                                                              : cli_file_fault(path.text, error);
}

static pyr_status rename_in(cli_folder *folder, const char *draft, pyr_error *error) {
    PYR_TRY(cli_make_parents(draft, error));
    if (mkdir(draft, 0777) != 0)
        return cli_file_fault(folder->path, error);
    PYR_TRY(cli_folder_copy(folder, draft, error));
    PYR_TRY(write_manifest(folder, draft, true, error));
    PYR_TRY(move_in(folder, draft, MANIFEST, error));
    PYR_TRY(write_manifest(folder, draft, false, error));
    for (size_t i = 0; i < folder->files.count; i++)
        PYR_TRY(move_in(folder, draft, cli_folder_file(folder, i)->name, error));
    PYR_TRY(remove_old_files(folder, folder->path, &folder->files, error));
    return move_in(folder, draft, MANIFEST, error);
}

pyr_status cli_folder_write(cli_folder *folder, pyr_error *error) {
    for (size_t i = 0; i < folder->files.count; i++) {
        const cli_file *file = cli_folder_file(folder, i);
        const cli_path path = cli_join(folder->path, file->name);
        if (cli_exists(path.text) && !lists(&folder->old, file->name, NULL))
            return cli_refuse_out(path.text, "was not made by this tool", error);
    }
    if (cli_exists(folder->path) && access(folder->path, W_OK) != 0)
        return cli_file_fault(folder->path, error);
    bool swapped = false;
    PYR_TRY(try_swapping(&swapped, folder, error));
    if (swapped)
        return PYR_OK;
    const cli_path draft = cli_join(folder->path, DRAFT);
    cli_remove_tree(draft.text);
    const pyr_status status = rename_in(folder, draft.text, error);
    cli_remove_tree(draft.text);
    return status;
}

void cli_folder_clear(cli_folder *folder) {
    pyr_list_clear(&folder->files);
    pyr_list_clear(&folder->old);
    pyr_text_clear(&folder->text);
    pyr_pool_clear(&folder->pool);
}
