/* The command `merge`. */
#ifndef TOOLS_DB_MERGE_H
#define TOOLS_DB_MERGE_H

#include "common/options.h"

/* Nothing is written unless all the files agree with the database and with one another. */
pyr_status merge_files(char **paths, size_t count, const cli_arguments *arguments,
                       pyr_error *error);

#endif
