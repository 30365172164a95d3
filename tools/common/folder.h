/* Writing a set of files into a folder, without ever overwriting someone else's work.
 *
 * The folder gets a manifest of its files and their checksums. Writing again replaces just those
 * files, and is refused if one has been edited or if the folder has other origins. The folder is
 * replaced whole or not at all, and files that others have added to it stay. */
#ifndef TOOLS_COMMON_FOLDER_H
#define TOOLS_COMMON_FOLDER_H

#include "base/text.h"

enum {
    CLI_HASH_DIGITS = 32,
    CLI_LARGEST_FILE = 16 << 20 /* that is read back to see whether it has been edited */
};

typedef struct cli_file {
    const char *name;
    char *bytes; /* NULL for an old file */
    size_t size;
    bool executable;
    char hash[CLI_HASH_DIGITS + 1];
} cli_file;

typedef struct cli_folder {
    const char *path;
    pyr_list files; /* new, and not yet written */
    pyr_list old;
    pyr_text text; /* of the next file */
    pyr_pool pool;
} cli_folder;

/* Fails unless --out was given, and could be a path. */
pyr_status cli_require_out(const char *path, pyr_error *error);

/* Says that nothing was written, since the path has this fault. Returns PYR_BAD_INPUT. */
pyr_status cli_refuse_out(const char *path, const char *cause, pyr_error *error);

/* Checks that the folder may be written. Clear it even if this fails. */
pyr_status cli_folder_open(cli_folder *folder, const char *path, pyr_error *error);

/* Takes folder->text as the file with this relative name, and empties it. */
pyr_status cli_folder_add(cli_folder *folder, pyr_error *error, const char *format, ...)
    PYR_PRINTF(3, 4);

/* Whether a new file has that name. */
bool cli_folder_has(const cli_folder *folder, const char *name);

static inline cli_file *cli_folder_file(const cli_folder *folder, size_t index) {
    return pyr_list_at(&folder->files, index);
}

/* Writes the new files under another folder, with no manifest and no checks. */
pyr_status cli_folder_copy(const cli_folder *folder, const char *root, pyr_error *error);

pyr_status cli_folder_write(cli_folder *folder, pyr_error *error);
void cli_folder_clear(cli_folder *folder);

#endif
