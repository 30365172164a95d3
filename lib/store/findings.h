/* Results that are neither layers nor positions. Each kind has a table in sql/schema.sql, which
 * explains its columns. Each function stores all its rows in one transaction, and takes a run as
 * positions.h does. */
#ifndef PYR_STORE_FINDINGS_H
#define PYR_STORE_FINDINGS_H

#include "puzzle/catalogue/catalogue.h"
#include "puzzle/catalogue/family.h"
#include "store/store.h"

/* Each replaces one that scores no more. */
pyr_status pyr_store_worst_cases(pyr_store *store, const pyr_worst_case *cases, size_t count,
                                 pyr_error *error);

/* Each replaces one that is longer. */
pyr_status pyr_store_macros(pyr_store *store, const pyr_description *rules,
                            const pyr_macros *macros, pyr_error *error);

/* Records how many candidates the hunts with a seed have tried. */
pyr_status pyr_store_hunt(pyr_store *store, const char *definition, uint64_t seed,
                          uint64_t candidates, pyr_error *error);

pyr_status pyr_read_hunt(uint64_t *candidates, pyr_store *store, int64_t run, uint64_t seed,
                         pyr_error *error);

typedef struct pyr_surveyed {
    const char *definition;
    const char *survey;
    size_t kind;
    size_t kinds;
    size_t members;
    const pyr_member *listed; /* all of them */
} pyr_surveyed;

pyr_status pyr_store_surveyed(pyr_store *store, const pyr_surveyed *surveyed, pyr_error *error);

/* They replace all of the run's. */
pyr_status pyr_store_estimates(pyr_store *store, const char *definition,
                               const pyr_estimates *estimates, const pyr_sampling *sampling,
                               pyr_error *error);

/* Copies the findings of the run with this definition, which both databases have; or, given NULL,
 * all that belong to no run. */
pyr_status pyr_findings_copy(pyr_store *into, pyr_store *from, const char *definition,
                             pyr_error *error);

#endif
