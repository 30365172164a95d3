/* Questions about the newest layer of a dense search, as far as this rank holds it. These are the
 * engine's `holds` and `list`. Rows that lie in the scratch file stay there. */
#ifndef PYR_SEARCH_DENSE_NEWEST_H
#define PYR_SEARCH_DENSE_NEWEST_H

#include "search/engine/engine.h"

pyr_status pyr_dense_holds(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                           pyr_error *error);
pyr_status pyr_dense_list(pyr_engine *engine, pyr_list *colourings, uint64_t *bookmark,
                          pyr_error *error);

#endif
