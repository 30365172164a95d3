/* Sending partitions the rows of others that they have moves to. Only what a row offers is sent,
 * and nothing if it has not changed. The copy waits in the partition's inbox until its turn comes.
 */
#ifndef PYR_SEARCH_DENSE_MAIL_H
#define PYR_SEARCH_DENSE_MAIL_H

#include "search/dense/search.h"

/* Every rank calls these together, each for its partition of one round.
 *
 * The first is for the partitions of later rounds, which have yet to find the next depth, and so
 * need the rows of this one. The second is for all the others, and sends the rows that they will
 * need in the next pass. Those on this rank are sent none if the sender is resident. */
pyr_status pyr_post_ahead(pyr_search *search, const pyr_partition *sender, pyr_error *error);
pyr_status pyr_post_back(pyr_search *search, const pyr_partition *sender, pyr_error *error);

#endif
