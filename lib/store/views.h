/* Reading the public views row by row. */
#ifndef PYR_STORE_VIEWS_H
#define PYR_STORE_VIEWS_H

#include "store/store.h"

typedef struct pyr_field {
    const char *column;
    const char *text; /* NULL for an unknown value */
    enum {
        PYR_TEXT_FIELD,
        PYR_INTEGER_FIELD,
        PYR_REAL_FIELD
    } type;
} pyr_field;

typedef struct pyr_row {
    const pyr_field *cells;
    size_t count;
} pyr_row;

/* The cell of a column that the view is known to have; "" for an unknown value. */
const char *pyr_row_text(const pyr_row *row, const char *column);

/* As reachable_exact is of reachable. */
bool pyr_is_exact_twin(const char *twin, const char *column);

typedef struct pyr_row_visitor {
    /* Optional. Is given the columns, with no values, before any row. */
    pyr_status (*head)(void *context, const pyr_row *row, pyr_error *error);
    pyr_status (*visit)(void *context, const pyr_row *row, pyr_error *error);
    void *context;
} pyr_row_visitor;

/* Visits the rows of the run with this name, or of all if `run` is NULL. A count that has an exact
 * twin comes with the twin's digits, so nothing is rounded. */
pyr_status pyr_view_visit(pyr_store *store, const char *view, const char *run,
                          const pyr_row_visitor *visitor, pyr_error *error);

/* The same for a query on the views. The text may go on past the first statement. `run` is the
 * parameter, if the query has one. */
pyr_status pyr_query_visit(pyr_store *store, const char *sql, const char *run,
                           const pyr_row_visitor *visitor, pyr_error *error);

/* Whether the view is one that calls something which the connection lacks. */
pyr_status pyr_view_needs_more(bool *needs, pyr_store *store, const char *view, pyr_error *error);

/* Loads an SQLite extension for the views to call. A stop that is asked for reaches it too. */
pyr_status pyr_store_load_extension(pyr_store *store, const char *path, pyr_error *error);

#endif
