/* Carrying a dense search on from stored work. Every rank calls these together, and only the leader
 * has a sink or any part to read. What is stored does not depend on the partitions, so a search may
 * go on with other memory and another number of ranks.
 *
 * A run with a table carries on from that. A run without one saves two parts:
 *
 *     0   a digest of the numbering of the rows and columns, 8 bytes
 *     1   batches of packed rows (row.h), each after its number of words, 8 bytes */
#ifndef PYR_SEARCH_DENSE_RESUME_H
#define PYR_SEARCH_DENSE_RESUME_H

#include "search/dense/search.h"

pyr_status pyr_save_rows(pyr_search *search, const pyr_part_sink *sink, pyr_error *error);

/* These add each row to its partition's pile (pass.h). The second fills the planes of codes too. */
pyr_status pyr_read_saved_rows(pyr_search *search, const pyr_table *saved, pyr_error *error);
pyr_status pyr_read_table_rows(pyr_search *search, const pyr_table *table, pyr_error *error);

#endif
