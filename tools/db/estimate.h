/* The command `estimate`. */
#ifndef TOOLS_DB_ESTIMATE_H
#define TOOLS_DB_ESTIMATE_H

#include "common/options.h"
#include "store/store.h"

typedef struct estimate_request {
    uint64_t samples;
    uint64_t max_depth;
    uint64_t seed;
} estimate_request;

/* Stores the estimates, in place of any that the run had, and prints them. */
pyr_status estimate_run(pyr_store *store, const char *name, const estimate_request *request,
                        const cli_arguments *arguments, pyr_error *error);

#endif
