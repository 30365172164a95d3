/* Checksums of what is stored as proven. Much of it took a long search, and cannot be checked by
 * working it out again. A run's counts, layers and parts have theirs in run.c, and chunks in
 * chunks.c.
 *
 * A transaction that changes a run's positions or bounds checks them first, so that it never
 * vouches for damage, and seals them afterwards. */
#ifndef PYR_STORE_CHECKSUMS_H
#define PYR_STORE_CHECKSUMS_H

#include "pyramid.h"

typedef struct pyr_store pyr_store;

typedef struct pyr_digest {
    char text[33];
} pyr_digest;

/* Names a definition in the table of parts and in the name of a lock file. */
pyr_digest pyr_definition_digest(const char *definition);

/* Adds a text, or NULL, to a hash of those before it. */
uint64_t pyr_hash_text(uint64_t hash, const char *text);

/* Gives the connection digest(definition), hash(value, ...), and hash_of_rows(value, ...), which is
 * the sum of the rows' hashes. No view may use them, since a stock shell lacks them. */
pyr_status pyr_add_hash_functions(pyr_store *store, pyr_error *error);

/* Of the positions and bounds of the run with this id. PYR_DAMAGED if they fail. */
pyr_status pyr_proofs_check(pyr_store *store, int64_t run, pyr_error *error);
pyr_status pyr_proofs_seal(pyr_store *store, int64_t run, pyr_error *error);

/* Of every macro, worst case and kind of a survey. */
pyr_status pyr_findings_check(pyr_store *store, pyr_error *error);

/* Gives their checksums to those that have none yet. */
pyr_status pyr_seal_macros(pyr_store *store, pyr_error *error);
pyr_status pyr_seal_worst_cases(pyr_store *store, pyr_error *error);
pyr_status pyr_seal_kind(pyr_store *store, const char *survey, size_t kind, pyr_error *error);
pyr_status pyr_seal_everything(pyr_store *store, pyr_error *error);

#endif
