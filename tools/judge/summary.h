/* Telling the setter how strong a suite is. */
#ifndef TOOLS_JUDGE_SUMMARY_H
#define TOOLS_JUDGE_SUMMARY_H

#include "judge/suite/suite.h"

/* Names the wrong solutions that pass. If the suite is `usual`, any such is PYR_GAVE_UP. */
pyr_status name_survivors(const suite *tests, bool usual, bool quiet, pyr_error *error);

/* One line or object. With the line, the shares of the families go to standard error. */
pyr_status print_summary(const suite *tests, const judge_context *judge, bool json,
                         pyr_error *error);

#endif
