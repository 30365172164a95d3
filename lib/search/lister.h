/* Listing the classes of some layers, one at a time and a layer after another.
 *
 * A layer is read if a table of keys holds it. Otherwise it is computed again, which for a stored
 * matrix is far quicker than working its depths out. Only if that does not fit is the matrix walked
 * (table/reader.h). Nothing is done for a layer until its first class is asked for. */
#ifndef PYR_SEARCH_LISTER_H
#define PYR_SEARCH_LISTER_H

#include "search/engine/analysis.h"
#include "search/table/table.h"

typedef struct pyr_lister pyr_lister;

typedef struct pyr_list_request {
    pyr_analysis *analysis;
    pyr_resources resources;
    const pyr_table *stored; /* or NULL */
    const uint64_t *layers;  /* their sizes, up to the last depth; NULL if they are not known */
    size_t first_depth;
    size_t last_depth;
} pyr_list_request;

/* What the request points to must outlive the lister. Close it even if this fails. */
pyr_status pyr_lister_open(pyr_lister **lister, const pyr_list_request *request, pyr_error *error);

/* PYR_LIMIT if the listing would come to a layer that it cannot give. */
pyr_status pyr_lister_require_fit(const pyr_lister *lister, pyr_error *error);

/* Gives the colouring that stands for the next class, until the next call, or NULL after the last.
 * After a failure the lister can only be closed. */
pyr_status pyr_lister_next(const pyr_colour **colouring, size_t *depth, pyr_lister *lister,
                           pyr_error *error);

/* Accepts NULL. */
void pyr_lister_close(pyr_lister *lister);

#endif
