/* Building chains from random elements. A few of those generate what many moves do, and
 * Schreier-Sims then has far less to sift. The numbers are seeded, and only the time depends on
 * them. */
#ifndef PYR_ALGEBRA_RANDOM_ELEMENTS_H
#define PYR_ALGEBRA_RANDOM_ELEMENTS_H

#include "algebra/action.h"
#include "algebra/chain.h"

/* Adds some random elements of the action's group to a chain, and then its generators. */
pyr_status pyr_chain_add_mixed(pyr_chain *chain, const pyr_action *action, pyr_error *error);

/* Sketches random elements into a trivial chain until it has as many elements as `bound`, which the
 * group cannot have more of. If it stops growing short of that, the chain can only be cleared. */
pyr_status pyr_chain_reach_bound(bool *reached, pyr_chain *chain, const pyr_action *action,
                                 const mpz_t bound, pyr_error *error);

#endif
