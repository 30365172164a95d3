/* Filling a folder with a suite, alone or as a judge's package. */
#ifndef TOOLS_JUDGE_PACKAGE_CONTENTS_H
#define TOOLS_JUDGE_PACKAGE_CONTENTS_H

#include "judge/package/package.h"

pyr_status add_package(cli_folder *folder, const layout *format, const suite *tests,
                       const judge_context *judge, pyr_error *error);

#endif
