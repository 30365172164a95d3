/* What pyramid.h does with a database as a whole. */
#ifndef PYR_STORE_DATABASE_H
#define PYR_STORE_DATABASE_H

#include "store/store.h"

/* ---- views.c ---- */

/* These three are as their namesakes in pyramid.h. */
pyr_status pyr_view_visit(pyr_store *store, const char *view, const char *run,
                          const pyr_row_visitor *visitor, pyr_error *error);
pyr_status pyr_query_visit(pyr_store *store, const char *sql, const char *parameter,
                           const pyr_row_visitor *visitor, pyr_error *error);
pyr_status pyr_store_load_extension(pyr_store *store, const char *path, pyr_error *error);

/* ---- slim.c ---- */

/* Writes a new file, in the current format, with all but the distance tables. It appears whole or
 * not at all. A notice names any table or view of the user's, since those are left out.
 * PYR_BAD_INPUT: there is such a file already. */
pyr_status pyr_store_slim(pyr_store *store, const char *path, pyr_error *error);

/* ---- remove.c ---- */

/* Removes the names or labels in turn, and each run with its last name. Its checkpoint file goes
 * too. Nothing is removed unless all of them are there. A run that fails its checksum can be
 * removed like any other. */
pyr_status pyr_store_remove(pyr_store *store, pyr_strings labels, pyr_error *error);

#endif
