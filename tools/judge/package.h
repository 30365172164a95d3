/* Laying a suite out in a folder, alone or as a judge's package. */
#ifndef TOOLS_JUDGE_PACKAGE_H
#define TOOLS_JUDGE_PACKAGE_H

#include "common/folder.h"
#include "judge/suite.h"

typedef enum layout {
    BARE_SUITE,
    KATTIS_LEGACY,
    KATTIS_2025,
    DOMJUDGE,
    PLAIN
} layout;

/* Holds the bound and the limits, for `stress`. */
#define LIMITS_FILE "limits.txt"

pyr_status layout_named(layout *format, const char *name, pyr_error *error);

pyr_status add_package(cli_folder *folder, layout format, const suite *tests,
                       const judge_context *judge, pyr_error *error);

#endif
