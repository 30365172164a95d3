/* A package as a zip file, beside its folder. Like the folder, a zip is replaced only if this tool
 * made it and it has not been edited since. */
#ifndef TOOLS_JUDGE_PACKAGE_ARCHIVE_H
#define TOOLS_JUDGE_PACKAGE_ARCHIVE_H

#include "common/files.h"
#include "common/folder.h"

typedef struct archive {
    cli_path path;
    cli_path root; /* the folder's own name */
} archive;

/* Names the zip of a folder, and checks that it may be written. */
pyr_status open_archive(archive *zip, const char *folder, pyr_error *error);

/* Holds the folder's new files, `at_root` or within a folder of the same name. Nothing is
 * compressed or dated, so that the same files give the same bytes on any machine. */
pyr_status write_archive(const archive *zip, const cli_folder *folder, bool at_root,
                         pyr_error *error);

#endif
