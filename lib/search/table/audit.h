/* Checking that a table holds true distances: that a state has a neighbour one layer down, and none
 * lower. The checks take one state at a time, and share no code with the engines' steps.
 *
 * `orbit` is that of the problem's action, or NULL if the group is too large to analyse. */
#ifndef PYR_SEARCH_TABLE_AUDIT_H
#define PYR_SEARCH_TABLE_AUDIT_H

#include "search/table/reader.h"

/* Checks the ends of seeded random walks from the target, and random positions. */
pyr_status pyr_audit_sample(pyr_reader *reader, const pyr_orbit *orbit, size_t samples,
                            uint64_t seed, const pyr_hooks *hooks, pyr_error *error);

/* Checks every state, and the size of every layer. PYR_LIMIT if that needs more memory. */
pyr_status pyr_audit_all(const pyr_table *table, const pyr_codec *codec, const pyr_orbit *orbit,
                         const pyr_resources *resources, pyr_error *error);

#endif
