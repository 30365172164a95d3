/* The layouts that are worth measuring for a problem, from its generators alone. */
#ifndef PYR_SEARCH_MATRIX_CANDIDATES_H
#define PYR_SEARCH_MATRIX_CANDIDATES_H

#include "search/matrix/layout.h"

typedef struct pyr_layout_visitor {
    pyr_status (*visit)(struct pyr_layout_visitor *self, const pyr_layout *layout,
                        pyr_error *error);
    void *context;
    /* A visit may change these. */
    bool wants_more;
    bool has_largest_base; /* one that keeps more colours would be of no use */
} pyr_layout_visitor;

/* None is ordered, and some give no matrix (size.h). The orbit is that of the problem's action. */
pyr_status pyr_visit_layouts(pyr_layout_visitor *visitor, const pyr_problem *problem,
                             const pyr_orbit *orbit, pyr_error *error);

#endif
