/* Checking runs, and saying how each has fared. */
#ifndef TOOLS_DB_VERIFY_H
#define TOOLS_DB_VERIFY_H

#include "common/options.h"
#include "store/verify.h"

/* Checks the runs with these names; or, given none, every run and then the file itself. */
pyr_status verify_runs(pyr_store *store, const char *const *names, size_t count,
                       const pyr_verify_options *options, const cli_arguments *arguments,
                       pyr_error *error);

#endif
