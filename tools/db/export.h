/* Writing a view to standard output. */
#ifndef TOOLS_DB_EXPORT_H
#define TOOLS_DB_EXPORT_H

#include "store/views.h"

/* As CSV with a header (RFC 4180, with LF line ends), or as a JSON array of objects.
 * `run` is NULL for every run. */
pyr_status export_view(pyr_store *store, const char *view, const char *run, bool json,
                       pyr_error *error);

#endif
