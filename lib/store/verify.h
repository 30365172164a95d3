/* Checking stored runs against everything that can be worked out again cheaply. */
#ifndef PYR_STORE_VERIFY_H
#define PYR_STORE_VERIFY_H

#include "engine/engine.h"
#include "store/store.h"

/* Checks every page and constraint, the views, and that every row has its run. */
pyr_status pyr_verify_file(pyr_store *store, pyr_error *error);

/* How many states of a table to hold to their neighbours. */
typedef struct pyr_verify_options {
    bool all;
    size_t samples; /* if it is 0, only the rows and the checksums are checked */
    uint64_t seed;
    pyr_resources resources;
} pyr_verify_options;

/* What was checked. */
typedef struct pyr_verified {
    size_t layers;
    uint64_t table_bytes;
    size_t instances;
    size_t solutions;
    uint64_t states;
    size_t recounted; /* the first layers of a run with no table, which were counted again */
} pyr_verified;

/* Checks the definition and the counts against the rules, the layers against the counts, every
 * chunk against its checksum, and every instance by replay and against the table. */
pyr_status pyr_verify_run(pyr_verified *verified, pyr_store *store, const char *name,
                          const pyr_verify_options *options, pyr_error *error);

#endif
