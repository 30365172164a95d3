/* Files, and trees of them. */
#ifndef TOOLS_COMMON_FILES_H
#define TOOLS_COMMON_FILES_H

#include <limits.h>
#include <string.h>

#include "base/text.h"

/* A path returned by value. One that is too long is cut, and is then still too long to be used. */
typedef struct cli_path {
    char text[2 * PATH_MAX];
} cli_path;

cli_path cli_join(const char *folder, const char *name);

/* Describes errno, and returns PYR_IO. */
pyr_status cli_file_fault(const char *path, pyr_error *error);

bool cli_exists(const char *path);

/* Makes the folders that a path lies in. */
pyr_status cli_make_parents(const char *path, pyr_error *error);

/* Writes one file, and makes the folders above it. */
pyr_status cli_write_file(const char *path, const char *bytes, size_t size, pyr_error *error);

/* The same for a text, unless an append to it has failed. */
pyr_status cli_write_text(const char *path, const pyr_text *text, pyr_error *error);

/* Gives the folder `to` a hard link to every file under `from`, and folders like its folders. False
 * if it could not. */
bool cli_link_tree(const char *from, const char *to);

/* Removes as much of a tree as it can. Symbolic links are not followed. */
void cli_remove_tree(const char *path);

/* Swaps two folders in one step. False if the system cannot. */
bool cli_swap(const char *one, const char *other);

/* ---- Files that are built in ---- */

/* The Makefile joins the files of the tool's kit/ and of common/kit/. Each follows a form feed and
 * a line with its name. */
extern const char cli_assets[];

typedef struct cli_asset {
    const char *text;
    const char *end; /* the text is not terminated there */
} cli_asset;

/* The name ends at a NUL or a line end. A file that is not there is empty. */
cli_asset cli_asset_named(const char *name);

void cli_add_asset(pyr_text *text, const char *name);

#endif
