/* The ways in which a person may refer to a stored run. Each function gives the run's name, kept in
 * `pool`, or fails with PYR_BAD_INPUT. */
#ifndef PYR_STORE_NAMING_H
#define PYR_STORE_NAMING_H

#include "base/memory.h"
#include "store/store.h"

/* Takes a name, or a label such as (1,10) or (1,10)-fixed. */
pyr_status pyr_name_of_label(const char **name, pyr_pool *pool, pyr_store *store, const char *given,
                             pyr_error *error);

/* Also takes a re-paint, in any spelling but a file. That means its run under the default rules, or
 * else its only run. */
pyr_status pyr_name_meant(const char **name, pyr_pool *pool, pyr_store *store, const char *given,
                          pyr_error *error);

/* The other way round: gives what people are shown in place of a name. */
pyr_status pyr_label_of_name(const char **label, pyr_pool *pool, pyr_store *store, const char *name,
                             pyr_error *error);

#endif
