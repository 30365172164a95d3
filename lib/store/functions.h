/* The SQL functions that the store's own statements use. Private to this folder.
 *
 *   digest(definition)          names a run in the table of parts
 *   conjugates(repaint, moves)  a JSON array of the re-paints of its kind, as cycles, itself first
 *   least_diameter(classes, definition, puzzle, source, repaint, goal, metric, moves, start)
 *                               the counting bound of a run, from those of its columns
 *   checksum_of_proofs(id)      that of proofs.h, of a run's rows as they stand
 *
 * No view may use them, since a stock shell lacks them. */
#ifndef PYR_STORE_FUNCTIONS_H
#define PYR_STORE_FUNCTIONS_H

#include "store/sql.h"

pyr_status pyr_sql_add_functions(pyr_store *store, pyr_error *error);

#endif
