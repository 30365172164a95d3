/* Reading a stored run. */
#ifndef PYR_STORE_RUN_H
#define PYR_STORE_RUN_H

#include "store/store.h"
#include "table/table.h"

typedef struct pyr_digest {
    char text[33];
} pyr_digest;

/* A zeroed run is absent. */
typedef struct pyr_run {
    int64_t id;
    const char *name; /* its earliest */
    const char *definition;
    pyr_rules rules;
    size_t depth;
    bool complete;
    uint64_t *layers;
    bool has_table;
    pyr_table table;  /* reads from the store, which must stay open */
    int64_t checksum; /* of what was read */
    pyr_pool pool;
} pyr_run;

/* Each fails with PYR_DAMAGED if the run contradicts its checksum; clear the run even then. The
 * first leaves the run absent if there is none, or if `store` is NULL. */
pyr_status pyr_run_defined_as(pyr_run *run, pyr_store *store, const char *definition,
                              pyr_error *error);
pyr_status pyr_run_named(pyr_run *run, pyr_store *store, const char *name, pyr_error *error);

/* Reads the run as it stands, without holding it to its checksum. */
pyr_status pyr_run_load(pyr_run *run, pyr_store *store, int64_t id, pyr_error *error);

void pyr_run_clear(pyr_run *run);

/* The id of the run that has a name; 0 if none has. */
pyr_status pyr_run_id(int64_t *id, pyr_store *store, const char *name, pyr_error *error);

/* The same, where it is a fault if none has. */
pyr_status pyr_run_require(int64_t *id, pyr_store *store, const char *name, pyr_error *error);

/* Names a definition in the table of parts and in the name of a lock file. */
pyr_digest pyr_definition_digest(const char *definition);

const char *pyr_encoding_name(pyr_encoding encoding);

#endif
