/* Enumerating through a handle: what the rest of this folder needs besides pyramid.h. */
#ifndef PYR_STUDY_RUNS_H
#define PYR_STUDY_RUNS_H

#include "pyramid.h"

/* Lowers the job's depth to the greatest that fits. PYR_LIMIT if not even depth 1 does. */
pyr_status pyr_handle_fit_job(pyr_job *job, pyr_handle *handle, pyr_error *error);

/* Adds the run with just its layer 0, unless it is there. */
pyr_status pyr_handle_add_run(pyr_handle *handle, const char *command, pyr_error *error);

#endif
