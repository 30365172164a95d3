/* Printing every class of a run, or of one layer. */
#ifndef TOOLS_DB_STATES_H
#define TOOLS_DB_STATES_H

#include "api/handle.h"

typedef struct states_request {
    const char *run;
    size_t first_depth;
    size_t last_depth;  /* or PYR_ANY_DEPTH, for the rest of the run */
    const char *format; /* text, csv or json */
} states_request;

pyr_status print_states(pyr_handle *handle, const states_request *request, pyr_error *error);

#endif
