/* The sparse engine, for the first layers of anything. Its table has the encoding PYR_KEYS. */
#ifndef PYR_SEARCH_SPARSE_SPARSE_H
#define PYR_SEARCH_SPARSE_SPARSE_H

#include "search/engine/engine.h"

extern const pyr_engine_type pyr_sparse_engine;

/* ---- cost.c ---- */

/* The memory of a step apart from its buckets: the index, and each thread's sieve and buffers. */
double pyr_sparse_working_memory(const pyr_engine_setup *setup, double neighbours);

/* Whether even the last layer is kept. Several ranks send a table's layers when they are flushed.
 */
bool pyr_sparse_keeps_all(const pyr_engine_setup *setup);

pyr_status pyr_sparse_prepare(pyr_engine_setup *setup, pyr_analysis *analysis,
                              const pyr_table *stored, pyr_error *error);
pyr_cost pyr_sparse_cost(const pyr_engine_setup *setup);
pyr_expectation pyr_sparse_expect(const pyr_engine_setup *setup, const pyr_outlook *outlook);

#endif
