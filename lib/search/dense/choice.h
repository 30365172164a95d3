/* Choosing the split whose matrix should be quickest to search. This is a model of speed, and may
 * be changed freely: a stored table records the split that it was made with. */
#ifndef PYR_SEARCH_DENSE_CHOICE_H
#define PYR_SEARCH_DENSE_CHOICE_H

#include "search/table/split.h"

/* The orbit is that of the problem's action. The kind is PYR_NO_SPLIT if there is none. */
pyr_status pyr_split_choose(pyr_split *split, const pyr_problem *problem, const pyr_orbit *orbit,
                            pyr_error *error);

#endif
