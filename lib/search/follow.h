/* How the other ranks join the leader's enumeration. They are sent the problem and the plan, so
 * they read no file and need not analyse the group. */
#ifndef PYR_SEARCH_FOLLOW_H
#define PYR_SEARCH_FOLLOW_H

#include "search/plan.h"

/* The leader gives the command PYR_BEGIN, and all that goes with it. It must open its engine next.
 */
pyr_status pyr_summon_followers(const pyr_plan *plan, pyr_error *error);

/* What every other rank does, from when it has heard PYR_BEGIN until it is dismissed. */
pyr_status pyr_follow(const pyr_resources *resources, pyr_error *error);

#endif
