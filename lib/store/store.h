/* The database: one SQLite file that holds runs whole.
 *
 * Between calls a store holds no lock, so other programs may read and write the file meanwhile.
 * Opening and reading never change it. The first write brings it to the current format. */
#ifndef PYR_STORE_STORE_H
#define PYR_STORE_STORE_H

#include "base/memory.h"

typedef struct pyr_store pyr_store;

/* What to do if there is no such file, or it is empty. */
typedef enum pyr_if_absent {
    PYR_OPTIONAL, /* succeed, and leave the store NULL */
    PYR_REQUIRED,
    PYR_CREATE
} pyr_if_absent;

/* A file that is not ours, is damaged or is from a newer version is refused and left untouched.
 * The hooks, which may be NULL, hear of waits for a lock and can end them. */
pyr_status pyr_store_open(pyr_store **store, const char *path, pyr_if_absent if_absent,
                          const pyr_hooks *hooks, pyr_error *error);

/* Reads the main database of a connection that stays its owner's. The store then begins no
 * transaction, changes no setting, and leaves no statement open between calls. It reads runs and
 * their tables, on the caller's thread alone, and must not be given to anything that writes. */
pyr_status pyr_store_borrow(pyr_store **store, struct sqlite3 *connection, pyr_error *error);

/* Accepts NULL. The last to close leaves a single file that needs no side files. */
void pyr_store_close(pyr_store *store);
PYR_RELEASED_BY(pyr_store, pyr_store_close)

/* The path as it was given, and the full one with links followed, after which side files are named.
 */
const char *pyr_store_path(const pyr_store *store);
const char *pyr_store_file(const pyr_store *store);

/* Sets how long to wait for a lock before PYR_LOCKED, and returns what it was. */
double pyr_store_set_patience(pyr_store *store, double seconds);

/* Taking a lock for each chunk costs as much as reading it, so the lock can be held for a while, as
 * for one position. It lasts until it is released, or until any thread lets it expire after some
 * milliseconds. All three accept NULL. */
void pyr_store_hold_read_lock(pyr_store *store);
void pyr_store_expire_read_lock(pyr_store *store);
void pyr_store_release_read_lock(pyr_store *store);

#endif
