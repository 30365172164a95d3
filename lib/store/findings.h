/* Results that are not runs. Each kind is one table, which is read through its view. */
#ifndef PYR_STORE_FINDINGS_H
#define PYR_STORE_FINDINGS_H

#include "base/text.h"
#include "store/store.h"

/* The fields of each kind are the columns of its table in sql/schema.sql, in order. */
typedef enum pyr_finding {
    PYR_WORST_CASE, /* replaces one that scores no more */
    PYR_MACRO,      /* replaces one that is longer */
    PYR_DEEP_POSITION,
    PYR_SURVEYED,
    PYR_ESTIMATE /* the rows replace all of their run's */
} pyr_finding;

/* Rows of fields, in the making. Zeroed findings are empty. */
typedef struct pyr_findings {
    pyr_finding kind;
    pyr_text fields; /* each ends with a NUL; an empty one is NULL */
} pyr_findings;

/* Adds the next field. */
void pyr_findings_add(pyr_findings *findings, const char *format, ...) PYR_PRINTF(2, 3);

/* Ends a field that was written straight into `fields`. */
void pyr_findings_end(pyr_findings *findings);

/* Stores all the rows in one transaction, and clears the findings whether or not that works. */
pyr_status pyr_findings_store(pyr_findings *findings, pyr_store *store, pyr_error *error);

/* Copies the findings of one run to a run of another database; or, given runs 0, all that belong
 * to no run. */
pyr_status pyr_findings_copy(pyr_store *into, int64_t our_run, pyr_store *from, int64_t their_run,
                             pyr_error *error);

#endif
