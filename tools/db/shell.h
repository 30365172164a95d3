/* Loading the extension, into the stock sqlite3 shell or into our own connection. */
#ifndef TOOLS_DB_SHELL_H
#define TOOLS_DB_SHELL_H

#include "common/options.h"

/* Loads it if the view cannot be read without, as a user's own may not. */
pyr_status let_view_use_extension(pyr_handle *handle, const char *view, pyr_error *error);

/* Becomes the shell, which runs the commands, or else reads its input. Returns only on failure.
 * The process must have closed the database. */
pyr_status become_shell(const cli_arguments *arguments, char *const *commands, size_t count,
                        pyr_error *error);

#endif
