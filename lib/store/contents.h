/* A stored run read whole, with its problem, as verifying and merging need it. */
#ifndef PYR_STORE_CONTENTS_H
#define PYR_STORE_CONTENTS_H

#include "enumerate/sample.h"
#include "store/run.h"

/* Must not be moved. */
typedef struct pyr_contents {
    pyr_run run; /* with its table open */
    const char *command;
    const char *engine;
    uint64_t seed;
    double seconds;
    pyr_instances instances;      /* by depth, without colourings */
    pyr_instances deep_positions; /* those beyond the layers, with their solutions' lengths */
    pyr_problem *problem;
    pyr_analysis analysis; /* a full one */
} pyr_contents;

/* The rows come from one state of the file. Clear the contents even if this fails. */
pyr_status pyr_contents_read(pyr_contents *contents, pyr_store *store, const char *name,
                             pyr_error *error);

/* The same, without the analysis, and so with the table unopened. */
pyr_status pyr_contents_read_rows(pyr_contents *contents, pyr_store *store, const char *name,
                                  pyr_error *error);

void pyr_contents_clear(pyr_contents *contents);

#endif
