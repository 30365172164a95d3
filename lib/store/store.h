/* The database: one SQLite file that holds runs whole. */
#ifndef PYR_STORE_STORE_H
#define PYR_STORE_STORE_H

#include "base/memory.h"

typedef struct pyr_store pyr_store;

typedef enum pyr_access {
    PYR_READ,  /* sees one unchanging state of the file until it yields, or writes a few rows */
    PYR_WRITE, /* other processes may read and write meanwhile */
    PYR_CREATE /* the same, and makes the file if there is none */
} pyr_access;

/* *store is NULL if there is no such file, or it is empty, and it is not to be made. A file that
 * is not ours, is damaged or is from a newer version is refused and left untouched. */
pyr_status pyr_store_open(pyr_store **store, const char *path, pyr_access mode, pyr_error *error);

/* The same, where it is a fault if there is none. */
pyr_status pyr_store_require(pyr_store **store, const char *path, pyr_access mode,
                             pyr_error *error);

/* Lets a waiting writer in, from any thread. What the reader reads next may be newer, so a part
 * that has since been replaced is missing; it is never mistaken for another. Accepts NULL. */
void pyr_store_yield(pyr_store *store);

/* Accepts NULL. The last writer to close leaves a single file that needs no side files. */
void pyr_store_close(pyr_store *store);

#endif
