/* Keeping a run's record: the most moves that a stored position is proven to need.
 *
 * A position is discarded as soon as it has a solution that short, and most have one at once. One
 * that has none is the new record, and is searched on. If that search is stopped, the bound that it
 * has reached is stored. So a position too deep to solve still counts, and a later hunt takes it
 * up.
 */
#ifndef PYR_STUDY_HUNTER_H
#define PYR_STUDY_HUNTER_H

#include "api/handle.h"

/* A zeroed one may be cleared. */
typedef struct pyr_hunter {
    pyr_handle *handle;
    size_t max_depth; /* no search goes on once the record is past this */
    size_t record;
    size_t ceiling;   /* the run's upper bound when the hunt began */
    pyr_list holders; /* of colourings that need so many moves */
    bool is_open;     /* there is just one, and its depth is not known */
    pyr_text state;
} pyr_hunter;

/* The handle has had pyr_handle_collect_bounds. Clear the hunter even if this fails. */
pyr_status pyr_hunter_init(pyr_hunter *hunter, pyr_handle *handle, size_t max_depth,
                           pyr_error *error);
void pyr_hunter_clear(pyr_hunter *hunter);

/* Seeks a solution of at most so many moves, which are no fewer than the record. If there is none,
 * the position is now the open record. */
pyr_status pyr_hunter_try(pyr_solution *answer, pyr_hunter *hunter, const pyr_colour *position,
                          size_t moves, pyr_error *error);

/* Seeks the depth of an open record, as far as it may. `origin` is as in "a random position". */
pyr_status pyr_hunter_settle(pyr_hunter *hunter, const char *origin, pyr_error *error);

/* Of time or of memory. What was proven until then stands. */
static inline bool pyr_has_run_out(pyr_status status) {
    return status == PYR_CANCELLED || status == PYR_LIMIT;
}

#endif
