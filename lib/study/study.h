/* What the files of this folder ask of one another, besides what pyramid.h has. */
#ifndef PYR_STUDY_STUDY_H
#define PYR_STUDY_STUDY_H

#include "base/resources.h"
#include "pyramid.h"
#include "store/store.h"

/* ---- runs.c ---- */

/* Lowers the job's depth to the greatest that fits. PYR_LIMIT if not even depth 1 does. */
pyr_status pyr_handle_fit_job(pyr_job *job, pyr_handle *handle, pyr_error *error);

/* Adds the run with just its layer 0, unless it is there. */
pyr_status pyr_handle_add_run(pyr_handle *handle, const char *command, pyr_error *error);

/* ---- bounds.c ---- */

/* Readies the handle to add to the bounds of its partial run, which it has read. The run first gets
 * those that cost nothing: from counting, from related runs, and from stored quotients. */
pyr_status pyr_handle_collect_bounds(pyr_handle *handle, pyr_error *error);

/* ---- quotients.c ---- */

/* Gives each partial run the greatest depth of any complete run that is a quotient of it, with a
 * witness. One of the two has this definition, unless that is NULL. */
pyr_status pyr_share_quotient_depths(pyr_store *store, const char *definition,
                                     const pyr_hooks *hooks, pyr_error *error);

/* ---- hardest.c ---- */

/* Solves those that the run's table holds. */
pyr_status pyr_handle_finish_positions(pyr_handle *handle, pyr_error *error);

/* ---- verify.c ---- */

/* Fills in the verdict's counts. PYR_DAMAGED if the run has a fault. Of `wanted`, it uses only what
 * says which states of a table to check. */
pyr_status pyr_verify_run(pyr_verdict *verdict, pyr_store *store, const char *name,
                          const pyr_verification *wanted, const pyr_resources *resources,
                          pyr_error *error);

#endif
