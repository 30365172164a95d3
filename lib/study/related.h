/* Taking a job's results from another stored run, which a relabelling carries to the job's problem.
 *
 * The layers are the same, and the positions are the images of that run's. Their solutions are left
 * behind, since the image of the first in the order of the moves need not be the first. A hunt's
 * record is carried over in the same way, and upper bounds are the same. */
#ifndef PYR_STUDY_RELATED_H
#define PYR_STUDY_RELATED_H

#include "search/enumerate.h"
#include "store/positions.h"

/* A zeroed one is absent. It must not be moved. */
typedef struct pyr_related {
    const char *name;
    pyr_contents contents;
    pyr_relabelling relabelling; /* from its problem */
    pyr_table layers;            /* as far as the job wants them */
    pyr_pool pool;
} pyr_related;

/* False for a job with a table, or with symmetry off. */
bool pyr_may_take_layers(const pyr_job *job);

/* For a job that its own run does not cover: finds the earliest run that has all its layers, and
 * positions for it. `store` may be NULL. Clear the result even if this fails. */
pyr_status pyr_related_find(pyr_related *related, pyr_store *store, pyr_analysis *analysis,
                            const pyr_job *job, pyr_error *error);

/* Tells the hooks that the run `name` has taken `what` from the run `source`. */
void pyr_related_announce(pyr_store *store, const char *name, const char *what, const char *source,
                          const pyr_hooks *hooks);

/* Sends the sink one checkpoint. The codec is that of the job's problem. */
pyr_status pyr_related_publish(const pyr_related *related, const pyr_sink *sink,
                               const pyr_codec *codec, const pyr_job *job, pyr_error *error);

void pyr_related_clear(pyr_related *related);

/* Gives a stored run what the runs that are related to it have, if that is better than its own: the
 * image of a record, as an open position, and upper bounds. The analysis is a full one. */
pyr_status pyr_related_take_bounds(pyr_store *store, const pyr_run *run,
                                   const pyr_analysis *analysis, pyr_error *error);

/* A run that is damaged, or has just been removed, is no reason to fail work that can do without.
 */
static inline bool pyr_can_be_passed_over(pyr_status status) {
    return status == PYR_DAMAGED || status == PYR_INCOMPATIBLE || status == PYR_BAD_INPUT;
}

#endif
