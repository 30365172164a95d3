#include "common/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 16
};

cli_path cli_join(const char *folder, const char *name) {
    cli_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) < 0)
        path.text[0] = '\0';
    return path;
}

pyr_status cli_file_fault(const char *path, pyr_error *error) {
    return PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(errno));
}

bool cli_exists(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0;
}

pyr_status cli_make_parents(const char *path, pyr_error *error) {
    cli_path above;
    (void)snprintf(above.text, sizeof above.text, "%s", path);
    for (char *slash = above.text; *slash != '\0' && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        if (!cli_exists(above.text) && mkdir(above.text, 0777) != 0 && errno != EEXIST)
            return cli_file_fault(above.text, error);
        *slash = '/';
    }
    return PYR_OK;
}

pyr_status cli_write_file(const char *path, const char *bytes, size_t size, pyr_error *error) {
    PYR_TRY(cli_make_parents(path, error));
    FILE *file = fopen(path, "wb");
    if (file == NULL)
        return cli_file_fault(path, error);
    const pyr_status status =
        fwrite(bytes, 1, size, file) == size ? PYR_OK : cli_file_fault(path, error);
    if (fclose(file) != 0 && status == PYR_OK)
        return cli_file_fault(path, error);
    return status;
}

pyr_status cli_write_text(const char *path, const pyr_text *text, pyr_error *error) {
    PYR_TRY(pyr_text_check(text, error));
    return cli_write_file(path, pyr_text_string(text), text->bytes.count, error);
}

static bool link_entry(const char *from, const char *to) {
    struct stat entry;
    if (lstat(from, &entry) != 0)
        return false;
    if (!S_ISDIR(entry.st_mode))
        return linkat(AT_FDCWD, from, AT_FDCWD, to, 0) == 0;
    return mkdir(to, S_IRWXU) == 0 && cli_link_tree(from, to);
}

bool cli_link_tree(const char *from, const char *to) {
    struct stat folder;
    if (stat(from, &folder) != 0 || chown(to, folder.st_uid, folder.st_gid) != 0)
        return false;
    DIR *listing = opendir(from);
    if (listing == NULL)
        return false;
    bool linked = true;
    for (const struct dirent *item = NULL; linked && (item = readdir(listing)) != NULL;)
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0)
            linked = link_entry(cli_join(from, item->d_name).text, cli_join(to, item->d_name).text);
    (void)closedir(listing);
    return linked && chmod(to, folder.st_mode & ~(mode_t)S_IFMT) == 0;
}

static int remove_entry(const char *path, const struct stat *entry, int kind, struct FTW *place) {
    (void)entry;
    (void)kind;
    (void)place;
    (void)remove(path);
    return 0;
}

void cli_remove_tree(const char *path) {
    (void)nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool cli_swap(const char *one, const char *other) {
#ifdef __APPLE__
    return renamex_np(one, other, RENAME_SWAP) == 0;
#else
    return renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE) == 0;
#endif
}

/* ---- Files that are built in ---- */

cli_asset cli_asset_named(const char *name) {
    char mark[64];
    (void)snprintf(mark, sizeof mark, "\f%.*s\n", (int)strcspn(name, "\n"), name);
    const char *found = strstr(cli_assets, mark);
    const char *text = found != NULL ? found + strlen(mark) : "";
    return (cli_asset){.text = text, .end = text + strcspn(text, "\f")};
}

void cli_add_asset(pyr_text *text, const char *name) {
    const cli_asset file = cli_asset_named(name);
    pyr_text_add(text, file.text, (size_t)(file.end - file.text));
}
