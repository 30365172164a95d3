/* Finding which rows belong together, from the generators alone: the orbits of the local group
 * (matrix.h). */
#ifndef PYR_SEARCH_MATRIX_ORBITS_H
#define PYR_SEARCH_MATRIX_ORBITS_H

#include "search/matrix/matrix.h"

/* No move is local unless the group would be large enough to be of use. */
pyr_status pyr_local_group_find(pyr_local_group *group, const pyr_problem *problem,
                                const pyr_layout *layout, pyr_error *error);

/* Numbers the rows of a product that has its links, orbit by orbit, with the orbits that far moves
 * join near each other. */
pyr_status pyr_order_rows(pyr_matrix *matrix, const pyr_hooks *hooks, pyr_error *error);

#endif
