/* A pass takes every partition in turn, and replaces its rows with those of the next depth. Every
 * rank calls these functions together. Each gives what the rows of all the ranks add up to. */
#ifndef PYR_SEARCH_DENSE_PASS_H
#define PYR_SEARCH_DENSE_PASS_H

#include "search/dense/search.h"

/* After a failure, some partitions are at one depth and some at the next. */
pyr_status pyr_pass(pyr_tally *tally, pyr_search *search, pyr_error *error);

/* A search begins, or carries on from stored work, in three steps: forget all rows, add each row to
 * its partition's pile, and settle. That leaves everything as a pass would have. */
void pyr_forget_rows(pyr_search *search);
pyr_status pyr_settle(pyr_tally *tally, pyr_search *search, pyr_error *error);

#endif
