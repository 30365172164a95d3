/* The stock sqlite3 shell, with the extension loaded. */
#ifndef TOOLS_DB_SHELL_H
#define TOOLS_DB_SHELL_H

#include "common/options.h"

/* Becomes that shell, which runs the commands, or else reads its input. Returns only on failure.
 * The process must have closed the database. */
pyr_status become_shell(const cli_arguments *arguments, char *const *commands, size_t count,
                        pyr_error *error);

#endif
