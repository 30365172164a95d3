#include "store/draft.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/input.h"
#include "base/number.h"

static const char MARK[] = "-new-";

/* The pool's address tells the threads of a process apart. */
pyr_status pyr_name_draft(const char **draft, pyr_pool *pool, const char *path, pyr_error *error) {
    pyr_text text = {0};
    pyr_text_printf(&text, "%s%s%ld-%p", path, MARK, (long)getpid(), (void *)pool);
    return pyr_text_keep(draft, pool, &text, error);
}

static bool is_dead_draft(const char *entry, const char *name) {
    if (strncmp(entry, name, strlen(name)) != 0 ||
        strncmp(entry + strlen(name), MARK, strlen(MARK)) != 0)
        return false;
    const char *rest = entry + strlen(name) + strlen(MARK);
    const uint64_t process = pyr_scan_digits(&rest);
    return process > 0 && process <= INT_MAX && strncmp(rest, "-0x", strlen("-0x")) == 0 &&
           kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

void pyr_remove_dead_drafts(const char *path) {
    const char *name = pyr_last_name(path);
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *entries = opendir(folder);
    if (entries == NULL)
        return;
    for (const struct dirent *entry = NULL; (entry = readdir(entries)) != NULL;)
        if (is_dead_draft(entry->d_name, name))
            (void)unlinkat(dirfd(entries), entry->d_name, 0);
    (void)closedir(entries);
}
