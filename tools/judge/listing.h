/* The files in a user's folder, and the tests among them. */
#ifndef TOOLS_JUDGE_LISTING_H
#define TOOLS_JUDGE_LISTING_H

#include "common/files.h"

typedef struct listing {
    const char *folder;
    pyr_list names; /* of strings: paths within the folder, in order */
    pyr_pool pool;
} listing;

/* Looks four folders deep. Hidden files are left out, and so are folders whose names begin with
 * "invalid", where packages keep inputs that must be refused. Clear it even if this fails. */
pyr_status list_folder(listing *found, const char *folder, pyr_error *error);
void clear_listing(listing *found);

static inline const char *name_at(const listing *found, size_t index) {
    return pyr_string_at(&found->names, index);
}

/* The answer and the description may not exist. */
typedef struct test_files {
    cli_path name; /* within the folder, without its ending */
    cli_path input;
    cli_path answer;
    cli_path description;
} test_files;

/* Whether the file is a test's input: NAME.in, CMS's input/inputN.txt, or Polygon's tests/N. */
bool find_test_files(test_files *files, const listing *found, size_t index);

#endif
