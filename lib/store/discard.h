/* Giving back the space of parts that no run lists. Private to this folder. */
#ifndef PYR_STORE_DISCARD_H
#define PYR_STORE_DISCARD_H

#include "store/claim.h"

/* Within a transaction: takes all the parts of the claimed run out of its table. */
pyr_status pyr_parts_withdraw(pyr_store *store, const pyr_claim *claim, pyr_error *error);

/* Deletes the claimed run's parts that are not published. A request to stop may cut that short. */
pyr_status pyr_parts_discard(pyr_store *store, const pyr_claim *claim, pyr_error *error);

/* Does the same for every run that nobody has claimed, and for runs that are gone. So whatever a
 * killed process left is cleared by the next one that writes a run or removes one. */
pyr_status pyr_parts_sweep(pyr_store *store, pyr_error *error);

#endif
