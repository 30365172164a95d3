/* The tables that say what a suite holds, and what it defeats. */
#ifndef TOOLS_JUDGE_PACKAGE_TABLES_H
#define TOOLS_JUDGE_PACKAGE_TABLES_H

#include "judge/package/package.h"

pyr_status add_tables(package *self, pyr_error *error);

#endif
