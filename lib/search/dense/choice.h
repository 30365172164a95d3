/* Choosing the layout whose matrix should be quickest to search. The choice may be changed freely:
 * a stored table records the layout that it was made with. */
#ifndef PYR_SEARCH_DENSE_CHOICE_H
#define PYR_SEARCH_DENSE_CHOICE_H

#include "search/matrix/size.h"

/* The orbit is that of the problem's action. The size has no rows if no layout will do. */
pyr_status pyr_layout_choose(pyr_layout *layout, pyr_matrix_size *size, const pyr_problem *problem,
                             const pyr_orbit *orbit, pyr_error *error);

#endif
