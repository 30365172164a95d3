/* pyramid-db estimate. */
#ifndef TOOLS_DB_ESTIMATE_H
#define TOOLS_DB_ESTIMATE_H

#include "common/options.h"

/* Estimates the layers beyond the run with this name, and stores and prints them. */
pyr_status estimate_run(pyr_handle *handle, const char *name, const pyr_sampling *sampling,
                        bool json, pyr_error *error);

#endif
