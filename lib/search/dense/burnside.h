/* Counting a dense search's layers up to symmetry.
 *
 * By Burnside's lemma, a layer has as many symmetry classes as a symmetry keeps of its classes, on
 * average. The identity keeps all, and the others usually keep about the square root of the orbit.
 * So those few are listed beforehand, and watched until the search reaches them. */
#ifndef PYR_SEARCH_DENSE_BURNSIDE_H
#define PYR_SEARCH_DENSE_BURNSIDE_H

#include "search/dense/search.h"

/* Begins to watch, if the setup has symmetries and that costs a small part of the search. Every
 * rank calls this. */
pyr_status pyr_watch_fixed_states(pyr_search *search, pyr_error *error);

/* Looks for watched cells among a partition's rows of the next depth, while those are in memory. */
void pyr_look_for_watched(pyr_search *search, const pyr_partition *partition);

/* The symmetry classes of a layer of so many classes, given that all the watched cells found since
 * the last call lie in it. 0 if nothing is watched. Every rank calls this. */
uint64_t pyr_count_up_to_symmetry(pyr_search *search, uint64_t classes);

#endif
