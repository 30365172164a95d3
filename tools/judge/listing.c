#include "judge/listing.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/input.h"

enum {
    DEEPEST_FOLDER = 4
};

static pyr_status list_under(listing *found, const char *folder, size_t depth, pyr_error *error);

static pyr_status consider(listing *found, const char *folder, const char *name, size_t depth,
                           pyr_error *error) {
    const cli_path path = cli_join(folder, name);
    const char *kept = NULL;
    struct stat entry;
    if (stat(path.text, &entry) == 0 && S_ISDIR(entry.st_mode)) {
        if (depth == DEEPEST_FOLDER || strncmp(name, "invalid", strlen("invalid")) == 0)
            return PYR_OK;
        return list_under(found, path.text, depth + 1, error);
    }
    PYR_TRY(pyr_pool_copy(&kept, &found->pool, path.text + strlen(found->folder) + 1, error));
    return pyr_list_append(&found->names, &kept, 1, error);
}

static pyr_status list_under(listing *found, const char *folder, size_t depth, pyr_error *error) {
    DIR *entries = opendir(folder);
    if (entries == NULL)
        return cli_file_fault(folder, error);
    pyr_status status = PYR_OK;
    for (const struct dirent *item = NULL; status == PYR_OK && (item = readdir(entries)) != NULL;)
        if (*item->d_name != '.')
            status = consider(found, folder, item->d_name, depth, error);
    (void)closedir(entries);
    return status;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

pyr_status list_folder(listing *found, const char *folder, pyr_error *error) {
    *found = (listing){.folder = folder, .names = pyr_list_of(sizeof(const char *))};
    PYR_TRY(list_under(found, folder, 0, error));
    if (found->names.count > 0)
        qsort(found->names.items, found->names.count, found->names.size, compare_names);
    return PYR_OK;
}

void clear_listing(listing *found) {
    pyr_list_clear(&found->names);
    pyr_pool_clear(&found->pool);
}

/* The digits in a name of the form PREFIX, digits, SUFFIX, and what follows them; or NULL. */
static const char *number_between(const char *name, const char *prefix, const char *suffix) {
    if (strncmp(name, prefix, strlen(prefix)) != 0)
        return NULL;
    const char *number = name + strlen(prefix);
    const size_t digits = strspn(number, "0123456789");
    return digits > 0 && strcmp(number + digits, suffix) == 0 ? number : NULL;
}

bool find_test_files(test_files *files, const listing *found, size_t index) {
    const char *folder = found->folder;
    const char *name = name_at(found, index);
    const char *ending = strrchr(pyr_last_name(name), '.');
    const char *cms_number = number_between(name, "input/input", ".txt");
    const int stem = (int)(ending != NULL ? (size_t)(ending - name) : strlen(name));
    const size_t size = sizeof files->answer.text;
    if (ending != NULL && strcmp(ending, ".in") == 0)
        (void)snprintf(files->answer.text, size, "%s/%.*s.ans", folder, stem, name);
    else if (cms_number != NULL)
        (void)snprintf(files->answer.text, size, "%s/output/output%s", folder, cms_number);
    else if (number_between(name, "tests/", "") != NULL)
        (void)snprintf(files->answer.text, size, "%s/%s.a", folder, name);
    else
        return false;
    files->input = cli_join(folder, name);
    (void)snprintf(files->name.text, size, "%.*s", stem, name);
    (void)snprintf(files->description.text, size, "%s/%.*s.desc", folder, stem, name);
    return true;
}
