/* Reading the public views row by row. */
#ifndef PYR_STORE_VIEWS_H
#define PYR_STORE_VIEWS_H

#include "store/store.h"

/* These three are as their namesakes in pyramid.h. */
pyr_status pyr_view_visit(pyr_store *store, const char *view, const char *run,
                          const pyr_row_visitor *visitor, pyr_error *error);
pyr_status pyr_query_visit(pyr_store *store, const char *sql, const char *parameter,
                           const pyr_row_visitor *visitor, pyr_error *error);
pyr_status pyr_store_load_extension(pyr_store *store, const char *path, pyr_error *error);

#endif
