/* Checking stored runs against everything that can be worked out again cheaply. */
#ifndef PYR_STUDY_VERIFY_H
#define PYR_STUDY_VERIFY_H

#include "base/resources.h"
#include "store/store.h"

/* Fills in the verdict's counts. PYR_DAMAGED if the run has a fault. Of `wanted`, it uses only what
 * says which states of a table to check. */
pyr_status pyr_verify_run(pyr_verdict *verdict, pyr_store *store, const char *name,
                          const pyr_verification *wanted, const pyr_resources *resources,
                          pyr_error *error);

#endif
