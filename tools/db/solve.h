/* pyramid-db solve. */
#ifndef TOOLS_DB_SOLVE_H
#define TOOLS_DB_SOLVE_H

#include "api/handle.h"

/* `shown` is what the result calls the run. */
pyr_status solve_run(pyr_handle *handle, const char *name, const char *shown,
                     const pyr_hardest_wanted *wanted, bool json, pyr_error *error);

#endif
