/* The layouts of the judges. */
#ifndef TOOLS_JUDGE_PACKAGE_LAYOUTS_H
#define TOOLS_JUDGE_PACKAGE_LAYOUTS_H

#include "judge/package/package.h"

extern const layout BARE_SUITE;

pyr_status layout_named(const layout **format, const char *name, pyr_error *error);

#endif
