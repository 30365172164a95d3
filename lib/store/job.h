/* Doing as much of a job as its stored run lacks. */
#ifndef PYR_STORE_JOB_H
#define PYR_STORE_JOB_H

#include "store/writer.h"

/* `run` may be absent. */
bool pyr_run_covers(const pyr_run *run, const pyr_job *job);

/* Claims and names the run, and carries on from its table where that is possible. Sets the
 * enumeration's sink, stored table and first checkpoint itself. */
pyr_status pyr_store_enumerate(pyr_store *store, const pyr_record *record,
                               pyr_enumeration enumeration, pyr_error *error);

#endif
