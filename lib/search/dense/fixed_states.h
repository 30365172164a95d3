/* Lists the classes that a symmetry keeps, without a search of the layers.
 *
 * Every class is the target, moved by one coset element from each level of a stabiliser chain. Each
 * level settles the colour of its base point. With a base that follows the symmetry's cycles, that
 * colour is usually dictated by the one before it, so few choices are left open. */
#ifndef PYR_SEARCH_DENSE_FIXED_STATES_H
#define PYR_SEARCH_DENSE_FIXED_STATES_H

#include "search/table/key.h"

/* What the listing may take. */
typedef struct pyr_fixed_budget {
    pyr_effort effort; /* in the units of engine.h's work */
    size_t colourings; /* at any level */
} pyr_fixed_budget;

/* `colourings` is an empty list of them. PYR_GAVE_UP if the budget is too small. */
pyr_status pyr_list_fixed_states(pyr_list *colourings, const pyr_codec *codec,
                                 const pyr_relabelling *symmetry, pyr_fixed_budget *budget,
                                 pyr_error *error);

#endif
