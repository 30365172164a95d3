/* What a database records of a run's symmetries: their number, the layers counted up to them, and
 * the symmetry classes of its positions. All but the last function work within a transaction. */
#ifndef PYR_STORE_SYMMETRY_H
#define PYR_STORE_SYMMETRY_H

#include "engine/analysis.h"
#include "store/run.h"

/* The analysis is a full one. `taken_from` may be NULL. */
pyr_status pyr_store_run_symmetry(pyr_store *store, int64_t id, const pyr_analysis *analysis,
                                  const char *taken_from, pyr_error *error);

/* Adds the counts up to symmetry that a table has and the stored run lacks. PYR_DAMAGED if the two
 * disagree. */
pyr_status pyr_store_layer_symmetry(pyr_store *store, const pyr_run *stored, const pyr_table *table,
                                    pyr_error *error);

/* Puts all the positions of a run in their symmetry classes, afresh. */
pyr_status pyr_store_position_symmetry(pyr_store *store, int64_t id,
                                       const pyr_symmetries *symmetries, pyr_error *error);

/* Works out again what is recorded of a run, as far as that takes no search. PYR_DAMAGED if it is
 * wrong. The run's table must be open. */
pyr_status pyr_check_stored_symmetry(pyr_store *store, const pyr_run *run,
                                     const pyr_symmetries *symmetries, pyr_error *error);

#endif
