/* Loading the extension, into the stock sqlite3 shell or into our own connection. */
#include "db/commands.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* The Makefile names Homebrew's on macOS, where the system's own cannot load extensions. */
#ifndef PYR_SQLITE_SHELL
#define PYR_SQLITE_SHELL "sqlite3"
#endif

enum {
    MOST_OPTIONS = 8
};

/* It is in lib/ beside the tool's own bin/, in a build and under any prefix. */
static pyr_status find_extension(pyr_text *path, pyr_error *error) {
    char link[PATH_MAX] = "/proc/self/exe";
    char resolved[PATH_MAX];
#ifdef __APPLE__
    (void)_NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    if (realpath(link, resolved) == NULL)
        return PYR_FAIL(error, PYR_IO, "cannot find this program's folder: %s", strerror(errno));
    pyr_text_printf(path, "%s/../lib/pyramid.so", dirname(resolved));
    PYR_TRY(pyr_text_check(path, error));
    if (access(pyr_text_string(path), R_OK) != 0)
        return PYR_FAIL(error, PYR_IO, "the extension is missing: %s: %s", pyr_text_string(path),
                        strerror(errno));
    return PYR_OK;
}

pyr_status let_view_use_extension(pyr_handle *handle, const char *view, pyr_error *error) {
    if (pyr_db_view(handle, view, NULL, NULL, NULL) != PYR_INCOMPATIBLE)
        return PYR_OK;
    PYR_SCOPED(pyr_text) path = {0};
    PYR_TRY(find_extension(&path, error));
    return pyr_db_load_extension(handle, pyr_text_string(&path), error);
}

/* The shell reads octal escapes between double quotes. */
static pyr_status keep_load_command(const char **command, pyr_pool *pool, pyr_error *error) {
    PYR_SCOPED(pyr_text) path = {0};
    pyr_text text = {0};
    PYR_TRY(find_extension(&path, error));
    pyr_text_put(&text, ".load \"");
    for (const char *at = pyr_text_string(&path); *at != '\0'; at++)
        pyr_text_printf(&text, strchr("\"\\\r\n", *at) != NULL ? "\\%03o" : "%c", *at);
    pyr_text_put(&text, "\"");
    return pyr_text_keep(command, pool, &text, error);
}

/* An option that was not given is 0. */
static pyr_status pass_on(const char *variable, uint64_t value, pyr_error *error) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, value);
    if (value != 0 && setenv(variable, digits, true) != 0)
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while starting sqlite3");
    return PYR_OK;
}

/* The prefixes keep the shell from taking a file for a URI, or anything for an option. */
pyr_status become_shell(const cli_arguments *arguments, char *const *commands, size_t count,
                        pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    const char *database = arguments->options.database;
    const char **words = NULL;
    PYR_TAKE(words, &pool, MOST_OPTIONS + count + 1, error);
    const char **next = words;
    *next++ = PYR_SQLITE_SHELL;
    if (arguments->json)
        *next++ = "-json";
    *next++ = "-cmd";
    *next++ = ".timeout 60000";
    *next++ = "-cmd";
    PYR_TRY(keep_load_command(next++, &pool, error));
    PYR_TRY(
        pyr_keep_printed(next++, &pool, error, "%s%s", database[0] == '/' ? "" : "./", database));
    for (size_t i = 0; i < count; i++)
        PYR_TRY(pyr_keep_printed(next++, &pool, error, "%s%s", commands[i][0] == '-' ? " " : "",
                                 commands[i]));
    PYR_TRY(pass_on("PYRAMID_MEMORY", arguments->options.memory, error));
    PYR_TRY(pass_on("OMP_NUM_THREADS", arguments->options.threads, error));
    (void)execvp(words[0], (char *const *)words);
    return PYR_FAIL(error, PYR_IO, "cannot start sqlite3: %s", strerror(errno));
}
